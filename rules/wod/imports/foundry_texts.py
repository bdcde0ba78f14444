"""Foundry's texts, which are HTML or the keys of its own catalogue, as plain text."""

from markdownify import markdownify

from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.values import MAX_TEXT

# Its markup takes time to read, and several times the room of its words.
MAX_HTML = 4 * MAX_TEXT
MAX_TAGS = 5000
_LAYOUT = [
    *("p", "div", "br", "ul", "ol", "li", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("table", "tr", "td", "th", "a", "img", "script", "style"),
]


def _too_much() -> BadInput:
    return BadInput("too_much_markup", _("One of its texts is too long, or too deeply nested."))


def plain(html: str) -> str:
    """Paragraphs and lists are kept, and the addresses of links and pictures, as text."""
    if "<" not in html and "&" not in html:
        return html
    if len(html) > MAX_HTML or html.count("<") > MAX_TAGS:
        raise _too_much()
    try:
        return markdownify(
            html,
            convert=_LAYOUT,
            bullets="-",
            escape_asterisks=False,
            escape_underscores=False,
            heading_style="ATX",
        ).strip()
    except RecursionError:
        raise _too_much() from None


def worded(text: str) -> str:
    """`wod.bio.vampire.ventrue` is Ventrue."""
    return text.rpartition(".")[2].title() if text.startswith("wod.") else text
