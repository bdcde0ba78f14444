"""Where a point of Willpower can be spent, and what happens when the last one goes."""

from typing import Literal

from pydantic import Field

from rules.actions import Right, action
from rules.dice import Dice
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.values import Line, Nothing, Value
from rules.wod.house_rules import Table
from rules.wod.sheet import Sheet, Tally

Setting = Literal["module", "game_day", "downtime", "alone"]
Purpose = Literal["resist", "power", "other"]


class Expense(Value):
    purpose: Purpose
    note: Line = ""


class Spend(Expense):
    keep_last: bool = Field(default=False, description="Refuse if it would take the last point.")


class Spent(Expense, Result):
    points: int = Field(description="What is left.")
    free: bool = Field(description="A power in downtime: the points stay as they are.")

    def turning_points(self) -> list[str]:
        return [] if self.points or self.free else ["last_point"]


class HandedBack(Result):
    pass


def setting_of(table: Table) -> Setting:
    if table.alone:
        return "alone"
    return table.scene.kind if table.scene else "downtime"


def tally_of(sheet: Sheet, table: Table) -> Tally | None:
    module = table.scene and table.scene.id
    return next((tally for tally in sheet.modules if tally.module == module), None)


def awaits_throw(sheet: Sheet, table: Table) -> bool:
    return setting_of(table) == "module" and tally_of(sheet, table) is None


def taken_over(sheet: Sheet, table: Table) -> bool:
    return table.scene is not None and sheet.taken_over_in == table.scene.id


def with_points(sheet: Sheet, points: int, table: Table) -> Sheet:
    """Every change of points comes through here, so that control follows them."""
    if points == sheet.willpower.points:
        return sheet
    scene = table.scene.id if table.scene and not points else None
    return sheet.but(willpower=sheet.willpower.but(points=points), taken_over_in=scene)


def pay(sheet: Sheet, table: Table) -> Sheet:
    return with_points(sheet, sheet.willpower.points - 1, table)


def in_control(sheet: Sheet, table: Table) -> None:
    if taken_over(sheet, table) and not table.gm:
        raise Refusal(
            "storyteller_has_control",
            _("With no Willpower left, only the Storyteller rolls for the character."),
        )


def has_thrown(sheet: Sheet, table: Table) -> None:
    if awaits_throw(sheet, table):
        raise Refusal("starting_willpower_due", _("Throw for starting Willpower first."))


def can_pay(sheet: Sheet, table: Table) -> None:
    if setting_of(table) == "downtime":
        raise Refusal("downtime", _("In downtime Willpower pays only for a power that costs it."))
    has_thrown(sheet, table)
    if not sheet.willpower.points:
        raise Refusal("no_willpower", _("No Willpower points are left."))


def can_pay_for_a_roll(sheet: Sheet, table: Table) -> None:
    if setting_of(table) == "game_day":
        raise Refusal("game_day", _("No roll can use Willpower on a game day."))
    can_pay(sheet, table)


def is_free(purpose: Purpose, table: Table) -> bool:
    return purpose == "power" and setting_of(table) == "downtime"


def can_spend(purpose: Purpose, sheet: Sheet, table: Table) -> None:
    if setting_of(table) == "game_day" and table.house_rules.game_day_spending == "none":
        raise Refusal("game_day", _("This campaign spends no Willpower on a game day."))
    if not is_free(purpose, table):
        can_pay(sheet, table)


def can_spend_on_anything(sheet: Sheet, table: Table) -> None:
    # Wherever a point can be spent at all, it can be spent on a power.
    can_spend("power", sheet, table)


def held_by_the_storyteller(sheet: Sheet, table: Table) -> None:
    if not taken_over(sheet, table):
        raise Refusal("player_has_control", _("The player already has control."))


@action(needs=[can_spend_on_anything], gm_undoes=["taken_over_in"], changes="state")
def spend(sheet: Sheet, asked: Spend, table: Table, dice: Dice) -> tuple[Sheet, Spent]:
    """Spend a point of Willpower outside a roll. The last one hands the character to the GM."""
    can_spend(asked.purpose, sheet, table)
    free = is_free(asked.purpose, table)
    if not free:
        if asked.keep_last and sheet.willpower.points == 1:
            raise Refusal("last_point", _("Only the last point is left. Tap again to spend it."))
        sheet = pay(sheet, table)
    left = sheet.willpower.points
    return sheet, Spent(purpose=asked.purpose, note=asked.note, points=left, free=free)


@action(Right.GM, needs=[held_by_the_storyteller], changes="state")
def hand_back(sheet: Sheet, asked: Nothing, table: Table, dice: Dice) -> tuple[Sheet, HandedBack]:
    """Let the player roll again for a character who has no Willpower left."""
    return sheet.but(taken_over_in=None), HandedBack()
