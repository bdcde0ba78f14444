"""A vice in play: held back by Will against a difficulty that grows each day, or indulged."""

from typing import Self

from pydantic import Field

from rules.actions import Right, action, table_action
from rules.dice import Dice
from rules.results import Result, Sight
from rules.two_d6.checks import WILL, CheckResult, Difficulty, Plan, foresee, plan_for, resolve
from rules.two_d6.house_rules import Table
from rules.two_d6.sheet import Party, Sheet, Vice, finished
from rules.two_d6.sides import Modified
from rules.two_d6.stats import MOST, Bonus
from rules.two_d6.vices import ViceResult, WhichVice, changed, uncured
from rules.values import Nothing, Value


class Restraint(Modified, WhichVice):
    difficulty_modifier: Bonus = 0


class Craving(Value):
    """A vice, with today's difficulty of holding it back."""

    id: str
    name: str
    difficulty: int

    @classmethod
    def of(cls, vice: Vice) -> Self:
        return cls(id=vice.id, name=vice.name, difficulty=vice.difficulty)


class HeldBack(CheckResult):
    vice: Craving | None = Field(description="Null if the sheet is closed to you.")

    def seen(self, sight: Sight) -> Self:
        # This difficulty is itself a number from the sheet.
        return self if sight.sheet else self.showing(False, False).but(vice=None)


class DayPassed(Result):
    held_back: list[Craving]


class NewDay(Result):
    day: int


def held_back(sheet: Sheet) -> list[Craving]:
    """The hardest first."""
    cravings = (Craving.of(vice) for vice in sheet.vices if vice.held_back and not vice.cured)
    return sorted(cravings, key=lambda craving: -craving.difficulty)


def _plan(sheet: Sheet, asked: Restraint, table: Table) -> Plan:
    difficulty = Difficulty.of(uncured(sheet, asked.vice).difficulty, table.house_rules)
    return plan_for(sheet, WILL, asked, difficulty, asked.difficulty_modifier)


@action(needs=[finished], odds=lambda *given: foresee(_plan(*given)), changes="state")
def hold_back(sheet: Sheet, asked: Restraint, table: Table, dice: Dice) -> tuple[Sheet, HeldBack]:
    """Roll Will against today's difficulty of a vice. The faces go as in a check."""
    vice = uncured(sheet, asked.vice)
    result = HeldBack(**dict(resolve(_plan(sheet, asked, table), dice)), vice=Craving.of(vice))
    return changed(sheet, vice.but(held_back=True))[0], result


@action(needs=[finished], undo="any_time", changes="state")
def indulge(sheet: Sheet, asked: WhichVice, table: Table, dice: Dice) -> tuple[Sheet, ViceResult]:
    """Give in to a vice, which puts its difficulty back to the start."""
    return changed(sheet, uncured(sheet, asked.vice).but(grown=0, held_back=False))


def _next_morning(sheet: Sheet) -> Sheet:
    def grown(vice: Vice) -> Vice:
        return vice.but(grown=min(vice.grown + vice.growth, MOST), held_back=True)

    if sheet.draft:
        return sheet
    return sheet.but(vices=[vice if vice.cured else grown(vice) for vice in sheet.vices])


@action(Right.GM, needs=[finished], changes="state")
def pass_day(sheet: Sheet, asked: Nothing, table: Table, dice: Dice) -> tuple[Sheet, DayPassed]:
    """Let a day pass for this character alone."""
    sheet = _next_morning(sheet)
    return sheet, DayPassed(held_back=held_back(sheet))


@table_action("campaign")
def new_day(party: Party, asked: Nothing, table: Table, dice: Dice) -> tuple[Party, NewDay]:
    """Advance the day for the whole table. Every vice grows harder to hold back."""
    lore = party.lore.but(day=party.lore.day + 1)
    sheets = {character: _next_morning(sheet) for character, sheet in party.sheets.items()}
    return Party(lore, party.scene, sheets), NewDay(day=lore.day)
