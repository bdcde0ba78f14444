"""The switches that a campaign can set where the source is silent or unclear."""

from typing import Literal

from pydantic import Field

from rules import table
from rules.two_d6.lore import Lore
from rules.values import Value


class HouseRules(Value):
    difficulty: Literal["rolled", "static"] = Field(
        default="rolled", description="The GM adds 2d6 to it; or does not, and a tie fails."
    )
    speed: Literal["average", "sum"] = Field(
        default="average", description="How Strength and Agility make Speed."
    )


Table = table.Table[HouseRules, Lore, table.Scene]
