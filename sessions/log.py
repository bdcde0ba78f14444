"""Reading a stretch of the log."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from sessions.access import Viewer
from sessions.models import Event
from sessions.shown import ShownEvent, show_event

BATCH = 200


@dataclass(frozen=True)
class Log:
    """A journal's events, perhaps only those of one session or one character."""

    journal_id: str
    session_id: str | None = None
    character_id: str | None = None

    def batch(self, cursor: int | None, *, forward: bool, size: int = BATCH) -> list[Event]:
        """The events next to `cursor`, unfiltered, nearest first."""
        # One character's events are found and ordered through its own index.
        via = "mentions__" if self.character_id else ""
        where: dict[str, Any] = {f"{via}journal_id": self.journal_id}
        if self.character_id:
            where["mentions__character_id"] = self.character_id
        if self.session_id:
            where["session_id"] = self.session_id
        if cursor is not None:
            where[f"{via}seq__{'gt' if forward else 'lt'}"] = cursor
        events = Event.objects.filter(**where).select_related("actor", "member")
        return list(events.order_by(f"{'' if forward else '-'}{via}seq")[:size])

    def read(
        self, viewer: Viewer, count: int, cursor: int | None = None, *, forward: bool = False
    ) -> tuple[list[ShownEvent], bool]:
        """Up to `count` events that the viewer may see, and whether there are more."""
        events = list(islice(self._walk(viewer, cursor, forward, count + 1), count + 1))
        return events[:count], len(events) > count

    def _walk(
        self, viewer: Viewer, cursor: int | None, forward: bool, size: int
    ) -> Iterator[ShownEvent]:
        while batch := self.batch(cursor, forward=forward, size=size):
            yield from filter(None, (show_event(event, viewer) for event in batch))
            if len(batch) < size:
                return
            cursor, size = batch[-1].seq, min(2 * size, 2 * BATCH)
