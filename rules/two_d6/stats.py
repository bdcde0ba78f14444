"""The stats, and the ranges of the game's numbers."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.values import Value

MOST = 999
AVERAGE = 7
USUAL_CAP = 12

Rating = Annotated[int, Field(ge=0, le=MOST)]
Bonus = Annotated[int, Field(ge=-MOST, le=MOST)]
Cap = Annotated[int, Field(ge=1, le=MOST)]

Common = Literal[
    "strength",
    "agility",
    "reaction",
    "senses",
    "endurance",
    "vitality",
    "empathy",
    "learning",
    "charisma",
    "will",
]
Apart = Literal["beauty", "luck", "experience"]
Stat = Literal[Common, "midichlorians", Apart]

COMMON: list[str] = list(get_args(Common))
APART: list[str] = list(get_args(Apart))
ASSIGNED = [*COMMON, "midichlorians"]


class Stats(Value):
    strength: Rating = AVERAGE
    agility: Rating = AVERAGE
    reaction: Rating = AVERAGE
    senses: Rating = AVERAGE
    endurance: Rating = AVERAGE
    vitality: Rating = AVERAGE
    empathy: Rating = AVERAGE
    learning: Rating = AVERAGE
    charisma: Rating = AVERAGE
    will: Rating = AVERAGE
    midichlorians: Rating | None = Field(default=None, description="Null without the Force.")
    beauty: Rating = AVERAGE
    luck: Rating = AVERAGE
    experience: Rating = AVERAGE


class Caps(Value):
    """The most that creation gives a race in each stat that the player assigns."""

    strength: Cap = USUAL_CAP
    agility: Cap = USUAL_CAP
    reaction: Cap = USUAL_CAP
    senses: Cap = USUAL_CAP
    endurance: Cap = USUAL_CAP
    vitality: Cap = USUAL_CAP
    empathy: Cap = USUAL_CAP
    learning: Cap = USUAL_CAP
    charisma: Cap = USUAL_CAP
    will: Cap = USUAL_CAP
    midichlorians: Cap = USUAL_CAP

    @property
    def unusual(self) -> list[tuple[str, int]]:
        return [(stat, cap) for stat, cap in self if cap != USUAL_CAP]
