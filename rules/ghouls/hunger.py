"""Hunger: the die that shrinks on a 1, the Kagune that risks it, and feeding."""

from collections import Counter
from fractions import Fraction
from typing import Literal, Self

from rules.actions import Right, action
from rules.dice import Dice
from rules.ghouls.house_rules import Table
from rules.ghouls.sheet import FED, Sheet
from rules.ghouls.wounds import in_the_story
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Forecast, Result, Roll, Sight
from rules.values import Nothing, Value

SMALLEST, LARGEST, STEP = 2, 10, 2


class HungerCheck(Result):
    outcome: Literal["holds", "shrinks", "frenzy"]
    die: int
    face: int
    die_after: int
    frenzy: bool | None

    def seen(self, sight: Sight) -> Self:
        # The table sees a frenzy start. That one was under way is known only from the sheet.
        return self if sight.sheet or self.outcome == "frenzy" else self.but(frenzy=None)

    def turning_points(self) -> list[str]:
        return ["frenzy"] if self.outcome == "frenzy" else []


class HungerChange(Result):
    die: int
    die_after: int
    frenzy: bool

    def turning_points(self) -> list[str]:
        # A step that leaves the die as it was is the one that starts a frenzy.
        return ["frenzy"] if self.frenzy and self.die == self.die_after else []


class Meal(Value):
    gorge: bool = False


class Fed(HungerChange):
    gorge: bool
    ended_frenzy: bool


def hunger_die(sheet: Sheet) -> int:
    if sheet.hunger_die is None:
        raise Refusal("not_a_ghoul", _("Humans have no Hunger and no Kagune."))
    return sheet.hunger_die


def a_ghoul(sheet: Sheet, table: Table) -> None:
    hunger_die(sheet)


def kagune_hidden(sheet: Sheet, table: Table) -> None:
    if sheet.kagune_active:
        raise Refusal("kagune_active", _("The Kagune is already active."))


def kagune_out(sheet: Sheet, table: Table) -> None:
    if not sheet.kagune_active:
        raise Refusal("kagune_inactive", _("The Kagune is not active."))


def can_get_hungrier(sheet: Sheet, table: Table) -> None:
    if sheet.frenzy and hunger_die(sheet) == SMALLEST:
        raise Refusal("already_in_frenzy", _("The ghoul is already in a frenzy."))


def judge(sheet: Sheet, face: int) -> HungerCheck:
    die = hunger_die(sheet)
    holds = HungerCheck(outcome="holds", die=die, face=face, die_after=die, frenzy=sheet.frenzy)
    if face != 1:
        return holds
    if die > SMALLEST:
        return holds.but(outcome="shrinks", die_after=die - STEP)
    # There is no smaller die, and a frenzy that is under way cannot start again.
    return holds if sheet.frenzy else holds.but(outcome="frenzy", frenzy=True)


def throw_hunger(sheet: Sheet, dice: Dice) -> tuple[Sheet, HungerCheck]:
    [face] = dice.throw(1, hunger_die(sheet))
    result = judge(sheet, face)
    return sheet.but(hunger_die=result.die_after, frenzy=result.frenzy), result


def forecast(sheet: Sheet, asked: Roll, table: Table) -> Forecast:
    die = hunger_die(sheet)
    faces = Counter[str](judge(sheet, face).outcome for face in range(1, die + 1))
    odds = {outcome: Fraction(faces[outcome], die) for outcome in ("holds", "shrinks", "frenzy")}
    return Forecast(odds, risks={"hunger": odds["shrinks"], "frenzy": odds["frenzy"]})


@action(needs=[a_ghoul, in_the_story], odds=forecast, changes="state")
def hunger_check(sheet: Sheet, asked: Roll, table: Table, dice: Dice) -> tuple[Sheet, HungerCheck]:
    """Throw the Hunger die alone."""
    return throw_hunger(sheet, dice)


@action(needs=[a_ghoul, in_the_story, kagune_hidden], odds=forecast, changes="state")
def activate_kagune(
    sheet: Sheet, asked: Roll, table: Table, dice: Dice
) -> tuple[Sheet, HungerCheck]:
    """Bring out the Kagune, at the cost of a Hunger check."""
    return throw_hunger(sheet.but(kagune_active=True), dice)


@action(needs=[a_ghoul, kagune_out], changes="state")
def retract_kagune(sheet: Sheet, asked: Nothing, table: Table, dice: Dice) -> tuple[Sheet, Result]:
    """Put the Kagune away. It costs nothing."""
    return sheet.but(kagune_active=False), Result()


@action(needs=[a_ghoul], undo="any_time", changes="state")
def feed(sheet: Sheet, asked: Meal, table: Table, dice: Dice) -> tuple[Sheet, Fed]:
    """Feed back up to d6, ending a frenzy. Gorging then adds a step, up to d10."""
    die = hunger_die(sheet)
    after = max(die, FED)
    if asked.gorge:
        after = min(after + STEP, LARGEST)
    fed = Fed(die=die, die_after=after, frenzy=False, gorge=asked.gorge, ended_frenzy=sheet.frenzy)
    return sheet.but(hunger_die=after, frenzy=False), fed


@action(Right.GM, needs=[a_ghoul, can_get_hungrier], changes="state")
def step_hunger(
    sheet: Sheet, asked: Nothing, table: Table, dice: Dice
) -> tuple[Sheet, HungerChange]:
    """Step Hunger down as a 1 would, without a throw. GM only."""
    step = judge(sheet, face=1)
    change = HungerChange(die=step.die, die_after=step.die_after, frenzy=bool(step.frenzy))
    return sheet.but(hunger_die=step.die_after, frenzy=step.frenzy), change
