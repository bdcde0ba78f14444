"""The sheet's lists of free text: modifiers, injuries, gear, artifacts and patrons."""

from typing import Literal

from pydantic import Field

from rules.actions import Right, action
from rules.dice import Dice
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.two_d6.house_rules import Table
from rules.two_d6.sheet import Belonging, Injury, Modifier, Sheet, Target, finished
from rules.two_d6.stats import Bonus
from rules.values import Id, Line, Name, Value, added, find, refuse_stale, removed, replaced

Shelf = Literal["gear", "artifacts", "patrons"]


class NewModifier(Value):
    name: Name
    value: Bonus
    applies_to: Target = "roll"


class WhichModifier(Value):
    modifier: Id


class ModifierEdit(WhichModifier):
    name: Name | None = None
    value: Bonus | None = None
    applies_to: Target | None = None
    base: Line | None = None


class ModifierResult(Result):
    modifier: Modifier


class NewInjury(Value):
    name: Line = ""
    modifier: Bonus = Field(default=0, description="Added to a roll that ticks this injury.")


class WhichInjury(Value):
    injury: Id | None = Field(default=None, description="The latest, if left out.")


class InjuryEdit(Value):
    injury: Id
    name: Line | None = None
    modifier: Bonus | None = None
    base: Line | None = None


class InjuryResult(Result):
    injury: Injury


class NewBelonging(Value):
    list: Shelf = "gear"
    name: Name


class WhichBelonging(Value):
    list: Shelf = "gear"
    item: Id


class BelongingEdit(WhichBelonging):
    name: Name
    base: Line | None = None


class BelongingResult(Result):
    list: Shelf
    item: Belonging


_edit = action(Right.EDIT, needs=[finished], changes="state")
# Artifacts and patrons are of the build.
_edit_list = action(Right.EDIT, needs=[finished], changes="build")


@_edit
def add_modifier(
    sheet: Sheet, asked: NewModifier, table: Table, dice: Dice
) -> tuple[Sheet, ModifierResult]:
    """Keep a named modifier of the roll or of the difficulty, to tick when it applies."""
    new = Modifier(**dict(asked))
    return sheet.but(modifiers=added(sheet.modifiers, new)), ModifierResult(modifier=new)


@_edit
def edit_modifier(
    sheet: Sheet, asked: ModifierEdit, table: Table, dice: Dice
) -> tuple[Sheet, ModifierResult]:
    """Change a modifier's name, its value or what it applies to."""
    old = find(sheet.modifiers, asked.modifier, "modifier")
    refuse_stale(asked.base, old.name)
    new = old.but(**asked.given("modifier", "base"))
    return sheet.but(modifiers=replaced(sheet.modifiers, new)), ModifierResult(modifier=new)


@_edit
def remove_modifier(
    sheet: Sheet, asked: WhichModifier, table: Table, dice: Dice
) -> tuple[Sheet, ModifierResult]:
    """Remove a modifier."""
    old = find(sheet.modifiers, asked.modifier, "modifier")
    return sheet.but(modifiers=removed(sheet.modifiers, old)), ModifierResult(modifier=old)


@_edit
def injure(sheet: Sheet, asked: NewInjury, table: Table, dice: Dice) -> tuple[Sheet, InjuryResult]:
    """Write down an injury. It may carry a modifier."""
    new = Injury(**dict(asked))
    return sheet.but(injuries=added(sheet.injuries, new)), InjuryResult(injury=new)


@_edit
def edit_injury(
    sheet: Sheet, asked: InjuryEdit, table: Table, dice: Dice
) -> tuple[Sheet, InjuryResult]:
    """Change an injury's text or its modifier."""
    old = find(sheet.injuries, asked.injury, "injury")
    refuse_stale(asked.base, old.name)
    new = old.but(**asked.given("injury", "base"))
    return sheet.but(injuries=replaced(sheet.injuries, new)), InjuryResult(injury=new)


@_edit
def heal(sheet: Sheet, asked: WhichInjury, table: Table, dice: Dice) -> tuple[Sheet, InjuryResult]:
    """Heal an injury."""
    if not sheet.injuries and asked.injury is None:
        raise Refusal("unhurt", _("There is no injury to heal."))
    old = find(sheet.injuries, asked.injury, "injury") if asked.injury else sheet.injuries[-1]
    return sheet.but(injuries=removed(sheet.injuries, old)), InjuryResult(injury=old)


@_edit_list
def add_item(
    sheet: Sheet, asked: NewBelonging, table: Table, dice: Dice
) -> tuple[Sheet, BelongingResult]:
    """Add a piece of gear, an artifact or a patron."""
    new = Belonging(name=asked.name)
    items = added(getattr(sheet, asked.list), new)
    return _shelved(sheet, asked.list, items, new)


@_edit_list
def edit_item(
    sheet: Sheet, asked: BelongingEdit, table: Table, dice: Dice
) -> tuple[Sheet, BelongingResult]:
    """Rename a piece of gear, an artifact or a patron."""
    items = getattr(sheet, asked.list)
    old = find(items, asked.item, "item")
    refuse_stale(asked.base, old.name)
    new = old.but(name=asked.name)
    return _shelved(sheet, asked.list, replaced(items, new), new)


@_edit_list
def remove_item(
    sheet: Sheet, asked: WhichBelonging, table: Table, dice: Dice
) -> tuple[Sheet, BelongingResult]:
    """Remove a piece of gear, an artifact or a patron."""
    items = getattr(sheet, asked.list)
    old = find(items, asked.item, "item")
    return _shelved(sheet, asked.list, removed(items, old), old)


def _shelved(
    sheet: Sheet, shelf: Shelf, items: list[Belonging], about: Belonging
) -> tuple[Sheet, BelongingResult]:
    return sheet.but(**{str(shelf): items}), BelongingResult(list=shelf, item=about)
