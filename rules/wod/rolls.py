"""A character's roll: a pool of d10, perhaps with a point of Willpower in it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from rules.actions import action
from rules.dice import MAX_POOL, Dice, refuse_large_pool
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.results import Forecast, Result, Roll, Sight
from rules.values import Id, Name, Value, find
from rules.wod import names, spending
from rules.wod.house_rules import Table
from rules.wod.odds import chances
from rules.wod.rows import Harm, Modifier, Weapon
from rules.wod.sheet import Sheet
from rules.wod.terms import Term, armour_worn, traits_named, usual_id, with_form, wound_penalty
from rules.wod.throws import (
    USUAL_DIFFICULTY,
    Aid,
    Difficulty,
    Outcome,
    RollKind,
    Throw,
    cast,
    tens,
)

Size = Annotated[int, Field(ge=1, le=MAX_POOL)]
Traits = Annotated[list[Name], Field(max_length=10)]


class PoolRoll(Roll):
    pool: Size | None = Field(default=None, description="A number of dice, in place of `traits`.")
    traits: Traits = Field(default=[], description="Ids, such as `wits`, or the names of rows.")
    modifier: Modifier = 0
    difficulty: Difficulty = USUAL_DIFFICULTY
    specialty: bool = False
    kind: RollKind = "action"
    willpower: Aid | None = Field(default=None, description="Costs a point, whatever comes up.")
    weapon: Id | None = Field(
        default=None,
        description="To hit or for damage. It gives `traits` and `difficulty` if left out.",
    )


def _on_every_sheet(traits: list[str]) -> list[str]:
    usual = list(filter(None, map(usual_id, traits)))
    if len(usual) < len(traits):
        raise BadInput("invalid", _("Ask for usual traits by their ids, such as “wits”."))
    return usual


class Request(Value):
    traits: Annotated[Traits, AfterValidator(_on_every_sheet)] | None = None
    modifier: Modifier | None = None
    difficulty: Difficulty | None = None
    kind: RollKind | None = None


class Wielded(Value):
    id: Id
    name: Name
    harm: Harm


class Plan(Throw):
    terms: list[Term]
    weapon: Wielded | None = None


class Prospect(Plan):
    at_least: list[float] = Field(description="The chance of 1 or more successes, up to 5 or more.")
    points: int | None = Field(description="The Willpower that would be left, if a point is spent.")


class Thrown(Result):
    outcome: Outcome
    successes: int | None = Field(description="Null, like `hits`, while the difficulty is hidden.")
    difficulty: int | None
    hits: int | None = Field(description="What the dice scored, before the 1s.")
    ones: int = Field(description="The 1s that count against it.")
    pool: int = Field(description="In `dice`, those after this many were added by 10s.")
    tens: Literal["plain", "double", "reroll"]

    def seen(self, sight: Sight) -> Self:
        # Beside the dice, a count of successes gives the difficulty away.
        return self if sight.difficulty else self.but(difficulty=None, successes=None, hits=None)

    def turning_points(self) -> list[str]:
        return ["botch"] if self.outcome == "botch" else []


class RollResult(Thrown):
    terms: list[Term]
    specialty: bool
    kind: RollKind
    willpower: Aid | None
    points: int | None = Field(description="The Willpower left, if a point was spent.")
    setting: spending.Setting
    weapon: Wielded | None = None

    def seen(self, sight: Sight) -> Self:
        shown = super().seen(sight)
        return shown if sight.sheet else shown.but(terms=[], points=None, weapon=None)

    def turning_points(self) -> list[str]:
        return super().turning_points() + (["last_point"] if self.points == 0 else [])


def _armed(weapon: Weapon, kind: RollKind) -> tuple[list[str], list[Term]]:
    """The traits that a weapon is rolled with, and its own dice."""
    if kind == "soak":
        raise BadInput("invalid", _("A weapon is rolled to hit or for damage."), field="kind")
    traits, dice = weapon.traits, weapon.modifier
    if kind == "damage":
        traits, dice = ["strength"] if weapon.strength else [], weapon.damage
    own = Term(source="weapon", dice=dice, id=weapon.id, name=weapon.name)
    return traits, [own] if dice else []


def _terms(sheet: Sheet, asked: PoolRoll, weapon: Weapon | None) -> list[Term]:
    if bool(asked.traits or weapon) == (asked.pool is not None):
        raise BadInput("invalid", _("Give either a number of dice or traits."), field="pool")
    modifier = [Term(source="modifier", dice=asked.modifier)] if asked.modifier else []
    if asked.pool is not None:
        return [Term(source="typed", dice=asked.pool), *modifier]
    usual, gear = _armed(weapon, asked.kind) if weapon else ([], [])
    if asked.kind == "soak":
        gear = armour_worn(sheet)
    try:
        traits = with_form(traits_named(asked.traits or usual, sheet), sheet)
    except BadInput:
        if asked.traits or not weapon:
            raise
        message = _("A trait of “%(name)s” has left the sheet. Choose its traits in Edit.")
        raise BadInput("unknown_trait", message, field="weapon", name=weapon.name) from None
    return [*traits, *gear, *modifier, *wound_penalty(traits, asked.kind, sheet)]


def refuse_unthrowable(size: int) -> None:
    refuse_large_pool(size, "modifier")
    if size < 1:
        raise Refusal("no_dice", _("No dice are left in the pool."))


def can_aid(aid: Aid, sheet: Sheet, table: Table) -> None:
    if aid == "auto_success" and sheet.line not in names.AWAKENED:
        raise Refusal("not_awakened", _("Only the Awakened can buy an automatic success."))
    spending.can_pay_for_a_roll(sheet, table)


def gather(sheet: Sheet, asked: PoolRoll, table: Table, more: Sequence[Term] = ()) -> Plan:
    weapon = find(sheet.weapons, asked.weapon, "weapon") if asked.weapon else None
    terms = [*_terms(sheet, asked, weapon), *more]
    size = sum(term.dice for term in terms)
    refuse_unthrowable(size)
    if asked.willpower:
        can_aid(asked.willpower, sheet, table)
    if asked.willpower == "no_botch" and asked.kind != "action":
        raise Refusal("cannot_botch", _("Damage and soak never botch, so keep the point."))
    chosen = asked.model_dump(include={"difficulty", "specialty", "kind", "willpower"})
    if weapon:
        chosen["weapon"] = Wielded(id=weapon.id, name=weapon.name, harm=weapon.harm)
        if asked.kind == "action" and "difficulty" not in asked.model_fields_set:
            chosen["difficulty"] = weapon.difficulty
    return Plan(pool=size, terms=terms, **chosen)


def risks_of(costs: bool, sheet: Sheet) -> dict[str, Fraction]:
    return {"last_point": Fraction(costs and sheet.willpower.points == 1)}


def foresee(plan: Plan, costs: bool, sheet: Sheet, table: Table) -> Forecast:
    odds = chances(plan, table.house_rules)
    left = sheet.willpower.points - 1 if costs else None
    prospect = Prospect(**dict(plan), at_least=list(map(float, odds.at_least)), points=left)
    return Forecast(odds.outcomes, risks_of(costs, sheet), prospect)


def settle(
    plan: Plan, costs: bool, sheet: Sheet, table: Table, dice: Dice
) -> tuple[Sheet, RollResult]:
    if costs:
        sheet = spending.pay(sheet, table)
    return sheet, RollResult(
        **dict(plan),
        **dict(cast(plan, table.house_rules, dice)),
        tens=tens(plan, table.house_rules),
        points=sheet.willpower.points if costs else None,
        setting=spending.setting_of(table),
    )


def roll_odds(sheet: Sheet, asked: PoolRoll, table: Table) -> Forecast:
    return foresee(gather(sheet, asked, table), bool(asked.willpower), sheet, table)


def roll_risks(sheet: Sheet, asked: PoolRoll, table: Table) -> dict[str, Fraction]:
    # Gathered for its refusals: a roll that cannot be thrown takes no point.
    return risks_of(bool(gather(sheet, asked, table).willpower), sheet)


@action(
    needs=[spending.in_control],
    odds=roll_odds,
    risks=roll_risks,
    gm_undoes=["taken_over_in"],
    changes="state",
)
def roll(sheet: Sheet, asked: PoolRoll, table: Table, dice: Dice) -> tuple[Sheet, RollResult]:
    """Roll a pool of d10. By hand, give the pool's faces and then those of any added dice."""
    return settle(gather(sheet, asked, table), bool(asked.willpower), sheet, table, dice)
