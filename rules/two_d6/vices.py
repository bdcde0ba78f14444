"""Which vices a character may hold together, and the GM's say over those on a sheet."""

from typing import Annotated

from pydantic import Field

from rules.actions import Right, action
from rules.dice import Dice
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.two_d6.house_rules import Table
from rules.two_d6.lore import ListedVice, Lore
from rules.two_d6.names import VICES
from rules.two_d6.sheet import MAX_VICES, Penalty, Sheet, Vice, finished
from rules.two_d6.sides import Trait
from rules.two_d6.skills import skill_of
from rules.two_d6.stats import MOST, Rating
from rules.values import Id, Name, Value, added, find, removed, replaced


class NewVice(Value):
    name: Name = Field(description="One from the campaign's table, or any other.")


class WhichVice(Value):
    vice: Id


class ViceAdjustment(WhichVice):
    start: Rating | None = None
    growth: Rating | None = None


class NewPenalty(WhichVice, Trait):
    """With neither a stat nor a skill, it is taken from every roll."""

    amount: Annotated[int, Field(ge=1, le=MOST)] = 1


class WhichPenalty(WhichVice):
    penalty: Id


class ViceResult(Result):
    vice: Vice


class PenaltyResult(ViceResult):
    penalty: Penalty


def fitting(sheet: Sheet, lore: Lore) -> list[ListedVice]:
    """The rows that neither repeat nor contradict a vice on the sheet, even a cured one."""
    held = [
        row
        for row in lore.vices
        if any(row.id == vice.listed or row.name.match(vice.name, VICES) for vice in sheet.vices)
    ]
    barred = {row_id for row in held for row_id in (row.id, *row.contradicts)}
    return [row for row in lore.vices if row.id not in barred]


def taken_from(row: ListedVice, language: str) -> Vice:
    """A copy, so that later edits of the table leave the sheet alone."""
    return Vice(name=row.name.to(language), listed=row.id, start=row.start, growth=row.growth)


def room_for_a_vice(sheet: Sheet, table: Table) -> None:
    if len(sheet.vices) >= MAX_VICES:
        raise Refusal("no_ninth_vice", _("Eight vices are the limit, cured ones included."))


def uncured(sheet: Sheet, asked_for: str) -> Vice:
    vice = find(sheet.vices, asked_for, "vice")
    if vice.cured:
        raise Refusal("cured", _("This vice is cured."))
    return vice


def changed(sheet: Sheet, vice: Vice) -> tuple[Sheet, ViceResult]:
    return sheet.but(vices=replaced(sheet.vices, vice)), ViceResult(vice=vice)


def row_for(name: str, sheet: Sheet, lore: Lore) -> ListedVice | None:
    """The row, if any, of a vice that is written in. Refuses one that does not fit the sheet."""
    row = next((row for row in lore.vices if row.name.match(name, VICES)), None)
    repeated = any(VICES.same(vice.name, name) for vice in sheet.vices)
    if repeated or (row and row not in fitting(sheet, lore)):
        message = _("The character already has this vice, or one that contradicts it.")
        raise Refusal("vice_does_not_fit", message, field="name")
    return row


@action(Right.CORRECT, needs=[finished, room_for_a_vice], changes="build")
def give_vice(sheet: Sheet, asked: NewVice, table: Table, dice: Dice) -> tuple[Sheet, ViceResult]:
    """Write in a vice without a draw. It buys no skills."""
    row = row_for(asked.name, sheet, table.lore)
    vice = taken_from(row, table.language) if row else Vice(name=asked.name)
    return sheet.but(vices=[*sheet.vices, vice]), ViceResult(vice=vice)


@action(Right.CORRECT, needs=[finished], changes="build")
def drop_vice(sheet: Sheet, asked: WhichVice, table: Table, dice: Dice) -> tuple[Sheet, ViceResult]:
    """Strike out a vice that was written in by mistake. A cure is `cure_vice`."""
    vice = find(sheet.vices, asked.vice, "vice")
    return sheet.but(vices=removed(sheet.vices, vice)), ViceResult(vice=vice)


@action(Right.CORRECT, needs=[finished], changes="build")
def adjust_vice(
    sheet: Sheet, asked: ViceAdjustment, table: Table, dice: Dice
) -> tuple[Sheet, ViceResult]:
    """Set the difficulty that holding a vice back starts at, or what each day adds."""
    return changed(sheet, uncured(sheet, asked.vice).but(**asked.given("vice")))


@action(Right.GM, needs=[finished], changes="build")
def cure_vice(sheet: Sheet, asked: WhichVice, table: Table, dice: Dice) -> tuple[Sheet, ViceResult]:
    """Cure a vice. Its penalties go, its skills stay, and it still counts toward eight."""
    vice = uncured(sheet, asked.vice)
    return changed(sheet, vice.but(cured=True, grown=0, held_back=False, penalties=[]))


@action(Right.GM, needs=[finished], changes="state")
def penalize(
    sheet: Sheet, asked: NewPenalty, table: Table, dice: Dice
) -> tuple[Sheet, PenaltyResult]:
    """Set a penalty for a vice that goes unplayed. Rolls include it until it is lifted."""
    vice = uncured(sheet, asked.vice)
    skill = skill_of(sheet, asked.skill).name if asked.skill else None
    penalty = Penalty(stat=asked.stat, skill=skill, amount=asked.amount)
    sheet, result = changed(sheet, vice.but(penalties=added(vice.penalties, penalty)))
    return sheet, PenaltyResult(vice=result.vice, penalty=penalty)


@action(Right.GM, needs=[finished], changes="state")
def lift_penalty(
    sheet: Sheet, asked: WhichPenalty, table: Table, dice: Dice
) -> tuple[Sheet, PenaltyResult]:
    """Lift a vice's penalty."""
    vice = find(sheet.vices, asked.vice, "vice")
    penalty = find(vice.penalties, asked.penalty, "penalty")
    sheet, result = changed(sheet, vice.but(penalties=removed(vice.penalties, penalty)))
    return sheet, PenaltyResult(vice=result.vice, penalty=penalty)
