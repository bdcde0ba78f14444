"""Charts for the odds explorer."""

from fractions import Fraction

from rules.two_d6 import checks, contests
from rules.two_d6.house_rules import HouseRules
from rules.two_d6.sheet import Level
from rules.two_d6.sides import Side
from rules.two_d6.stats import AVERAGE, Bonus, Rating
from rules.values import Value

Chart = dict[int, dict[str, Fraction]]


class Ability(Value):
    value: Rating = AVERAGE
    modifier: Bonus = 0

    def near(self, below: int, above: int) -> range:
        """The numbers to set against it, around those where the odds change."""
        first = max(self.value + self.modifier - below, 0)
        return range(first, first + below + above + 1)


class Rivalry(Ability):
    level: Level = 1
    opponent_level: Level = 1


def by_difficulty(asked: Ability, house_rules: HouseRules) -> Chart:
    rolled = house_rules.difficulty == "rolled"
    return {
        value: checks.odds_of(
            asked.value + asked.modifier, checks.Difficulty.of(value, house_rules)
        )
        for value in (asked.near(7, 9) if rolled else asked.near(0, 12))
    }


def by_opponent(asked: Rivalry, house_rules: HouseRules) -> Chart:
    own = Side(value=asked.value + asked.modifier, level=asked.level)
    return {
        value: contests.odds_of(
            contests.Match(character=own, opponent=Side(value=value, level=asked.opponent_level))
        )
        for value in asked.near(7, 7)
    }
