"""Bootstrap and KaTeX without the rules and letters that nothing on the site uses: most of them."""

import base64
import html
import re
from pathlib import Path

from coursekit.site.typeface import cut_font

LINKED = re.compile(r'(bootstrap/bootstrap-[\w-]+|quarto-contrib/katex/katex)\.min\.css"')
FONT = re.compile(r"url\((fonts/[\w-]+)\.woff2\)")
# These travel inside the stylesheet, so that lines do not jump when they arrive.
IN_EVERY_FORMULA = ("Main-Regular", "Math-Italic")
# A rule that holds no others. Whatever else there is, from @media to a licence, stays.
RULE = re.compile(r"(?<=[{}])([^{}@/]+)\{[^{}]*\}")
BRACKETED = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]")
# Bootstrap's script builds the names that start with bs- from parts.
NAME = re.compile(r"[.#](?!bs-)([A-Za-z_][\w-]*)")
# Quarto offers each of the theme's hundreds of colours as a variable.
EXPORT = re.compile(r"(--quarto-scss-export-[\w-]+):[^;}]*;")


def trim_stylesheets(site: Path, pages: list[Path]) -> None:
    """Given every page. The originals stay, for a page that is later rendered on its own."""
    texts = {page: page.read_text(encoding="utf-8") for page in pages}
    files = [*site.glob("site_libs/**/*.js"), *site.glob("site_libs/quarto-contrib/*/*.css")]
    others = [path.read_text(encoding="utf-8") for path in files]
    words = set(re.findall(r"[\w-]+", " ".join([*texts.values(), *others])))
    # The practice page's formulas arrive in scripts.
    shown = [*texts.values(), *(text for text in others if "katex-html" in text)]
    letters = {letter for text in shown for letter in set(html.unescape(text))}
    names = {name for text in texts.values() for name in LINKED.findall(text)}
    if not any(name.startswith("bootstrap") for name in names):
        raise ValueError(f"Quarto no longer writes {LINKED.pattern}; update {__file__}")
    for name in names:
        original = site / f"site_libs/{name}.min.css"
        css = used_rules(original.read_text(encoding="utf-8"), words)
        for font in FONT.findall(css):
            address = _cut(original.parent, font, letters)
            css = css.replace(f"url({font}.woff2)", f"url({address})")
        (site / f"site_libs/{name}.used.css").write_text(css, encoding="utf-8")
    for page, text in texts.items():
        page.write_text(LINKED.sub(r'\1.used.css"', text), encoding="utf-8")


def _cut(folder: Path, font: str, letters: set[str]) -> str:
    data = cut_font((folder / f"{font}.woff2").read_bytes(), letters)
    if font.endswith(IN_EVERY_FORMULA):
        return f"data:font/woff2;base64,{base64.b64encode(data).decode()}"
    (folder / f"{font}.used.woff2").write_bytes(data)
    return f"{font}.used.woff2"


def used_rules(css: str, words: set[str]) -> str:
    def if_used(rule: re.Match[str]) -> str:
        selectors = BRACKETED.sub("", rule[1]).split(",")
        return rule[0] if any(words.issuperset(NAME.findall(s)) for s in selectors) else ""

    css = EXPORT.sub(lambda export: export[0] if export[1] in words else "", css)
    return RULE.sub(if_used, css)
