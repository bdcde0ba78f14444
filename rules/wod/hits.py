"""The damage of a hit: the weapon's dice, and one more for each success past the first."""

from fractions import Fraction

from pydantic import Field

from rules.actions import action
from rules.dice import Dice
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Forecast, Roll
from rules.wod import spending
from rules.wod.house_rules import Table
from rules.wod.rolls import Plan, PoolRoll, RollResult, foresee, gather, risks_of, settle
from rules.wod.rows import Modifier
from rules.wod.sheet import Sheet
from rules.wod.terms import Term
from rules.wod.throws import USUAL_DIFFICULTY, Aid, Difficulty


class DamageRoll(Roll):
    modifier: Modifier = 0
    difficulty: Difficulty = USUAL_DIFFICULTY
    willpower: Aid | None = Field(default=None, description="Only `auto_success` can help.")


def _hit(sheet: Sheet, table: Table) -> tuple[str, int]:
    """The weapon of the latest roll, and its successes."""
    last = table.last_roll
    hit = last if isinstance(last, RollResult) and last.kind == "action" else None
    carried = {weapon.id for weapon in sheet.weapons}
    if not (hit and hit.successes and hit.weapon and hit.weapon.id in carried):
        raise Refusal("no_hit", _("The latest roll is not a hit with a weapon on the sheet."))
    if table.last_difficulty_hidden and not table.gm:
        message = _("The dice would give the hidden difficulty away. The Storyteller rolls them.")
        raise Refusal("hidden_hit", message)
    return hit.weapon.id, hit.successes


def has_hit(sheet: Sheet, table: Table) -> None:
    _hit(sheet, table)


def _plan(sheet: Sheet, asked: DamageRoll, table: Table) -> Plan:
    weapon, successes = _hit(sheet, table)
    chosen = asked.model_dump(include={"modifier", "difficulty", "willpower"})
    more = [Term(source="successes", dice=successes - 1)] if successes > 1 else []
    return gather(sheet, PoolRoll(weapon=weapon, kind="damage", **chosen), table, more)


def damage_odds(sheet: Sheet, asked: DamageRoll, table: Table) -> Forecast:
    return foresee(_plan(sheet, asked, table), bool(asked.willpower), sheet, table)


def damage_risks(sheet: Sheet, asked: DamageRoll, table: Table) -> dict[str, Fraction]:
    return risks_of(bool(asked.willpower), sheet)


@action(
    needs=[spending.in_control, has_hit],
    odds=damage_odds,
    risks=damage_risks,
    follows=True,
    betrays=True,
    gm_undoes=["taken_over_in"],
    changes="state",
)
def roll_damage(
    sheet: Sheet, asked: DamageRoll, table: Table, dice: Dice
) -> tuple[Sheet, RollResult]:
    """Roll damage for the latest roll, a weapon's hit. Successes past the first add dice."""
    return settle(_plan(sheet, asked, table), bool(asked.willpower), sheet, table, dice)
