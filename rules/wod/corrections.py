"""Who the character is: what its player may rewrite, and what only the GM sets."""

from typing import Any

from pydantic import Field

from rules.actions import Right, action
from rules.corrections import Corrected
from rules.dice import Dice
from rules.values import Line, Value, refuse_stale, require_room
from rules.wod.house_rules import Table
from rules.wod.names import GameLine, usual_pools
from rules.wod.sheet import Arcs, Dots, Pool, Sheet
from rules.wod.spending import with_points


class Description(Value):
    faction: Line | None = None
    nature: Line | None = None
    demeanour: Line | None = None
    base: Line | None = None


class Correction(Value):
    line: GameLine | None = Field(default=None, description="Its usual pools are added.")
    arcs: Arcs | None = None
    serves_wyrm: bool | None = None
    points: Dots | None = Field(default=None, description="Of Willpower.")


def _told(old: Sheet, new: Sheet, fields: dict[str, Any]) -> Corrected:
    before, after = (dict(sheet) | {"points": sheet.willpower.points} for sheet in (old, new))
    return Corrected.among(fields, before, after)


@action(Right.EDIT)
def describe(sheet: Sheet, asked: Description, table: Table, dice: Dice) -> tuple[Sheet, Corrected]:
    """Set Nature, Demeanour, or the clan, tribe or Tradition."""
    texts = asked.given("base")
    for name in texts:
        refuse_stale(asked.base, getattr(sheet, name))
    described = sheet.but(**texts)
    return described, _told(sheet, described, texts)


@action(Right.CORRECT)
def correct(sheet: Sheet, asked: Correction, table: Table, dice: Dice) -> tuple[Sheet, Corrected]:
    """Set the line, Arcs, the Wyrm or Willpower points. For the GM, and an unapproved owner."""
    changes = asked.given("points")
    if asked.line and asked.line != sheet.line:
        # The old line's pools stay, so that nothing written is lost.
        missing = [Pool(id=pool) for pool in usual_pools(asked.line) if not sheet.pool(pool)]
        changes["pools"] = [*missing, *sheet.pools]
        require_room(len(sheet.pools), len(missing))
    corrected = sheet.but(**changes)
    if asked.points is not None:
        corrected = with_points(corrected, asked.points, table)
    return corrected, _told(sheet, corrected, asked.given())
