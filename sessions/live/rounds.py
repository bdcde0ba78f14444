"""One pass over a journal's streams, in which they share all that they read."""

from collections.abc import Collection
from functools import cache, cached_property

from accounts.credentials import Credential, still_good
from accounts.models import User
from endpoints.joins import Join
from sessions.core.access import SEAT
from sessions.core.feature import Stale, stale_after
from sessions.core.journal import head
from sessions.core.log import BATCH, Log
from sessions.core.models import Event, Seat, SpectatorLink
from sessions.core.revisions import rebuilt_runs
from sessions.core.roles import Roster

_EVENT = Join(Event, actor=Join(User))


class Round:
    def __init__(self, journal_id: str, credentials: Collection[Credential | None]) -> None:
        self.journal_id = journal_id
        self.head = head(journal_id) if journal_id else 0
        self.roster = Roster(journal_id)
        self.good = still_good([each for each in credentials if each])
        # What one stream has drawn for all that see the same, by a key of their own.
        self.drawn: dict[object, str] = {}
        self._newest: Event | None = None
        self.after = cache(self._after)
        self.whole_after = cache(self._whole_after)
        self.news = cache(self._news)
        self.seat = cache(self._seat)

    @cached_property
    def links(self) -> set[str]:
        """The spectators' links that are still good."""
        return set(
            SpectatorLink.objects.filter(campaign=self.journal_id).values_list("id", flat=True)
        )

    def _after(self, log: Log, cursor: int) -> list[Event]:
        if cursor == self.head - 1 and log == Log(self.journal_id):
            # Nearly every round reads just this.
            return list(filter(None, [_EVENT.one(journal_id=self.journal_id, seq=self.head)]))
        events = log.batch(cursor, forward=True) if cursor < self.head else []
        return [event for event in events if event.seq <= self.head]

    def _whole_after(self, log: Log, cursor: int) -> tuple[list[Event], bool]:
        """The same with their whole changes, and whether there may be more."""
        found = self.after(log, cursor)
        events = next(rebuilt_runs(found), [])
        return events, len(found) == BATCH or len(events) < len(found)

    def _news(self, cursor: int) -> list[tuple[Event, Stale]] | None:
        """None if a page that is this far behind had better be drawn afresh."""
        events = self.after(Log(self.journal_id), cursor)
        if cursor > self.head or len(events) == BATCH:
            return None
        if events:
            self._newest = events[-1]
            self._newest.just_made = True
        return [(event, stale_after(event)) for event in events]

    def _seat(self, character_id: str) -> Seat | None:
        seat = SEAT.one(character_id=character_id)
        if seat and self._newest and seat.last_roll_id == self._newest.id:
            seat.last_roll = self._newest
        return seat
