"""An event as one line of text, in the active language, made from its entry in the log."""

import hashlib
import re
from html.parser import HTMLParser
from typing import TYPE_CHECKING

from django.core.cache import caches
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext

from rules.systems import SYSTEMS
from sessions.core.feature import merged

if TYPE_CHECKING:
    from sessions.core.shown import ShownEvent

_BLOCKS = {"p", "li", "div", "tr", "h3", "br", "pre"}


def entry_template(event: "ShownEvent") -> str:
    if event.result is None:
        return "log/entries.html#blind"
    subject, _dot, what = event.action.partition(".")
    file = f"systems/{subject}/entries.html" if subject in SYSTEMS else merged("entries")[subject]
    return f"{file}#{what}"


class _Flattener(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks = [""]
        self._in_drawing = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "svg":
            self._in_drawing = True
            # A die is labelled "d6: 4".
            if label := dict(attrs).get("aria-label"):
                self.blocks[-1] += f" [{label.rpartition(': ')[2]}] "
        elif tag == "q":
            self.blocks[-1] += " «"
        # A badge that is marked so would read as a part of the words before it.
        elif tag in _BLOCKS or "apart" in (dict(attrs).get("class") or "").split():
            self.blocks.append("")

    def handle_endtag(self, tag: str) -> None:
        if tag == "svg":
            self._in_drawing = False
        elif tag == "q":
            self.blocks[-1] += "» "
        elif tag in _BLOCKS:
            self.blocks.append("")

    def handle_data(self, data: str) -> None:
        if not self._in_drawing:
            self.blocks[-1] += data


def lines_of(html: str) -> list[str]:
    """The text of each block."""
    flattener = _Flattener()
    flattener.feed(html)
    flattener.close()
    lines = (" ".join(block.split()).replace("» :", "»:") for block in flattener.blocks)
    return list(filter(None, lines))


def what_happened(event: "ShownEvent") -> str:
    """The entry alone, without who did it."""
    html = render_to_string(entry_template(event), {"event": event, "result": event.result})
    return " · ".join(lines_of(html))


def who(event: "ShownEvent") -> str:
    return ", ".join(event.character_names) or event.actor_name


def unmarked_text(event: "ShownEvent") -> str:
    return ": ".join(filter(None, [who(event), what_happened(event)]))


def as_text(event: "ShownEvent") -> str:
    return f"{_undone_mark(event)}{unmarked_text(event)}"


def remembered_text(event: "ShownEvent") -> str:
    """`as_text`, drawn once for the roller and every stream that sees the same."""
    seen = event.model_dump_json(exclude={"may_undo", "may_reveal"}, exclude_computed_fields=True)
    key = hashlib.sha256(f"{get_language()}{seen}".encode()).hexdigest()
    return str(caches["texts"].get_or_set(key, lambda: as_text(event)))


def as_bbcode(event: "ShownEvent", url: str) -> str:
    name = f"[b]{_without_tags(who(event))}[/b]: " if who(event) else ""
    told = f"{name}{_without_tags(what_happened(event))}"
    struck = f"{_undone_mark(event)}[s]{told}[/s]" if event.undone else told
    return f"{struck} [url={url}]#{event.seq}[/url]"


def _undone_mark(event: "ShownEvent") -> str:
    return "({}) ".format(gettext("undone")) if event.undone else ""


def _without_tags(text: str) -> str:
    # BBCode has no escape that every forum knows, so square brackets become round ones.
    return re.sub(r"[][]", lambda bracket: "(" if bracket[0] == "[" else ")", text)
