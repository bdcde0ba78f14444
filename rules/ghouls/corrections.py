"""The GM setting, outside the rules, the parts of a sheet that a player cannot edit."""

from typing import Any

from rules.actions import Right, action
from rules.corrections import Corrected
from rules.dice import Dice
from rules.ghouls.house_rules import Table
from rules.ghouls.sheet import FED, Attributes, Gear, HungerDie, Kind, Rating, Sheet, WoundLimit
from rules.ghouls.wounds import refuse_another_limit
from rules.values import Value, added, replaced


class Correction(Value):
    might: Rating | None = None
    grace: Rating | None = None
    senses: Rating | None = None
    kind: Kind | None = None
    hunger_die: HungerDie | None = None
    frenzy: bool | None = None
    kagune_active: bool | None = None
    wound_limit: WoundLimit | None = None


@action(Right.CORRECT, changes="build")
def correct(sheet: Sheet, asked: Correction, table: Table, dice: Dice) -> tuple[Sheet, Corrected]:
    """Set attributes, kind, Hunger or the Kagune. For the GM, and an owner awaiting approval.

    A non-player character may also be given another number of Wounds to go out with.
    """
    changes = asked.given()
    ratings = {name: changes.pop(name) for name in Attributes.model_fields if name in changes}
    if asked.kind and asked.kind != sheet.kind:
        changes = _turning(sheet, asked.kind) | changes
    if asked.wound_limit not in (None, sheet.wound_limit):
        if not table.npc:
            refuse_another_limit(changes["wound_limit"])
        changes["out"] = len(sheet.wounds) == asked.wound_limit
    corrected = sheet.but(attributes=sheet.attributes.but(**ratings), **changes)
    before, after = (dict(state) | dict(state.attributes) for state in (sheet, corrected))
    return corrected, Corrected.among(Correction.model_fields, before, after)


def _turning(sheet: Sheet, kind: Kind) -> dict[str, Any]:
    if kind == "ghoul":
        return {"hunger_die": FED, "gear": added(sheet.gear, Gear(kind="kagune"))}
    assert sheet.kagune is not None
    # The Kagune is kept as a Quinque, so that its Qualities are not lost.
    gear = replaced(sheet.gear, sheet.kagune.but(kind="quinque"))
    return {"hunger_die": None, "frenzy": False, "kagune_active": False, "gear": gear}
