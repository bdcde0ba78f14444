"""The check: 2d6 and a trait against a difficulty. And Will's second try."""

from collections import Counter
from fractions import Fraction
from typing import Literal, Self, get_args

from pydantic import Field

from rules.actions import action
from rules.dice import Dice
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Forecast, Result, Sight
from rules.two_d6 import throws
from rules.two_d6.house_rules import HouseRules, Table
from rules.two_d6.sheet import Sheet, finished
from rules.two_d6.sides import Attempt, Modified, Side, Sum, Trait, side_of, ticked, typed
from rules.two_d6.stats import Bonus, Rating
from rules.two_d6.throws import Kind, Round
from rules.values import Value

Outcome = Literal["critical", "success", "failure", "fumble"]

WILL = Trait(stat="will")
_DIFFICULTY_DICE = _("Throw %(count)sd6 for the difficulty, and add the faces.")


class Check(Attempt):
    difficulty: Rating
    difficulty_modifier: Bonus = Field(default=0, description="A critical does not multiply it.")


class Request(Trait):
    difficulty: Rating | None = None


class Difficulty(Sum):
    rolled: bool = Field(description="The GM adds 2d6 to it.")

    @classmethod
    def of(cls, value: int, house_rules: HouseRules) -> Self:
        return cls(value=value, rolled=house_rules.difficulty == "rolled")


class Plan(Value):
    character: Side
    difficulty: Difficulty


class CheckResult(Plan, Result):
    outcome: Outcome
    total: int | None = Field(description="Of the last round. Null if the sheet is closed to you.")
    total_text: str | None
    against: int | None = Field(description="Null after a critical or a fumble, or if hidden.")
    severity: int | None
    rounds: list[Round] = Field(description="Every round but the last is a tie.")

    def seen(self, sight: Sight) -> Self:
        # The difficulty tells of the sheet if it holds a modifier from it, or tied with its total.
        telling = self.rounds[1:] or any(t.source == "modifier" for t in self.difficulty.terms)
        return self.showing(sight.sheet, sight.difficulty and (sight.sheet or not telling))

    def showing(self, own: bool, difficulty: bool) -> Self:
        hidden: dict[str, object] = {} if own else {"total": None, "total_text": None}
        if not difficulty:
            hidden |= {"against": None, "difficulty": Difficulty(rolled=self.difficulty.rolled)}
        rounds = [round_.showing(own, difficulty) for round_ in self.rounds]
        return self.but(character=self.character.showing(own), rounds=rounds, **hidden)

    def turning_points(self) -> list[str]:
        return [self.outcome] if self.outcome in ("critical", "fumble") else []


def judge(kind: Kind, margin: int, rolled: bool) -> Outcome | None:
    """None is a tie, to be thrown again."""
    if kind != "plain":
        return kind
    if margin == 0 and rolled:
        return None
    return "success" if margin > 0 else "failure"


def resolve(plan: Plan, dice: Dice) -> CheckResult:
    difficulty = plan.difficulty
    rounds: list[Round] = []
    outcome = None
    while outcome is None:
        prompt = throws.TIE_DICE if rounds else throws.OWN_DICE
        own, theirs = throws.throw(plan.character.bonus, dice, prompt), None
        if own.kind == "plain" and difficulty.rolled:
            theirs = throws.throw_plain(difficulty.bonus, dice, _DIFFICULTY_DICE)
        against = difficulty.bonus + (sum(theirs.faces) if theirs else 0)
        rounds.append(Round(character=own, opponent=theirs))
        outcome = judge(own.kind, (own.total or 0) - against, difficulty.rolled)
    return CheckResult(
        **dict(plan),
        outcome=outcome,
        total=own.total,
        total_text=own.total_text,
        against=against if own.kind == "plain" else None,
        severity=own.severity,
        rounds=rounds,
    )


def odds_of(bonus: int, difficulty: Difficulty) -> dict[str, Fraction]:
    added = throws.WAYS if difficulty.rolled else {0: 1}
    lead = bonus - difficulty.bonus
    ways: Counter[Outcome | None] = Counter()
    for natural, own_ways in throws.WAYS.items():
        kind = throws.kind_of(natural)
        for theirs, their_ways in added.items():
            ways[judge(kind, natural + lead - theirs, difficulty.rolled)] += own_ways * their_ways
    # A tie starts over, so the other outcomes share its chance in proportion.
    decided = ways.total() - ways[None]
    return {outcome: Fraction(ways[outcome], decided) for outcome in get_args(Outcome)}


def foresee(plan: Plan) -> Forecast:
    return Forecast(odds_of(plan.character.bonus, plan.difficulty), plan=plan)


def plan_for(
    sheet: Sheet, trait: Trait, asked: Modified, difficulty: Difficulty, harder: int = 0
) -> Plan:
    terms = [*difficulty.terms, *ticked(sheet, asked, "difficulty"), *typed(harder)]
    return Plan(character=side_of(sheet, trait, asked), difficulty=difficulty.but(terms=terms))


def _plan_check(sheet: Sheet, asked: Check, table: Table) -> Plan:
    difficulty = Difficulty.of(asked.difficulty, table.house_rules)
    return plan_for(sheet, asked, asked, difficulty, asked.difficulty_modifier)


@action(needs=[finished], odds=lambda *given: foresee(_plan_check(*given)), changes="state")
def check(sheet: Sheet, asked: Check, table: Table, dice: Dice) -> tuple[Sheet, CheckResult]:
    """Roll a stat or a skill against a difficulty.

    By hand, for each round: the character's two dice, then their multiplier or severity pairs,
    or else the difficulty's two dice.
    """
    return sheet, resolve(_plan_check(sheet, asked, table), dice)


def _failed_nerve(sheet: Sheet, table: Table) -> CheckResult:
    last = table.last_roll
    if (
        isinstance(last, CheckResult)
        and last.character.stat in ("vitality", "empathy")
        and last.outcome in ("failure", "fumble")
    ):
        return last
    message = _("Will gives one more try only right after a failed Vitality or Empathy check.")
    raise Refusal("nothing_to_retry", message)


def after_failed_nerve(sheet: Sheet, table: Table) -> None:
    _failed_nerve(sheet, table)


def _plan_retry(sheet: Sheet, asked: Modified, table: Table) -> Plan:
    return plan_for(sheet, WILL, asked, _failed_nerve(sheet, table).difficulty)


@action(
    needs=[finished, after_failed_nerve],
    odds=lambda *given: foresee(_plan_retry(*given)),
    follows=True,
    changes="state",
)
def retry(sheet: Sheet, asked: Modified, table: Table, dice: Dice) -> tuple[Sheet, CheckResult]:
    """Bear pain or fear by Will, at the difficulty of the Vitality or Empathy check just failed."""
    return sheet, resolve(_plan_retry(sheet, asked, table), dice)
