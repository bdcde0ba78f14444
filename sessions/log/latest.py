"""The live region with the latest events. A new one is added to it without reading the rest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice, starmap

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from sessions.core.footprint import LaterEvents
from sessions.core.log import Log
from sessions.core.models import Event
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.core.standing import binds, may_undo
from sessions.core.templatetags.events import gist
from sessions.core.visibility import show_event
from sessions.live.drawing import kept, name_of
from sessions.live.updates import Update, live_region, updating
from sessions.log.entries import MANY, draw_entry

LATEST = "latest"
# However long its runs are, the region goes no further back than this many events.
REACH = 300


@dataclass(frozen=True, slots=True)
class Entry:
    """What a stream remembers of a run of events with one gist. The newest stands for it."""

    id: str
    gist: object
    length: int
    fragment: str
    # Kept while it offers an Undo that a later event may take away.
    event: Event | None


Drawn = tuple[Entry, str]
# Its newest event, and its length.
Run = tuple[Event, ShownEvent, int]


@dataclass(frozen=True)
class Latest:
    log: Log
    count: int
    system: str
    viewer: Viewer

    def read(self, update: Update | None) -> str:
        # A stream must not run ahead of its round, or the next would add the same events again.
        within = update and update.round.journal_id == self.log.journal_id
        before = update.round.head + 1 if update and within else None
        found = islice(self.log.walk(self.viewer, before, size=self.count + 1), REACH + MANY)
        return self._join(starmap(self._draw, self._runs(found)), update)

    def extend(self, update: Update) -> str | None:
        old: list[Entry] = update.drawing.memory[LATEST]
        news = [event for event, _stale in update.news]
        if {event.cause_id for event in news} & {entry.id for entry in old}:
            return self.read(update)
        later = LaterEvents()
        seen = (each for each in reversed(update.seen) if self.log.holds(each[1]))
        offered = [(event, later.offer(event, shown)) for event, shown in seen]
        named = {character["id"] for event in news for character in event.cast}
        again = [self._revise(entry, named, later) for entry in old]
        if not offered and [entry for entry, _html in again] == old:
            return None
        new = list(self._runs(offered))
        if new and old and gist(new[-1][1]) == old[0].gist:
            event, shown, length = new.pop()
            again[0] = self._draw(event, shown, length + old[0].length)
        return self._join([*starmap(self._draw, new), *again], update)

    def _runs(self, events: Iterable[tuple[Event, ShownEvent]]) -> Iterator[Run]:
        for _gist, run in groupby(events, key=lambda each: gist(each[1])):
            newest, *older = run
            yield *newest, 1 + len(older)

    def _revise(self, entry: Entry, named: set[str], later: LaterEvents) -> Drawn:
        """Take its Undo away if a new event is in the way, or its character has moved on."""
        if event := entry.event:
            event.just_made = False
            bound = binds(event) and (self.viewer.has_co_gms or not self.viewer.gm)
            moved_on = bound and event.cast[0]["id"] in named
            if later.stand_on(event) or (moved_on and not may_undo(event, self.viewer)):
                shown = show_event(event, self.viewer)
                assert shown is not None
                return self._draw(event, shown.model_copy(update={"may_undo": False}), entry.length)
        return entry, kept(entry.fragment)

    def _draw(self, event: Event, shown: ShownEvent, length: int) -> Drawn:
        html = draw_entry(shown, self.viewer, self.system, length - 1)
        fragile = event if shown.may_undo and (event.changes or binds(event)) else None
        return Entry(event.id, gist(shown), length, name_of(html), fragile), html

    def _join(self, drawn: Iterable[Drawn], update: Update | None) -> str:
        entries, html, reached = [], "", 0
        for entry, text in islice(drawn, self.count):
            if reached < REACH:
                entries.append(entry)
                html += text
            reached += entry.length
        if update:
            update.drawing.memory[LATEST] = entries
        return html or render_to_string("log/entries.html#nothing")


def latest_events(log: Log, count: int, system: str, viewer: Viewer) -> SafeString:
    html = Latest(log, count, system, viewer).read(updating.get())
    which = (log.session_id or "", log.character_id or "")
    return live_region(LATEST, count, system, *which, html=html)


def redraw(update: Update, count: str, system: str, session: str, character: str) -> str | None:
    log = Log(update.round.journal_id, session or None, character or None)
    return Latest(log, int(count), system, update.viewer).extend(update)
