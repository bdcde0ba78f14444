"""Charts for the odds explorer."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.ghouls import checks, hunger
from rules.ghouls.house_rules import HouseRules
from rules.ghouls.sheet import FED, HungerDie, Sheet
from rules.values import Nothing, Value


class Fast(Value):
    hunger_die: HungerDie = FED
    checks: Annotated[int, Field(ge=1, le=50)] = 20


def by_pool(asked: Nothing, house_rules: HouseRules) -> dict[int, dict[str, Fraction]]:
    """The chance of each outcome of a check, for pools of 0 to 8 dice."""
    return {size: checks.odds_of(checks.throw_of(size, house_rules)) for size in range(9)}


def frenzy_within(asked: Fast, house_rules: HouseRules) -> dict[int, dict[str, Fraction]]:
    """The chance of a frenzy within each number of Hunger checks, with no feeding."""
    calm: dict[int, Fraction] = {asked.hunger_die: Fraction(1)}
    chart = {}
    for count in range(1, asked.checks + 1):
        before, calm = calm, {}
        for die, chance in before.items():
            sheet = Sheet.model_validate({"hunger_die": die})
            for face in range(1, die + 1):
                if not (check := hunger.judge(sheet, face)).frenzy:
                    calm[check.die_after] = calm.get(check.die_after, 0) + chance / die
        holds = sum(calm.values(), Fraction(0))
        chart[count] = {"frenzy": 1 - holds, "no_frenzy": holds}
    return chart
