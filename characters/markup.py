"""Notes in Markdown. HTML in them stays text, and nothing in them makes a page fetch anything."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from pydantic import AfterValidator

from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.values import LongText

MAX_CELLS = 5000
# Begins the address of one of a page's own pictures.
PICTURE = "picture:"

_SAFE_LINK = re.compile(r"https?://|mailto:|/(?!/)", re.IGNORECASE)
# From a page, these open in the same tab.
_INNER_LINK = re.compile(r"/(pages|characters|campaigns)/")
# Brackets belong to an address only in pairs, and the sentence keeps its last punctuation.
_BARE_LINK = re.compile(r"(https?://(?:[^\s<>()«»\"]|\([^\s<>()]*\))+(?<![.,;:!?…']))")
_TIMES = re.compile(r"(?<=\d)\*(?=[^\W_]|\()|(?<=[^\W_]|\))\*(?=\d)")


class Drawn(NamedTuple):
    """An uploaded picture, which a page may show."""

    name: str
    src: str
    width: int
    height: int


Pictures = tuple[Drawn, ...]


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(_SAFE_LINK.match(url)) or url.startswith(PICTURE)


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)


def _link(address: str, caption: str) -> list[Token]:
    opening = Token("link_open", "a", 1, attrs={"href": address})
    return [opening, _text(caption or address), Token("link_close", "a", -1)]


def _picture(token: Token, picture: Drawn, linked: bool) -> list[Token]:
    """It leads to itself, where a phone can zoom into a map."""
    size = {"width": picture.width, "height": picture.height}
    token.attrs |= {"src": picture.src, "loading": "lazy", **size}
    if not token.content.strip():
        token.children = [_text(gettext("Picture"))]
    opening, _caption, closing = _link(picture.src, "")
    return [token] if linked else [opening, token, closing]


def _with_links(tokens: list[Token], pictures: Mapping[str, Drawn]) -> Iterator[Token]:
    """Others' pictures and pasted addresses become links, unless they are in one already."""
    depth = 0
    for token in tokens:
        depth += token.nesting if token.tag == "a" else 0
        address = str(token.attrs.get("src") or token.attrs.get("href") or "")
        if address.startswith(PICTURE):
            picture = pictures.get(address.removeprefix(PICTURE))
            if token.type == "image":
                yield from (
                    _picture(token, picture, depth > 0) if picture else [_text(token.content)]
                )
            else:
                token.attrs = {"href": picture.src} if picture else {}
                yield token
        elif token.type == "image":
            if address and not depth:
                yield from _link(address, token.content)
            else:
                yield _text(token.content or address)
        elif token.type == "text" and not depth:
            for place, part in enumerate(_BARE_LINK.split(token.content)):
                yield from _link(part, part) if place % 2 else [_text(part)]
        else:
            yield token


def _times_sign(state: StateInline, silent: bool) -> bool:
    """The star in `2d6*2` multiplies. Two of them in a line must not make italics."""
    if not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _fit_the_page(state: StateCore) -> None:
    for token in state.tokens:
        if token.type in ("heading_open", "heading_close"):
            # A note stands under its panel's h2, whichever level its writer began with.
            token.attrs = {"class": token.tag} if token.nesting > 0 else {}
            token.tag = "h3"
        elif alignment := token.attrs.pop("style", None):
            token.attrSet("class", str(alignment).removeprefix("text-align:"))
        elif token.children:
            token.children = list(_with_links(token.children, state.env.get("pictures", {})))
            for child in token.children:
                inner = "pictures" in state.env and _INNER_LINK.match(str(child.attrs.get("href")))
                if child.type == "link_open" and not inner:
                    child.attrs |= {"rel": "nofollow noreferrer", "target": "_blank"}


def _parser(*without: str) -> MarkdownIt:
    parser = _Markdown("js-default", {"breaks": True, "maxNesting": 20})
    parser.inline.ruler.before("emphasis", "times_sign", _times_sign)
    parser.core.ruler.push("fit_the_page", _fit_the_page)
    # Without these two an indented paragraph stays prose, and "[Name]: word" does not vanish.
    # A reference would also repeat one long address at every mention of it.
    return parser.disable(["code", "reference", *without])


_MARKDOWN, _WITHOUT_TABLES, _BLOCKS = _parser(), _parser("table"), _parser("inline")


class _TooManyCells(Exception):
    pass


class _CountedTokens(list[Token]):
    """Stops the parser at one cell too many. It fills a short row out to its table's width."""

    def __init__(self, room: int) -> None:
        self.room = room

    def append(self, token: Token) -> None:
        self.room -= token.type in ("th_open", "td_open")
        if self.room < 0:
            raise _TooManyCells
        super().append(token)


def _tokens(parser: MarkdownIt, text: str, cells: int, **env: object) -> list[Token]:
    state = StateCore(text, parser, env)
    state.tokens = _CountedTokens(cells)
    parser.core.process(state)
    return state.tokens


def refuse_large_tables(text: str) -> str:
    try:
        if "|" in text:
            _tokens(_BLOCKS, text, MAX_CELLS)
    except _TooManyCells:
        message = _("The tables in one text can have %(limit)s cells in all.")
        raise BadInput("invalid", message, limit=MAX_CELLS) from None
    return text


# For input. What is stored or imported may be from before the limit.
Markdown = Annotated[LongText, AfterValidator(refuse_large_tables)]


def _html(text: str, **env: object) -> SafeString:
    try:
        # A table past the limit is still drawn if somebody has typed its cells.
        tokens = _tokens(_MARKDOWN, text, max(MAX_CELLS, len(text) // 2), **env)
    except _TooManyCells:
        tokens = _WITHOUT_TABLES.parse(text, env)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return SafeString(f'<div class="markdown">{html}</div>' if text else "")


@lru_cache(maxsize=256)  # A live page is drawn again at every roll.
def markdown(text: str | None) -> SafeString:
    """A block, so it cannot stand inside a <p>."""
    return _html(text or "")


def illustrated(text: str, pictures: Pictures) -> SafeString:
    """The same for a page, which shows these pictures where it names them."""
    return _illustrated(text, pictures, get_language())


@lru_cache(maxsize=64)
def _illustrated(text: str, pictures: Pictures, language: str) -> SafeString:
    return _html(text, pictures={picture.name: picture for picture in pictures})
