"""Finds links within the site that lead nowhere."""

import html
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

LINK = re.compile(r'<(?:a|img|link|script)\b[^>]*?\s(?:href|src|data-src)="([^"]*)"')
ANCHOR = re.compile(r'\sid="([^"]*)"')


def broken_links(site: Path) -> list[str]:
    site = site.resolve()
    pages = {
        path: path.read_text(encoding="utf-8")
        for path in sorted(site.rglob("*.html"))
        if "site_libs" not in path.relative_to(site).parts
    }
    anchors = {path: set(ANCHOR.findall(text)) for path, text in pages.items()}
    broken = []
    for page, text in pages.items():
        for link in dict.fromkeys(LINK.findall(text)):
            address = urlsplit(html.unescape(link))
            if address.scheme or address.netloc:
                continue
            target = (page.parent / unquote(address.path)).resolve() if address.path else page
            anchor = unquote(address.fragment).removeprefix("/")  # a slide's address is #/id
            if not target.exists() or (anchor and anchor not in anchors.get(target, ())):
                source = page.relative_to(site).with_suffix(".qmd")
                broken.append(f"{source} links to {link}, which does not exist")
    return broken
