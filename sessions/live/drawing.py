"""What a stream remembers of its page, so that it draws and sends only what is new.

A drawing is cut into pieces, of which the stream keeps a hash and the browser the text. Comments
mark two kinds of span in it: a live region, which can be drawn again alone, and a cached fragment,
whose name changes with its content. Users' text is escaped, and so can make neither.
"""

import json
import re
from array import array
from collections.abc import Callable, Sequence
from typing import Any

from django.utils.safestring import SafeString

REGION, FRAGMENT, END, KEPT = "@", "#", "/", "="

_MARK = r"!--([@#/=][^>]*)-->"
_MARKS = re.compile(f"<{_MARK}")
# A cut before each element with an id lets a redrawn region be sent in part.
_CUTS = re.compile(rf'<(?:{_MARK}|(?=\w+ id="))')

# Hashes, of text and of marks. A list of them would take five times the memory.
Pieces = Sequence[int]
Texts = dict[int, str | None]
Message = list[str | list[int] | None]


def marked(name: str, html: str) -> SafeString:
    return SafeString(f"<!--{name}-->{html}<!--{END}{name}-->")


def kept(name: str) -> SafeString:
    """Stands for a fragment that the page already has."""
    return SafeString(f"<!--{KEPT}{name}-->")


def name_of(fragment: str) -> str:
    """Of one that is drawn, or kept."""
    return fragment[len("<!--") : fragment.index("-->")].removeprefix(KEPT)


def is_complete(html: str) -> bool:
    return f"<!--{KEPT}" not in html


def unmarked(html: str) -> str:
    return _MARKS.sub("", html)


def _mark(name: str) -> int:
    """Its piece, which is not that of the same text."""
    return ~hash(name)


class Drawing:
    """Its messages are JSON lists of new pieces, and of [start, end] for a run of the old ones.

    A piece is text, or "" where a span opens, or null where it closes.
    """

    def __init__(self) -> None:
        self._pieces = array("q")
        # Their names by their opening marks, in the page's order.
        self._regions: dict[int, str] = {}
        # What a kind of region needs in order to draw only its new part next time.
        self.memory: dict[str, Any] = {}

    def _span(self, name: str, near: int = 0) -> slice:
        try:
            start = self._pieces.index(_mark(name), near)
        except ValueError:  # A kept fragment may come from another part of the page.
            start = self._pieces.index(_mark(name))
        return slice(start, self._pieces.index(_mark(END + name), start) + 1)

    def has(self, fragment: str) -> bool:
        """A fragment with a region inside does not count: that may have been redrawn since."""
        if _mark(fragment) not in self._pieces:
            return False
        return self._regions.keys().isdisjoint(self._pieces[self._span(fragment)])

    def replace(self, html: str) -> str | None:
        """The message that turns the page into this. None if it is so already."""
        return self._splice([(slice(0, len(self._pieces)), html)])

    def update(self, redraw: Callable[[str], str | None]) -> str | None:
        """The same for some regions. `redraw` gives None for one that is not stale."""
        spans: list[tuple[slice, str]] = []
        inside: set[int] = set()
        for mark, region in self._regions.items():
            if mark not in inside and (html := redraw(region)) is not None:
                spans.append((span := self._span(region), marked(region, html)))
                inside = set(self._pieces[span])
        return self._splice(spans)

    def _splice(self, spans: list[tuple[slice, str]]) -> str | None:
        old, new, done = self._pieces, array("q"), 0
        told: Message = []
        regions, regions_moved = dict(self._regions), False
        for span, html in spans:
            was, (now, texts) = old[span], self._cut(html, span.start, regions)
            if now == was:
                continue
            regions_moved |= _among(now, regions) != _among(was, regions)
            new += old[done : span.start] + now
            told += [[done, span.start], *_patch(old, span, now, texts)]
            done = span.stop
        if not told:
            return None
        self._pieces = new + old[done:]
        if regions_moved:
            self._regions = {mark: regions[mark] for mark in _among(self._pieces, regions)}
        return json.dumps([*told, [done, len(old)]], ensure_ascii=False, separators=(",", ":"))

    def _cut(self, html: str, near: int, regions: dict[int, str]) -> tuple["array[int]", Texts]:
        """Its pieces, and the text of each that is not kept. Its regions are added to `regions`."""
        pieces, texts = array("q"), Texts()
        parts = ["", *_CUTS.split(html)]
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            if name is None:
                text = f"<{text}"
            elif name.startswith(KEPT):
                pieces += self._pieces[self._span(name[1:], near)]
            elif name:
                pieces.append(mark := _mark(name))
                texts[mark] = None if name[0] == END else ""
                if name[0] == REGION:
                    regions[mark] = name
            if text:
                pieces.append(hash(text))
                texts[hash(text)] = text
        return pieces, texts


def _patch(old: Pieces, span: slice, now: Pieces, texts: Texts) -> Message:
    places = {piece: place for place, piece in enumerate(old[span], span.start)}
    told: Message = []
    run = None
    for piece in now:
        if run and run[1] < len(old) and old[run[1]] == piece:
            run[1] += 1
        elif piece not in places and piece in texts:
            told.append(texts[piece])
            run = None
        else:
            place = places[piece] if piece in places else old.index(piece)
            told.append(run := [place, place + 1])
    return told


def _among(pieces: Pieces, regions: dict[int, str]) -> list[int]:
    return list(filter(regions.__contains__, pieces))
