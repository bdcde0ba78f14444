"""A turn order in play: who is in it, whose turn it is, and which round."""

from typing import Any, Self

from pydantic import Field

from endpoints.answers import Answer
from rules.values import Item, Line, removed, replaced
from sessions.core.models import Seat
from sessions.core.roles import Viewer
from sessions.turns.models import TurnOrder


class Turn(Item):
    character: str | None = Field(default=None, description="Null for a name with no sheet.")
    name: Line = ""
    number: int | None = Field(default=None, description="Higher numbers go first.")
    acted: bool | None = Field(default=None, description="Its turn in this round is over.")
    edge: int | None = Field(
        default=None,
        description="Settles a tie, if `number` was thrown. Both are null for a closed sheet.",
    )

    def without_throw(self) -> Self:
        """The die is in the log, and a player could subtract it from the number."""
        return self if self.edge is None else self.but(number=None, edge=None)


class ShownTurns(Answer):
    session: str | None
    round: int
    entries: list[Turn] = Field(description="Empty when nobody is taking turns.")
    current: str | None = Field(description="An entry's id. Null while a hidden character acts.")


class Turns:
    """A stored order among a campaign's seats. Characters who have gone are left out."""

    def __init__(self, order: TurnOrder, seats: list[Seat]) -> None:
        self.order = order
        self.seats = {seat.pk: seat for seat in seats if not seat.character.archived}
        self.before = {"entries": order.entries, "round": order.round, "current": order.current}
        entries = [Turn.model_validate(entry) for entry in order.entries]
        # An order that was stored without `acted` has gone from its top to the marker.
        past = [e.id for e in entries[: self._place_in(entries)]]
        self.entries = [e.but(acted=e.id in past) if e.acted is None else e for e in entries]
        for gone in [e for e in self.entries if e.character and e.character not in self.seats]:
            self.remove(gone)

    def _place_in(self, entries: list[Turn]) -> int:
        return next((n for n, entry in enumerate(entries) if entry.id == self.order.current), 0)

    @property
    def current(self) -> Turn | None:
        """Until the first turn is passed it is whoever is on top, so that numbers can be typed."""
        return self.entries[self._place_in(self.entries)] if self.entries else None

    def seat_of(self, entry: Turn | None) -> Seat | None:
        return self.seats[entry.character] if entry and entry.character else None

    def seen_by(self, viewer: Viewer) -> list[Turn]:
        return [e for e in self.entries if (seat := self.seat_of(e)) is None or viewer.sees(seat)]

    def restart(self, entries: list[Turn]) -> None:
        self.entries = [entry.but(acted=False) for entry in entries]
        self.order.round, self.order.current = 1, ""
        if entries and self._is_out(entries[0]):
            self._pass_on()

    def advance(self) -> None:
        """A place in the order cannot tell who is still owed a turn, since entries move."""
        assert self.current is not None
        self.entries = replaced(self.entries, self.current.but(acted=True))
        self._pass_on()

    def _pass_on(self) -> None:
        """Those who are out are passed over, unless all are. Each has then had its turn."""
        standing = {e.id for e in self.entries if not self._is_out(e)}
        standing = standing or {e.id for e in self.entries}
        if self.entries and all(e.acted for e in self.entries if e.id in standing):
            self.entries = [entry.but(acted=False) for entry in self.entries]
            self.order.round += 1
        self.order.current = ""
        for entry in [entry for entry in self.entries if not entry.acted]:
            if entry.id in standing:
                self.order.current = entry.id
                return
            self.entries = replaced(self.entries, entry.but(acted=True))

    def _is_out(self, entry: Turn) -> bool:
        seat = self.seat_of(entry)
        return seat is not None and seat.character.rules.is_out(seat.character.read_sheet())

    def admit(self, entry: Turn) -> None:
        """A newcomer who has been placed above the marker waits for the next round."""
        missed = self.entries.index(entry) < self._place_in(self.entries)
        self.entries = replaced(self.entries, entry.but(acted=missed))

    def remove(self, entry: Turn) -> None:
        self.entries = removed(self.entries, entry)
        if entry.id == self.order.current:
            self._pass_on()

    def sort(self) -> None:
        self.entries.sort(
            key=lambda entry: (entry.number is None, -(entry.number or 0), -(entry.edge or 0))
        )

    def save(self) -> dict[str, Any]:
        order = self.order
        order.entries = [entry.model_dump() for entry in self.entries]
        order.save()
        return {name: getattr(order, name) for name in self.before}

    def _shown(self, entry: Turn, viewer: Viewer) -> Turn:
        if (seat := self.seat_of(entry)) is None:
            return entry
        named = entry.but(name=seat.character.name)
        return named if viewer.reads(seat) else named.without_throw()

    def show(self, viewer: Viewer) -> ShownTurns:
        entries = self.seen_by(viewer)
        return ShownTurns(
            session=self.order.session_id,
            round=self.order.round,
            entries=[self._shown(entry, viewer) for entry in entries],
            current=self.current.id if self.current and self.current in entries else None,
        )
