"""How a room, or a reader with paper, gets to a handout: its address and a QR code."""

from html import escape

import segno

from regcourse.course import Course
from regcourse.page.inline import Markdown


def signpost(course: Course, page: str) -> Markdown:
    """`page` is the handout's path within the site. Outside a deck, this shows only in print."""
    html = f"```{{=html}}\n{signpost_html(course.site_address, page)}\n```"
    alt = f"The handout is at {course.site_address or ''}{page}."  # for the page's Markdown copy
    return Markdown(f'::: {{style="display: contents" data-alt="{alt}"}}\n{html}\n:::')


def signpost_html(site_address: str | None, page: str) -> str:
    if site_address is None:
        return (
            '<div class="signpost"><p>Your instructor will send you your section’s notebook, '
            f'or the address of <a href="/{escape(page)}">the web page that has it</a>.</p></div>'
        )
    address = site_address + page
    # Scanners need dark on light, whatever the theme.
    code = segno.make_qr(address, error="m").svg_data_uri(omitsize=True, light="white")
    scheme, _, rest = escape(address).partition("//")
    breakable = f"{scheme}//" + rest.replace("/", "/<wbr>")
    return (
        f'<div class="signpost"><img src="{escape(code)}" '
        'alt="QR code of the address that is written beside it">'
        "<p>The handout and your section’s notebook:<br>"
        f'<a href="{escape(address)}">{breakable}</a></p></div>'
    )
