"""Coins: the smallest system that the app can play. Flip your Luck, and count the heads."""

from fractions import Fraction
from math import comb
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import action
from rules.results import Forecast, Result, Roll, Tracks
from rules.samples import Evening, Sample
from rules.system import Gauge, System
from rules.values import Nothing, Value

Luck = Annotated[int, Field(ge=1, le=9)]


class Sheet(Value):
    luck: Luck = 3


class Request(Value):
    heads: Luck | None = None


class Flip(Roll):
    heads: Luck = 1


class Flipped(Result):
    outcome: Literal["success", "failure"]
    heads: int | None

    def seen(self, sight):
        return self if sight.difficulty else self.but(heads=None)


class Card(Tracks):
    luck: int


def forecast(sheet, asked, table):
    ways = sum(comb(sheet.luck, heads) for heads in range(asked.heads, sheet.luck + 1))
    success = Fraction(ways, 2**sheet.luck)
    return Forecast({"success": success, "failure": 1 - success})


@action(odds=forecast, changes="state")
def flip(sheet: Sheet, asked: Flip, table, dice) -> tuple[Sheet, Flipped]:
    """Flip a coin for each point of Luck. A success uses a point up."""
    if dice.throw(sheet.luck, 2).count(2) < asked.heads:
        return sheet, Flipped(outcome="failure", heads=asked.heads)
    return sheet.but(luck=max(1, sheet.luck - 1)), Flipped(outcome="success", heads=asked.heads)


def as_given(sheet: Sheet, table=None) -> Sheet:
    return sheet


def tracks(sheet: Sheet, table) -> Card:
    return Card(alert="danger" if sheet.luck == 1 else "calm", luck=sheet.luck)


COINS = System(
    key="coins",
    title="Coins",
    summary="Flip your Luck, and count the heads.",
    sheet=Sheet,
    house_rules=Nothing,
    actions=[flip],
    create=as_given,
    improvise=as_given,
    tracks=tracks,
    gauges=lambda sheet: {"luck": Gauge(sheet.luck, 9)},
    build=lambda sheet: {},
    check=flip,
    request=Request,
    difficulty=["heads"],
    sample=Sample(
        campaign="Small change",
        characters={"Penny": {"start": {"luck": 3}}, "Dime": {"sheet": {"luck": 2}}},
        past=Evening("Heads", [("Penny", "flip", {"heads": 2, "faces": [2, 2, 1]})]),
        tonight=Evening("Tails", [("Penny", "flip", {"heads": 2, "faces": [1, 1]})]),
    ),
)
