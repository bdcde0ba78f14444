"""What each line gets at creation, and what a further dot costs in freebie points."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.values import Item, Value
from rules.wod.names import AWAKENED, LINES, GameLine

Count = Annotated[int, Field(ge=0, le=999)]


def _three(counts: list[int]) -> list[int]:
    if len(counts) != 3:
        raise BadInput("invalid", _("Give three numbers, as in 7/5/3."))
    return sorted(counts, reverse=True)


Priorities = Annotated[list[Count], Field(max_length=10), AfterValidator(_three)]


class Budget(Item):
    """A line's free dots."""

    id: GameLine
    attribute_groups: Priorities = Field(default=[7, 5, 3], description="Above 1 in each.")
    ability_groups: Priorities = [13, 9, 5]
    backgrounds: Count = 5
    powers: Count = Field(default=3, description="For a changeling, Arts.")
    realms: Count = 0
    virtues: Count = Field(default=0, description="Above 1 in each.")
    willpower: Count = Field(default=5, description="0 for as much as Courage.")
    freebies: Count = 15


class FreebiePrices(Value):
    attribute: Count = 5
    ability: Count = 2
    background: Count = 1
    willpower: Count = 1
    power: Count = 7
    art: Count = 5
    realm: Count = 2
    virtue: Count = 2
    humanity: Count = 2
    arete: Count = 4


def usual_budget(line: GameLine) -> Budget:
    budget = Budget(id=line)
    if line in ("vampire", "mortal"):
        budget = budget.but(virtues=7, willpower=0)
    if line == "changeling":
        return budget.but(realms=5)
    if line in AWAKENED:
        return budget.but(backgrounds=7, powers=6)
    if line in ("vampire", "werewolf"):
        return budget
    powers = 0 if line in ("mortal", "other") else 5
    return budget.but(
        attribute_groups=[6, 4, 3], ability_groups=[11, 7, 4], powers=powers, freebies=21
    )


def _one_for_each_line(budgets: list[Budget]) -> list[Budget]:
    given = {budget.id: budget for budget in budgets}
    return [given.get(line) or usual_budget(line) for line in LINES]


Budgets = Annotated[list[Budget], Field(max_length=len(LINES)), AfterValidator(_one_for_each_line)]
