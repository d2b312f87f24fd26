"""The edits to Quarto's output for which it has no option. Each fails if it no longer matches."""

import re
from pathlib import Path

DRAWN_ICONS = Path("_extensions/theme/icons.css")
NEEDS_JQUERY = r"\brequire(?:js)?(?:\(|\.config)|jupyter-widgets|jQuery\(|\$\(['\x22]"


def slim_page(page: Path) -> None:
    text = page.read_text(encoding="utf-8")
    for pattern, replacement in _edits(text).items():
        text = _replace(pattern, replacement, text, page)
    page.write_text(text, encoding="utf-8")


def _edits(text: str) -> dict[str, str]:
    """Quarto links these libraries from every page. A page keeps those that it uses."""
    drawn = re.findall(r"\.((?:bi|fa)-[\w-]+)", DRAWN_ICONS.read_text(encoding="utf-8"))
    icons = set(re.findall(r'<[^>]*class="(?:[^"]* )?((?:bi|fa)-[\w-]+)', text)) - set(drawn)
    edits, unused = {}, []
    if 'id="quarto-bootstrap"' in text:
        edits[r'quarto\.js" type="module"'] = 'quarto-classic.js" defer'
        unused += ["tabsets.js"] + ([] if icons else ["bootstrap-icons.css"])
        if not re.search(r'window\.tippy\(annote|(?<!function )tippyHover\(|="dropdown"', text):
            unused += ["popper.min.js", "tippy.umd.min.js", "tippy.css"]
    elif '<div class="reveal">' in text:
        edits[", maximum-scale=1.0, user-scalable=no"] = ""  # let readers zoom
        unused += ["font-awesome/css/all.css"] if "reveal-chalkboard" in text and not icons else []
    # Any HTML output, such as a DataFrame, makes Quarto link these two from another host.
    if "/jquery.min.js" in text and not re.search(NEEDS_JQUERY, text):
        unused += ["jquery.min.js", "require.min.js"]
        edits[r"<script [^>]*>define\('jquery'.*?</script>"] = ""
    tag = r'<(?:link|script) [^>]*/{}"[^>]*>(?:</script>)?\n?'
    return edits | {tag.format(re.escape(name)): "" for name in unused}


def write_classic_script(site: Path) -> None:
    """From file://, browsers refuse modules. So join Quarto's two into one classic script."""
    main = site / "site_libs/quarto-html/quarto.js"
    if main.exists():
        tabsets = main.parent / "tabsets/tabsets.js"
        init = _replace("export function init", "init", tabsets.read_text("utf-8"), tabsets)
        body = _replace(r"\Aimport \* as tabsets .*", "", main.read_text("utf-8"), main)
        script = f"(() => {{\nconst tabsets = {{\n{init}}};\n{body}}})();\n"
        main.with_name("quarto-classic.js").write_text(script, encoding="utf-8")


def _replace(pattern: str, replacement: str, text: str, path: Path) -> str:
    text, count = re.subn(pattern, replacement, text)
    if not count:
        raise ValueError(f"{path.name}: Quarto no longer writes {pattern}; update {__file__}")
    return text
