"""Removes what Quarto adds to every page and ours do not use, and lets pages work from file://."""

import re
from pathlib import Path

# The theme draws its own few icons, and hover previews are off.
UNUSED = ("bootstrap-icons.css", "font-awesome/css/all.css", "popper.min.js", "tippy", "tabsets.js")
UNUSED_TAG = re.compile(
    rf"<(?:link|script) [^>]*site_libs/[^>]*(?:{'|'.join(map(re.escape, UNUSED))})[^>]*>"
    r"(?:</script>)?\n?"
)


def slim_page(page: Path) -> None:
    text = UNUSED_TAG.sub("", page.read_text(encoding="utf-8"))
    text = text.replace('quarto.js" type="module"', 'quarto-classic.js" defer')
    text = text.replace(", maximum-scale=1.0, user-scalable=no", "")  # let readers zoom the deck
    text = re.sub(r"<!--katex (.*?)-->", r"\1", text, flags=re.DOTALL)  # see math/typeset.mjs
    page.write_text(text, encoding="utf-8")


def write_file_url_scripts(site: Path) -> None:
    """From file://, browsers refuse modules and `fetch`, but they do load classic scripts."""
    folder = site / "site_libs" / "quarto-html"
    if (folder / "quarto.js").exists():
        module = (folder / "quarto.js").read_text(encoding="utf-8")
        # Its one import serves tabsets that stay in step across pages, which this site has none of.
        body = re.sub(r"import \* as tabsets .*", "const tabsets = { init() {} };", module)
        (folder / "quarto-classic.js").write_text(f"(() => {{\n{body}}})();\n", encoding="utf-8")
    if (site / "search.json").exists():
        index = (site / "search.json").read_text(encoding="utf-8")
        script = f"fuseIndex = new Fuse({index}, kFuseIndexOptions);\n"
        (site / "search.js").write_text(script, encoding="utf-8")
