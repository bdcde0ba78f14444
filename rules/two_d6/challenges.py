"""A contest between two sheets. Each side picks its own trait and throws its own dice."""

from collections import Counter
from fractions import Fraction
from typing import Self

from pydantic import Field

from rules.actions import action
from rules.dice import Dice
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.results import Awaited, Forecast, Roll, Sight
from rules.two_d6 import throws
from rules.two_d6.contests import ContestResult, Match, contender, fought_out, odds_of, one_round
from rules.two_d6.house_rules import Table
from rules.two_d6.sheet import Sheet, finished
from rules.two_d6.sides import Attempt, Side
from rules.two_d6.throws import Round, Throw
from rules.values import Id


class Challenge(Attempt):
    opponent: Id = Field(description="Another character of the campaign.")


class Exchange(ContestResult):
    """The contest so far. `character` is whoever has just thrown."""

    def seen(self, sight: Sight) -> Self:
        return self.showing(sight.sheet, self.opponent.id not in sight.closed)

    def others(self) -> list[str]:
        return [self.opponent.id] if self.opponent.id else []

    def awaits(self) -> Awaited | None:
        if self.winner or not self.opponent.id:
            return None
        fresh = not self.rounds[0].opponent
        return Awaited(self.opponent.id, "answer" if fresh else "throw_again")

    @property
    def to_beat(self) -> Throw | None:
        """The throw that waits for the opponent's. After a tie there is none."""
        last = self.rounds[-1]
        return None if last.opponent else last.character


def in_company(sheet: Sheet, table: Table) -> None:
    if table.alone:
        raise Refusal("alone", _("Outside a campaign there is nobody to challenge."))


def _earlier(table: Table) -> Exchange:
    if not isinstance(table.answering, Exchange):
        raise Refusal("not_challenged", _("No contest is waiting for this character's throw."))
    return table.answering


def _reply(side: Side, table: Table, dice: Dice) -> Exchange:
    earlier = _earlier(table)
    own = throws.throw(side.bonus, dice, throws.OWN_DICE)
    ties = [Round(character=r.opponent, opponent=r.character) for r in earlier.rounds if r.opponent]
    match = Match(character=side, opponent=earlier.character)
    reply = Exchange.after(match, [*ties, Round(character=own, opponent=earlier.to_beat)])
    if table.blind and not reply.winner and not reply.to_beat:
        # Asking the players to throw again would tell them of the tie.
        return Exchange.after(match, fought_out(match, reply.rounds, dice))
    return reply


def _foresee(earlier: Exchange, side: Side, table: Table) -> Forecast:
    if not table.reads(earlier.character.id or ""):
        return Forecast(None)
    match = Match(character=side, opponent=earlier.character)
    afresh = odds_of(match)
    if earlier.to_beat is None:
        return Forecast(afresh, plan=match)
    now = one_round(throws.ranks(side.bonus), Counter([earlier.to_beat.rank]), match.seniority)
    shares = {str(winner): Fraction(weight, now.total()) for winner, weight in now.items()}
    tie = Fraction(now[None], now.total())
    odds = {winner: shares.get(winner, 0) + tie * chance for winner, chance in afresh.items()}
    return Forecast(odds, plan=match)


def _own_side(sheet: Sheet, asked: Attempt, table: Table) -> Side:
    return contender(sheet, asked).but(id=table.me)


def forecast_challenge(sheet: Sheet, asked: Challenge, table: Table) -> Forecast:
    """There are no odds until the opponent has picked a trait."""
    return Forecast(None)


def forecast_answer(sheet: Sheet, asked: Attempt, table: Table) -> Forecast:
    return _foresee(_earlier(table), _own_side(sheet, asked, table), table)


def forecast_again(sheet: Sheet, asked: Roll, table: Table) -> Forecast:
    earlier = _earlier(table)
    return _foresee(earlier, earlier.opponent, table)


@action(needs=[finished, in_company], odds=forecast_challenge, changes="state")
def challenge(sheet: Sheet, asked: Challenge, table: Table, dice: Dice) -> tuple[Sheet, Exchange]:
    """Throw your own dice against another character, who is then asked to answer."""
    if asked.opponent == table.me:
        raise BadInput("invalid", _("Choose another character."), field="opponent")
    match = Match(character=_own_side(sheet, asked, table), opponent=Side(id=asked.opponent))
    own = throws.throw(match.character.bonus, dice, throws.OWN_DICE)
    return sheet, Exchange.after(match, [Round(character=own)])


@action(needs=[finished], odds=forecast_answer, answers=True, changes="state")
def answer(sheet: Sheet, asked: Attempt, table: Table, dice: Dice) -> tuple[Sheet, Exchange]:
    """Answer a challenge with a stat or a skill of your choice."""
    return sheet, _reply(_own_side(sheet, asked, table), table, dice)


@action(odds=forecast_again, answers=True, changes="state")
def throw_again(sheet: Sheet, asked: Roll, table: Table, dice: Dice) -> tuple[Sheet, Exchange]:
    """After a tie between equal levels, throw again with the same trait and modifiers."""
    return sheet, _reply(_earlier(table).opponent, table, dice)
