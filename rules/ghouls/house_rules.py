"""The switches that a campaign can set where the source is silent or unclear."""

from typing import Literal

from pydantic import Field

from rules import table
from rules.values import Nothing, Value


class HouseRules(Value):
    negative_qualities: Literal["once", "each"] = Field(
        default="once", description="Hindering Qualities take one die in all, or one each."
    )
    empty_pool: Literal["lowest_of_two", "one_die"] = Field(
        default="lowest_of_two", description="What is thrown at zero dice or fewer."
    )


Table = table.Table[HouseRules, Nothing, table.Scene]
