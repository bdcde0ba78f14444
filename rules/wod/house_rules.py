"""The switches that a campaign can set where the source is silent or unclear."""

from typing import Literal

from pydantic import Field

from rules import table
from rules.values import Value
from rules.wod.lore import Lore
from rules.wod.scene import Scene
from rules.wod.sheet import Sheet


class HouseRules(Value):
    botch: Literal["net_negative", "no_successes"] = Field(
        default="net_negative", description="More 1s than successes, or a 1 and no success at all."
    )
    specialty: Literal["double", "reroll"] = Field(
        default="double", description="With a specialty a 10 counts twice, or adds a die."
    )
    game_day_spending: Literal["rolls_only", "none"] = Field(
        default="rolls_only", description="A game day bans Willpower in rolls, or every spend."
    )


Table = table.Table[HouseRules, Lore, Scene]
Party = table.Party[Lore, Scene, Sheet]
