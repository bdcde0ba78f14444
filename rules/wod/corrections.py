"""Who the character is: what its player may rewrite, and what only the GM sets."""

from typing import Any

from pydantic import Field

from rules.actions import Right, action
from rules.corrections import Corrected
from rules.dice import Dice
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.values import Line, Value, refuse_stale, require_room
from rules.wod.house_rules import Table
from rules.wod.names import OWN_ABILITIES, GameLine, usual_pools
from rules.wod.rows import Dots, Pool, Trait
from rules.wod.sheet import Arcs, ExtraHealth, Sheet
from rules.wod.spending import with_points


class Description(Value):
    faction: Line | None = None
    nature: Line | None = None
    demeanour: Line | None = None
    base: Line | None = None


class Correction(Value):
    line: GameLine | None = Field(default=None, description="Its pools and Abilities are added.")
    arcs: Arcs | None = None
    serves_wyrm: bool | None = None
    points: Dots | None = Field(default=None, description="Of Willpower.")
    extra_health: ExtraHealth | None = Field(default=None, description="Boxes beside the seven.")


def _told(old: Sheet, new: Sheet, fields: dict[str, Any]) -> Corrected:
    before, after = (
        dict(sheet) | {"points": sheet.willpower.points, "extra_health": sheet.health.extra}
        for sheet in (old, new)
    )
    return Corrected.among(fields, before, after)


def _for_line(sheet: Sheet, line: GameLine) -> dict[str, Any]:
    """The old line's rows stay, so that nothing written is lost."""
    missing = [Pool(id=pool) for pool in usual_pools(line) if not sheet.pool(pool)]
    require_room(len(sheet.pools), len(missing))
    changes: dict[str, Any] = {"pools": [*missing, *sheet.pools], "form": "homid"}
    present = {sheet.usual_trait(*row) for row in sheet.rows()}
    for section, own in OWN_ABILITIES.get(line, {}).items():
        rows, more = sheet.lists()[section], [Trait(id=row) for row in own if row not in present]
        require_room(len(rows), len(more))
        changes[section] = [*rows, *more]
    return changes


@action(Right.EDIT, changes="state")
def describe(sheet: Sheet, asked: Description, table: Table, dice: Dice) -> tuple[Sheet, Corrected]:
    """Set Nature, Demeanour, or the clan, tribe or Tradition."""
    texts = asked.given("base")
    for name in texts:
        refuse_stale(asked.base, getattr(sheet, name))
    described = sheet.but(**texts)
    return described, _told(sheet, described, texts)


@action(Right.CORRECT, changes="build")
def correct(sheet: Sheet, asked: Correction, table: Table, dice: Dice) -> tuple[Sheet, Corrected]:
    """Set the line, Arcs, the Wyrm, Willpower or health boxes. For the GM, or until approval."""
    changes = asked.given("points", "extra_health")
    if asked.line and asked.line != sheet.line:
        changes |= _for_line(sheet, asked.line)
    if asked.extra_health is not None:
        if sheet.health.extra - asked.extra_health > sheet.health.free:
            message = _("The damage would not fit in so few boxes. Heal some first.")
            raise Refusal("track_full", message, field="extra_health")
        changes["health"] = sheet.health.but(extra=asked.extra_health)
    corrected = sheet.but(**changes)
    if asked.points is not None:
        corrected = with_points(corrected, asked.points, table)
    return corrected, _told(sheet, corrected, asked.given())
