"""Throwing a pool of d10 and reading it. No sheet is involved."""

from typing import Literal

from rules.dice import Dice
from rules.values import Value
from rules.wod.house_rules import HouseRules
from rules.wod.rows import Difficulty as Difficulty

USUAL_DIFFICULTY = 6
HARDEST = 10
LEGENDARY_FROM = 8

Outcome = Literal["success", "failure", "botch"]
RollKind = Literal["action", "damage", "soak"]
Aid = Literal["no_botch", "auto_success"]


class Throw(Value):
    pool: int
    difficulty: int = USUAL_DIFFICULTY
    specialty: bool = False
    kind: RollKind = "action"
    willpower: Aid | None = None


class Reading(Value):
    outcome: Outcome
    successes: int
    hits: int
    ones: int


def tens(throw: Throw, house_rules: HouseRules) -> Literal["plain", "double", "reroll"]:
    return house_rules.specialty if throw.specialty else "plain"


def judge(hits: int, ones: int, throw: Throw, house_rules: HouseRules) -> tuple[Outcome, int]:
    """The outcome and the successes, from what the dice scored and the pool's 1s."""
    if throw.kind != "action":
        ones = 0
    botched = ones > hits if house_rules.botch == "net_negative" else ones > 0 and hits == 0
    if botched:
        return ("failure" if throw.willpower == "no_botch" else "botch"), 0
    successes = max(hits - ones, 0) + (throw.willpower == "auto_success")
    return ("success" if successes else "failure"), successes


def cast(throw: Throw, house_rules: HouseRules, dice: Dice, legendary: bool = False) -> Reading:
    faces = latest = dice.throw(throw.pool, 10)
    # Counted now, because a 1 on an added die removes nothing.
    ones = faces.count(1)
    while tens(throw, house_rules) == "reroll" and 10 in latest:
        latest = dice.throw(latest.count(10), 10)
        faces = faces + latest
    hits = sum(face >= throw.difficulty for face in faces)
    if tens(throw, house_rules) == "double":
        hits += faces.count(10)
    if legendary:
        hits += sum(face >= LEGENDARY_FROM for face in faces)
    outcome, successes = judge(hits, ones, throw, house_rules)
    counted = ones if throw.kind == "action" else 0
    return Reading(outcome=outcome, successes=successes, hits=hits, ones=counted)
