"""The contest: both sides throw, and the higher total wins. Here the opponent is typed numbers."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from itertools import accumulate
from typing import Literal, Self, get_args

from pydantic import Field

from rules.actions import action
from rules.dice import Dice
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.results import Forecast, Result, Sight
from rules.two_d6 import throws
from rules.two_d6.house_rules import Table
from rules.two_d6.sheet import Level, Sheet, finished
from rules.two_d6.sides import Attempt, Side, side_of, ticked, typed
from rules.two_d6.stats import Bonus, Rating
from rules.two_d6.throws import FUMBLED, Rank, Round
from rules.values import Value

Winner = Literal["character", "opponent", "neither"]

_OPPONENT_DICE = _("Throw %(count)sd6 for the opponent, and add the faces.")


class Contest(Attempt):
    opponent_value: Rating
    opponent_level: Level
    opponent_modifier: Bonus = 0


class Match(Value):
    character: Side
    opponent: Side

    @property
    def seniority(self) -> int:
        return (self.character.level or 0) - (self.opponent.level or 0)


class ContestResult(Match, Result):
    winner: Winner | None = Field(description="Null while a throw is awaited.")
    by_level: bool
    total: int | None = Field(description="Of the last round. Null if the sheet is closed to you.")
    total_text: str | None
    against: int | None
    against_text: str | None
    rounds: list[Round]

    @classmethod
    def after(cls, match: Match, rounds: list[Round]) -> Self:
        own, theirs = rounds[-1].character, rounds[-1].opponent
        winner = judge(own.rank, theirs.rank, match.seniority) if theirs else None
        return cls(
            character=match.character,
            opponent=match.opponent,
            winner=winner,
            by_level=bool(winner and theirs and own.rank == theirs.rank != FUMBLED),
            total=own.total,
            total_text=own.total_text,
            against=theirs.total if theirs else None,
            against_text=theirs.total_text if theirs else None,
            rounds=rounds,
        )

    def seen(self, sight: Sight) -> Self:
        # In a tie the opponent's total is the character's too.
        return self.showing(sight.sheet, sight.sheet or not (self.by_level or self.rounds[1:]))

    def showing(self, own: bool, theirs: bool) -> Self:
        hidden = [] if own else ["total", "total_text"]
        hidden += [] if theirs else ["against", "against_text"]
        return self.but(
            character=self.character.showing(own),
            opponent=self.opponent.showing(theirs),
            rounds=[round_.showing(own, theirs) for round_ in self.rounds],
            **dict.fromkeys(hidden),
        )

    def turning_points(self) -> list[str]:
        kind = self.rounds[-1].character.kind
        return [] if kind == "plain" else [kind]


def judge(own: Rank, theirs: Rank, seniority: int) -> Winner | None:
    """None is a tie between equals, to be thrown again."""
    if own == theirs == FUMBLED:
        return "neither"
    if own != theirs:
        return "character" if own > theirs else "opponent"
    if seniority:
        return "character" if seniority > 0 else "opponent"
    return None


def one_round(own: Counter[Rank], theirs: Counter[Rank], seniority: int) -> Counter[Winner | None]:
    """The weight of each verdict.

    Chains give each side some 200 ranks. Each of one side's is judged against three groups of the
    other's, not against all of them: those below it, its equal, and those above.
    """
    order = sorted(theirs)
    below = list(accumulate((theirs[rank] for rank in order), initial=0))
    weights: Counter[Winner | None] = Counter()
    for rank, weight in own.items():
        lower, equal = below[bisect_left(order, rank)], theirs[rank]
        higher = below[-1] - lower - equal
        for other, share in [(order[0], lower), (rank, equal), (order[-1], higher)]:
            weights[judge(rank, other, seniority)] += weight * share
    return weights


def odds_of(match: Match) -> dict[str, Fraction]:
    own, theirs = throws.ranks(match.character.bonus), throws.ranks(match.opponent.bonus)
    weights = one_round(own, theirs, match.seniority)
    decided = weights.total() - weights[None]
    return {winner: Fraction(weights[winner], decided) for winner in get_args(Winner)}


def contender(sheet: Sheet, asked: Attempt) -> Side:
    if any(ticked(sheet, asked, "difficulty")):
        message = _("A contest has no difficulty. Choose only modifiers of the roll.")
        raise BadInput("no_difficulty", message, field="modifiers")
    # Whoever answers a challenge picks the trait, so one that they lack is a slip, not a 0.
    return side_of(sheet, asked, asked.but(request=None))


def fought_out(match: Match, ties: list[Round], dice: Dice) -> list[Round]:
    """The ties so far, and as many more rounds as it takes to have a winner."""
    rounds = list(ties)
    while True:
        prompt = throws.TIE_DICE if rounds else throws.OWN_DICE
        own = throws.throw(match.character.bonus, dice, prompt)
        theirs = throws.throw(match.opponent.bonus, dice, _OPPONENT_DICE)
        rounds.append(Round(character=own, opponent=theirs))
        if judge(own.rank, theirs.rank, match.seniority):
            return rounds


def _match(sheet: Sheet, asked: Contest) -> Match:
    terms = typed(asked.opponent_modifier)
    opponent = Side(value=asked.opponent_value, terms=terms, level=asked.opponent_level)
    return Match(character=contender(sheet, asked), opponent=opponent)


def forecast(sheet: Sheet, asked: Contest, table: Table) -> Forecast:
    match = _match(sheet, asked)
    return Forecast(odds_of(match), plan=match)


@action(needs=[finished], odds=forecast, changes="state")
def contest(sheet: Sheet, asked: Contest, table: Table, dice: Dice) -> tuple[Sheet, ContestResult]:
    """Roll a stat or a skill against an opponent who has no sheet.

    By hand, for each round: the character's two dice and their multiplier or severity pairs, then
    the same for the opponent.
    """
    match = _match(sheet, asked)
    return sheet, ContestResult.after(match, fought_out(match, [], dice))
