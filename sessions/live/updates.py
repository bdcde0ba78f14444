"""Bringing one open page up to date: what is new for its viewer, and which regions that stales."""

from collections.abc import Callable, Collection
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

from django.utils.safestring import SafeString

from sessions.core.feature import Stale
from sessions.core.models import Event, Seat
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.core.visibility import show_event
from sessions.live.drawing import REGION, Drawing, marked
from sessions.live.rounds import Round

T = TypeVar("T")


class Overtaken(Exception):
    """A later write has changed what the viewer may see, so the whole page must be drawn."""


@dataclass
class Update:
    round: Round
    drawing: Drawing
    viewer: Viewer
    # The page's view. It checks access again, and costs several queries.
    view: Callable[[], dict[str, Any]]
    news: list[tuple[Event, Stale]] = field(default_factory=list)
    # Only regions are being drawn, so what their topics leave out is as it was.
    in_part: bool = False

    @cached_property
    def context(self) -> dict[str, Any]:
        return self.view()

    @cached_property
    def _stale(self) -> list[Stale]:
        knows = self.viewer.knows
        return [s for e, s in self.news if s.despite_secret or knows(e.secret_id, e.session_id)]

    @cached_property
    def _topics(self) -> dict[str, set[str]]:
        """The characters that each is stale for. An empty id stands for all."""
        topics: dict[str, set[str]] = {}
        for stale in self._stale:
            for topic, _colon, about in (each.partition(":") for each in stale.topics):
                topics.setdefault(topic, set()).add(about)
        return topics

    @property
    def everything(self) -> bool:
        return any(stale.everything for stale in self._stale)

    def touches(self, topics: Collection[str], character_id: str = "") -> bool:
        """Whether any of these is stale: for this character, or with none given, for any."""
        for topic in self._topics.keys() & topics:
            if not character_id or self._topics[topic] & {"", character_id}:
                return True
        return False

    @cached_property
    def seen(self) -> list[tuple[Event, ShownEvent]]:
        """The new events that the viewer sees, oldest first."""
        found = ((event, show_event(event, self.viewer)) for event, _stale in self.news)
        return [(event, shown) for event, shown in found if shown]

    def readable_seat(self, character_id: str) -> Seat:
        seat, viewer = self.round.seat(character_id), self.viewer
        here = seat is not None and seat.journal_id == self.round.journal_id
        if not (seat and here and viewer.sees(seat) and viewer.reads(seat)):
            raise Overtaken
        return seat


# The update that is being drawn, if any.
updating: ContextVar[Update | None] = ContextVar("updating", default=None)


def region_name(kind: str, *arguments: object) -> str:
    return REGION + ":".join([kind, *map(str, arguments)])


def live_region(kind: str, *arguments: object, html: str) -> SafeString:
    """Mark HTML that `Feature.redraw[kind]` can draw again from these arguments."""
    return marked(region_name(kind, *arguments), html)


def lasting(read: Callable[[], T], name: str, character_id: str = "") -> T:
    """What a view reads. A stream keeps it until the topic `name`, or everything, is stale."""
    update = updating.get()
    if update is None:
        return read()
    memory = update.drawing.memory
    if name not in memory or not update.in_part or update.touches([name], character_id):
        memory[name] = read()
    return cast(T, memory[name])
