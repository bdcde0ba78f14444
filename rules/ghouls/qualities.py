"""Adding, changing and removing Qualities, and the gear that has Qualities of its own."""

from typing import Literal

from pydantic import Field

from rules.actions import Right, action
from rules.dice import Dice
from rules.ghouls.house_rules import Table
from rules.ghouls.sheet import Gear, Quality, Sheet
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.values import Id, Line, Name, Value, added, find, refuse_stale, removed, replaced

Carried = Literal["quinque", "item"]


class NewQuality(Value):
    name: Name
    positive: bool = True
    gear: Id | None = Field(default=None, description="The character's own, if left out.")


class WhichQuality(Value):
    quality: Id


class QualityEdit(WhichQuality):
    name: Name | None = None
    positive: bool | None = None
    concept: bool | None = None
    base: Line | None = None


class QualityResult(Result):
    quality: Quality
    was: Quality | None = None


class NewGear(Value):
    name: Name
    kind: Carried = "item"


class WhichGear(Value):
    gear: Id


class GearEdit(WhichGear):
    name: Line | None = None
    kind: Carried | None = None
    base: Line | None = None


class GearResult(Result):
    gear: Gear
    was: Gear | None = None


@action(Right.EDIT, changes="build")
def add_quality(
    sheet: Sheet, asked: NewQuality, table: Table, dice: Dice
) -> tuple[Sheet, QualityResult]:
    """Add a Quality to the character or to a piece of gear."""
    holder = find(sheet.gear, asked.gear, "gear") if asked.gear else sheet
    quality = Quality(name=asked.name, positive=asked.positive)
    return _put(sheet, holder, added(holder.qualities, quality)), QualityResult(quality=quality)


@action(Right.EDIT, changes="build")
def edit_quality(
    sheet: Sheet, asked: QualityEdit, table: Table, dice: Dice
) -> tuple[Sheet, QualityResult]:
    """Rename a Quality, turn it positive or negative, or make it the Class."""
    holder, old = _locate(sheet, asked.quality)
    refuse_stale(asked.base, old.name)
    new = old.but(**asked.given("quality", "base"))
    others = holder.qualities
    if asked.concept:
        others = [quality.but(concept=False) for quality in others]
    elif not new.positive:
        new = new.but(concept=False)
    return _put(sheet, holder, replaced(others, new)), QualityResult(quality=new, was=old)


@action(Right.EDIT, changes="build")
def remove_quality(
    sheet: Sheet, asked: WhichQuality, table: Table, dice: Dice
) -> tuple[Sheet, QualityResult]:
    """Remove a Quality."""
    holder, quality = _locate(sheet, asked.quality)
    return _put(sheet, holder, removed(holder.qualities, quality)), QualityResult(quality=quality)


@action(Right.EDIT, changes="state")
def add_gear(sheet: Sheet, asked: NewGear, table: Table, dice: Dice) -> tuple[Sheet, GearResult]:
    """Add a Quinque or any other piece of gear."""
    gear = Gear(name=asked.name, kind=asked.kind)
    return sheet.but(gear=added(sheet.gear, gear)), GearResult(gear=gear)


@action(Right.EDIT, changes="build")
def edit_gear(sheet: Sheet, asked: GearEdit, table: Table, dice: Dice) -> tuple[Sheet, GearResult]:
    """Rename a piece of gear, or change its kind."""
    old = find(sheet.gear, asked.gear, "gear")
    refuse_stale(asked.base, old.name)
    if asked.kind:
        _keep_kagune(old)
    new = old.but(**asked.given("gear", "base"))
    return sheet.but(gear=replaced(sheet.gear, new)), GearResult(gear=new, was=old)


@action(Right.EDIT, changes="build")
def remove_gear(
    sheet: Sheet, asked: WhichGear, table: Table, dice: Dice
) -> tuple[Sheet, GearResult]:
    """Remove a piece of gear with its Qualities. A Kagune cannot be removed."""
    gear = find(sheet.gear, asked.gear, "gear")
    _keep_kagune(gear)
    return sheet.but(gear=removed(sheet.gear, gear)), GearResult(gear=gear)


def _keep_kagune(gear: Gear) -> None:
    if gear.kind == "kagune":
        raise Refusal("kagune_stays", _("A ghoul has exactly one Kagune."))


def _locate(sheet: Sheet, quality_id: str) -> tuple[Sheet | Gear, Quality]:
    quality = find(sheet.all_qualities(), quality_id, "quality")
    return next((gear for gear in sheet.gear if quality in gear.qualities), sheet), quality


def _put(sheet: Sheet, holder: Sheet | Gear, qualities: list[Quality]) -> Sheet:
    if isinstance(holder, Gear):
        return sheet.but(gear=replaced(sheet.gear, holder.but(qualities=qualities)))
    return sheet.but(qualities=qualities)
