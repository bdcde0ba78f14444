"""Charts for the odds explorer."""

from fractions import Fraction

from rules.values import Nothing, Value
from rules.wod.house_rules import HouseRules
from rules.wod.modules import starting_points
from rules.wod.odds import chances
from rules.wod.rolls import Size
from rules.wod.throws import HARDEST, USUAL_DIFFICULTY, Aid, Difficulty, RollKind, Throw

Chart = dict[int, dict[str, Fraction]]


class Manner(Value):
    specialty: bool = False
    kind: RollKind = "action"
    willpower: Aid | None = None


class AtDifficulty(Manner):
    difficulty: Difficulty = USUAL_DIFFICULTY


class OfPool(Manner):
    pool: Size = 5


def by_pool(asked: AtDifficulty, house_rules: HouseRules) -> Chart:
    throws = [Throw(pool=pool, **dict(asked)) for pool in range(1, 16)]
    return {throw.pool: chances(throw, house_rules).outcomes for throw in throws}


def by_difficulty(asked: OfPool, house_rules: HouseRules) -> Chart:
    throws = [Throw(difficulty=number, **dict(asked)) for number in range(2, HARDEST + 1)]
    return {throw.difficulty: chances(throw, house_rules).outcomes for throw in throws}


def starting_willpower(asked: Nothing, house_rules: HouseRules) -> Chart:
    chart = {}
    for rating in range(1, 11):
        full = Fraction(sum(starting_points(rating, face) == rating for face in range(1, 11)), 10)
        chart[rating] = {"starts_full": full, "starts_short": 1 - full}
    return chart
