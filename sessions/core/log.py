"""Reading a stretch of the log."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from django.db.models import Prefetch, prefetch_related_objects

from sessions.core.bookkeeping import in_the_story
from sessions.core.footprint import LaterEvents
from sessions.core.models import Event
from sessions.core.posts import enclose
from sessions.core.roles import Viewer
from sessions.core.searching import terms_of, words_in
from sessions.core.shown import ShownEvent
from sessions.core.visibility import show_event
from sessions.core.vocabulary import Matches, matches_of

BATCH = 200


@dataclass(frozen=True)
class Log:
    """A journal's events, perhaps only those of a session, a character, a kind or a search."""

    journal_id: str
    session_id: str | None = None
    character_id: str | None = None
    kind: str | None = None
    query: str = ""
    # Without bookkeeping, and without what has been undone.
    story: bool = False
    # Only those after this `seq`.
    since: int | None = None

    @cached_property
    def _matches(self) -> Matches:
        return matches_of(self.journal_id, self.query)

    def batch(self, cursor: int | None, *, forward: bool, size: int = BATCH) -> list[Event]:
        """The events next to `cursor`, unfiltered, nearest first."""
        # One character's events are found and ordered through its own index.
        via = "mentions__" if self.character_id else ""
        where: dict[str, Any] = {f"{via}journal_id": self.journal_id}
        if self.character_id:
            where["mentions__character_id"] = self.character_id
        if self.session_id:
            where["session_id"] = self.session_id
        if self.kind:
            where["kind"] = self.kind
        events = Event.objects.select_related("actor", "member")
        events = events.filter(in_the_story()) if self.story else events
        order, batch = f"{'' if forward else '-'}{via}seq", list[Event]()
        for after, before in self._stretches(cursor, forward):
            bounds = {f"{via}seq__gt": after, f"{via}seq__lt": before}
            bounds = {name: seq for name, seq in bounds.items() if seq is not None}
            found = events.filter(*self._matches.conditions if self.query else (), **where | bounds)
            batch += found.order_by(order)[: size - len(batch)]
            if len(batch) == size:
                break
        if caused := [event for event in batch if event.cause_id]:
            prefetch_related_objects(
                caused, Prefetch("cause", Event.objects.select_related("actor"))
            )
        enclose([*batch, *(event.cause for event in caused if event.cause)])
        return batch

    def _stretches(self, cursor: int | None, forward: bool) -> list[tuple[int | None, int | None]]:
        """Where to look, nearest first: between each two numbers, which are left out."""
        after, before = (cursor or self.since, None) if forward else (self.since, cursor)
        if not self.query:
            return [(after, before)]
        cut = (
            (max(first - 1, after or 0), last + 1 if before is None else min(last + 1, before))
            for first, last in self._matches.stretches[:: 1 if forward else -1]
        )
        return [(low, high) for low, high in cut if low + 1 < high]

    def read(
        self, viewer: Viewer, count: int, cursor: int | None = None, *, forward: bool = False
    ) -> tuple[list[ShownEvent], bool]:
        """Up to `count` events that the viewer may see, and whether there are more."""
        found = self.walk(viewer, cursor, forward=forward, size=count + 1)
        events = [shown for _event, shown in islice(found, count + 1)]
        return events[:count], len(events) > count

    def holds(self, event: ShownEvent) -> bool:
        """The database matches a whole event. What the viewer sees of it must match too."""
        if self.session_id and self.session_id != event.session:
            return False
        if self.kind and self.kind != event.kind:
            return False
        if self.character_id and self.character_id not in event.characters:
            return False
        if not self.query:
            return True
        people = [event.actor_name, event.member and event.member.name]
        text = words_in(people, event.character_names, event.label, event.result)
        return all(seq == event.seq or word in text for word, seq in terms_of(self.query))

    def walk(
        self, viewer: Viewer, cursor: int | None, *, forward: bool = False, size: int
    ) -> Iterator[tuple[Event, ShownEvent]]:
        """Each event that the viewer may see, with what they see. `size` is the first batch's."""
        later = LaterEvents()
        while batch := self.batch(cursor, forward=forward, size=size):
            for event in batch:
                if (shown := show_event(event, viewer)) and self.holds(shown):
                    yield event, shown if forward else later.offer(event, shown)
            if len(batch) < size:
                return
            cursor, size = batch[-1].seq, min(2 * size, 2 * BATCH)
