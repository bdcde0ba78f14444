"""What goes into a roll and what comes out of a rule."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, Self

from pydantic import Field

from rules.dice import MAX_DICE, Face
from rules.values import Id, Line, Value

Visibility = Literal["table", "private", "blind"]


class Roll(Value):
    """The input of any action that throws dice."""

    label: Line = ""
    visibility: Visibility = Field(
        default="table", description="Everyone, the roller and the GM, or the GM alone."
    )
    faces: list[Face] | None = Field(
        default=None, max_length=MAX_DICE, description="Dice thrown by hand, in the rule's order."
    )
    request: Id | None = Field(default=None, description="The roll request that this answers.")


@dataclass(frozen=True)
class Sight:
    """How much one viewer of a result may know."""

    sheet: bool = True  # the sheet of the character who acted
    closed: frozenset[str] = frozenset()  # every character in it whose sheet they may not read
    difficulty: bool = True  # false when the GM keeps it hidden


@dataclass(frozen=True)
class Awaited:
    """Another roll must follow. Its character is asked, and its rule gets `table.answering`."""

    character: str
    action: str


class Result(Value):
    """What an action came to, as data, so that each reader gets it in their own language."""

    def seen(self, sight: Sight) -> Self:
        """This without what the viewer may not know."""
        return self

    def others(self) -> list[str]:
        """The characters in it besides the one who acted."""
        return []

    def awaits(self) -> Awaited | None:
        return None

    def turning_points(self) -> list[str]:
        """What a recap would mention, as keys of the system's words."""
        return []

    def planned(self) -> dict[str, Any]:
        """For a shorthand: the fields that the text decides and no die does, to show beforehand."""
        return {}


@dataclass(frozen=True)
class Initiative:
    """One character's throw for a place in the turn order. Higher goes first."""

    total: int
    # It settles a tie.
    edge: int = 0


class Tracks(Value):
    """What the GM watches on a character's card."""

    alert: Literal["calm", "danger", "alarm"]


@dataclass(frozen=True)
class Forecast:
    """Exact chances: of each outcome, and of side effects. `plan` is what would be thrown.

    `odds` is None when they rest on a number that is hidden from the viewer.
    """

    odds: dict[str, Fraction] | None
    risks: dict[str, Fraction] = field(default_factory=dict)
    plan: Value | None = None
