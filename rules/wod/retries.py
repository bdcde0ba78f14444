"""The retry: a point of Willpower buys a failed roll again, at a higher difficulty."""

from fractions import Fraction

from pydantic import Field

from rules.actions import action
from rules.dice import Dice
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Forecast, Roll
from rules.wod import spending
from rules.wod.house_rules import Table
from rules.wod.rolls import Plan, RollResult, foresee, refuse_unthrowable, risks_of, settle
from rules.wod.sheet import Sheet
from rules.wod.terms import refuse_incapacitated, with_form, wound_penalty
from rules.wod.throws import HARDEST


class Retry(Roll):
    increase: int = Field(
        default=1, ge=1, le=8, description="More than 1 if the GM says so. It stops at 10."
    )


def _failed_roll(table: Table) -> tuple[RollResult, int]:
    """The roll to retry, and its difficulty."""
    last = table.last_roll
    if (
        not isinstance(last, RollResult)
        or last.difficulty is None
        or last.outcome == "success"
        # A game day's failure cannot be carried into a module, where Willpower may be spent.
        or last.setting != spending.setting_of(table)
    ):
        raise Refusal(
            "nothing_to_retry", _("Only the latest roll can be retried, and only if it failed.")
        )
    if last.outcome == "botch":
        raise Refusal("botched", _("A botch cannot be retried."))
    if last.difficulty == HARDEST:
        raise Refusal("hardest", _("The difficulty cannot go any higher."))
    return last, last.difficulty


def _again(sheet: Sheet, asked: Retry, table: Table) -> Plan:
    last, difficulty = _failed_roll(table)
    refuse_incapacitated(sheet)
    # The penalty and the form that the roll had give way to those that the sheet has now.
    kept = with_form([term for term in last.terms if term.source not in ("health", "form")], sheet)
    terms = [*kept, *wound_penalty(kept, last.kind, sheet)]
    # From the pool, since a roll that was imported from a player's archive may have no terms.
    size = last.pool - sum(term.dice for term in last.terms) + sum(term.dice for term in terms)
    refuse_unthrowable(size)
    harder = min(difficulty + asked.increase, HARDEST)
    same = {name: getattr(last, name) for name in ("specialty", "kind", "weapon")}
    return Plan(pool=size, terms=terms, difficulty=harder, **same)


def can_retry(sheet: Sheet, table: Table) -> None:
    _again(sheet, Retry(), table)


def retry_odds(sheet: Sheet, asked: Retry, table: Table) -> Forecast:
    return foresee(_again(sheet, asked, table), True, sheet, table)


def retry_risks(sheet: Sheet, asked: Retry, table: Table) -> dict[str, Fraction]:
    return risks_of(True, sheet)


@action(
    needs=[spending.can_pay_for_a_roll, can_retry],
    odds=retry_odds,
    risks=retry_risks,
    follows=True,
    gm_undoes=["taken_over_in"],
    changes="state",
)
def retry(sheet: Sheet, asked: Retry, table: Table, dice: Dice) -> tuple[Sheet, RollResult]:
    """Spend a point of Willpower to throw the latest, failed roll again at a higher difficulty."""
    return settle(_again(sheet, asked, table), True, sheet, table, dice)
