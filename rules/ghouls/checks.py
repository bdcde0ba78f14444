"""The check: build a pool of d6, and read one die of it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, Self, get_args

from pydantic import Field

from rules.actions import action
from rules.dice import Dice, face_sets, refuse_large_pool
from rules.ghouls import hunger
from rules.ghouls.house_rules import HouseRules, Table
from rules.ghouls.sheet import Attribute, Quality, Sheet
from rules.ghouls.wounds import in_the_story
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Forecast, Result, Roll, Sight
from rules.values import Ids, Value, find

Outcome = Literal["success", "partial", "failure", "catastrophe"]


class Check(Roll):
    attribute: Attribute
    qualities: Ids = Field(default=[], description="Those that help or hinder, gear's included.")
    danger: bool = False
    hungry: bool = False


class Request(Value):
    attribute: Attribute | None = None
    danger: bool | None = None


class Term(Value):
    """One step of the pool's arithmetic."""

    source: Literal["attribute", "quality", "danger", "hungry"]
    dice: int
    name: str = ""


class Throw(Value):
    pool: int = Field(description="The sum of the terms. It may be 0 or less.")
    throws: int = Field(description="How many d6 are thrown.")
    reads: Literal["highest", "lowest"]


class Pool(Throw):
    attribute: Attribute
    terms: list[Term]


class CheckResult(Pool, Result):
    outcome: Outcome
    deciding: int = Field(description="The place in `dice` of the die that decided.")
    ones: int = Field(description="1s in the pool: a hint of complications for the GM.")
    hunger: hunger.HungerCheck | None

    def seen(self, sight: Sight) -> Self:
        # A hidden danger stays out of the arithmetic, though the dice on the table can be counted.
        if sight.sheet and sight.difficulty:
            return self
        return self.but(terms=[], hunger=self.hunger and self.hunger.seen(sight))

    def turning_points(self) -> list[str]:
        points = ["catastrophe"] if self.outcome == "catastrophe" else []
        return points + (self.hunger.turning_points() if self.hunger else [])


def gather(sheet: Sheet, asked: Check, table: Table) -> Pool:
    terms = list(_terms(sheet, asked, table))
    size = sum(term.dice for term in terms)
    refuse_large_pool(size, "qualities")
    return Pool(attribute=asked.attribute, terms=terms, **dict(throw_of(size, table.house_rules)))


def throw_of(size: int, house_rules: HouseRules) -> Throw:
    if size <= 0 and house_rules.empty_pool == "lowest_of_two":
        return Throw(pool=size, throws=2, reads="lowest")
    return Throw(pool=size, throws=max(size, 1), reads="highest")


def _terms(sheet: Sheet, asked: Check, table: Table) -> Iterator[Term]:
    yield Term(source="attribute", dice=getattr(sheet.attributes, asked.attribute))
    qualities = [_usable(sheet, quality_id) for quality_id in asked.qualities]
    for quality in qualities:
        if quality.positive:
            yield Term(source="quality", dice=1, name=quality.name)
    hindrances = [quality.name for quality in qualities if not quality.positive]
    if hindrances and table.house_rules.negative_qualities == "once":
        hindrances = [", ".join(hindrances)]
    for name in hindrances:
        yield Term(source="quality", dice=-1, name=name)
    if asked.danger:
        yield Term(source="danger", dice=-1)
    if asked.hungry:
        hunger.a_ghoul(sheet, table)
        yield Term(source="hungry", dice=1)


def _usable(sheet: Sheet, quality_id: str) -> Quality:
    quality = find(sheet.all_qualities(), quality_id, "qualities")
    if sheet.kagune and quality in sheet.kagune.qualities and not sheet.kagune_active:
        raise Refusal("kagune_inactive", _("A Kagune's Qualities count only while it is active."))
    return quality


def deciding_face(faces: Sequence[int], pool: Throw) -> int:
    return max(faces) if pool.reads == "highest" else min(faces)


def judge(faces: Sequence[int], pool: Throw) -> Outcome:
    face = deciding_face(faces, pool)
    if face >= 5:
        return "success"
    if face >= 3:
        return "partial"
    return "catastrophe" if 1 in faces else "failure"


def odds_of(pool: Throw) -> dict[str, Fraction]:
    odds = dict.fromkeys(get_args(Outcome), Fraction(0))
    for faces, chance in face_sets(pool.throws, 6):
        odds[judge(faces, pool)] += chance
    return odds


def risks_of(sheet: Sheet, asked: Check, table: Table) -> dict[str, Fraction]:
    safe = {"hunger": Fraction(0), "frenzy": Fraction(0)}
    return hunger.forecast(sheet, asked, table).risks if asked.hungry else safe


def forecast(sheet: Sheet, asked: Check, table: Table) -> Forecast:
    pool = gather(sheet, asked, table)
    return Forecast(odds_of(pool), risks_of(sheet, asked, table), pool)


@action(needs=[in_the_story], odds=forecast, risks=risks_of, changes="state")
def check(sheet: Sheet, asked: Check, table: Table, dice: Dice) -> tuple[Sheet, CheckResult]:
    """Roll an attribute. By hand, give the pool's faces and then the Hunger die's."""
    pool = gather(sheet, asked, table)
    faces = dice.throw(pool.throws, 6)
    hunger_check = None
    if asked.hungry:
        sheet, hunger_check = hunger.throw_hunger(sheet, dice)
    return sheet, CheckResult(
        **dict(pool),
        outcome=judge(faces, pool),
        deciding=faces.index(deciding_face(faces, pool)),
        ones=faces.count(1),
        hunger=hunger_check,
    )
