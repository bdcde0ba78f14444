"""Throwing for places in the turn order, and what each viewer may see of the throws."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from rules.dice import Die, FairDice
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.upgrades import Fields
from rules.values import Value
from sessions.core.models import Seat
from sessions.turns.order import Turn


class Throw(Value):
    dice: list[Die] = Field(max_length=50)
    total: int | None


class Throws:
    """Those of one event."""

    def __init__(self) -> None:
        self.by_character: dict[str, Throw] = {}

    def throw(self, entry: Turn, seat: Seat) -> Turn:
        system, dice = seat.character.rules, FairDice()
        if system.throw_initiative is None:
            raise BadInput("invalid", _("This system throws no initiative."), field="initiative")
        thrown = system.throw_initiative(seat.character.read_sheet(), dice)
        self.by_character[seat.pk] = Throw(dice=dice.thrown, total=thrown.total)
        return entry.but(number=thrown.total, edge=thrown.edge)

    def told(self, cast: Sequence[Seat]) -> Fields:
        """For the result: a throw for each of the event's characters, in their order."""
        if not self.by_character:
            return {}
        return {"throws": [self.by_character[seat.pk].model_dump() for seat in cast]}

    def open_dice(self, cast: Sequence[Seat]) -> list[dict[str, Any]]:
        """An event's own dice are shown to all who see it."""
        known = (self.by_character.get(seat.pk) for seat in cast if not seat.secret_id)
        return [die.model_dump() for throw in known if throw for die in throw.dice]


def throws_seen(result: Fields, sights: Sequence[bool | None]) -> Fields:
    """Without a hidden character's throw, and without the total of a closed sheet."""
    if "throws" not in result:
        return result
    pairs = zip(result["throws"], sights, strict=False)
    seen = [t if reads else t | {"total": None} for t, reads in pairs if reads is not None]
    return result | {"throws": seen}
