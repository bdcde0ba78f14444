"""What a page's text has beside Markdown: `[[Name|caption]]`, and the names of its pictures."""

import re
from collections.abc import Callable

from characters.markup import PICTURE
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.values import MAX_NAME, fold

MAX_LINKS = 1000

# A span of code is matched only to be left alone. In a table, the habit is to escape the bar.
_LINK = re.compile(r"`[^`\n]+`|(!?)\[\[([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]*))?\]\]")
_PICTURE = re.compile(rf"\({PICTURE}([0-9a-f]{{20}})\b")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def linkable(name: str) -> str:
    """The name without what would end a link."""
    return " ".join(re.sub(r"[\[\]|\\]", " ", name).split())


def key_of(name: str) -> str:
    return linkable(fold(name))[:MAX_NAME]


def keys_in(text: str) -> set[str]:
    return {key_of(link[2] or "") for link in _LINK.finditer(text)} - {""}


def refuse_many_links(text: str) -> str:
    if len(keys_in(text)) > MAX_LINKS:
        raise BadInput("invalid", _("A text can link to %(limit)s names."), limit=MAX_LINKS)
    return text


def pictures_in(text: str) -> set[str]:
    return set(_PICTURE.findall(text))


def _caption(link: re.Match[str]) -> str:
    return (link[3] or "").strip() or link[2].strip()


def flattened(text: str, stays: Callable[[str], object] = lambda key: False) -> str:
    """With only the caption of each link, unless its key stays."""
    return _LINK.sub(
        lambda m: m[1] + _caption(m) if m[2] and not stays(key_of(m[2])) else m[0], text
    )


def as_markdown(text: str, address: Callable[[str], str]) -> str:
    """`address` gives that of a name, or nothing for a link that is to be plain text."""

    def written(link: re.Match[str]) -> str:
        if link[2] is None:
            return link[0]
        # An exclamation mark before a link would make it a picture.
        mark, caption = (_PUNCTUATION.sub(r"\\\g<0>", t) for t in (link[1], _caption(link)))
        url = address(link[2].strip())
        return f"{mark}[{caption}]({url})" if url else mark + caption

    return _LINK.sub(written, text)
