"""What a system supplies to the rest of the app, and what its rules are told about the table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import Any, Generic, Literal, Self, TypeVar, cast, get_args, get_type_hints

from pydantic import Field

from rules.dice import Dice
from rules.samples import Sample
from rules.values import Line, Value

HouseRulesT = TypeVar("HouseRulesT", bound=Value)


@dataclass(frozen=True)
class Table(Generic[HouseRulesT]):
    """The circumstances of an action. The owner of a character who plays alone is its GM."""

    gm: bool
    house_rules: HouseRulesT


class Roll(Value):
    """The input of any action that throws dice."""

    label: Line = ""
    visibility: Literal["table"] = "table"
    faces: list[int] | None = Field(
        default=None, max_length=500, description="Dice thrown by hand, in the rule's order."
    )


class Result(Value):
    """What an action came to, as data, so that each reader gets it in their own language."""

    def without_sheet(self) -> Self:
        """The part of a public roll that is shown to someone who may not read the sheet."""
        return self


class Tracks(Value):
    """What the GM watches on a character's card."""

    alert: Literal["calm", "danger", "alarm"]


@dataclass(frozen=True)
class Forecast:
    """Exact chances: of each outcome, and of side effects. `plan` is what would be thrown."""

    odds: dict[str, Fraction]
    risks: dict[str, Fraction] = field(default_factory=dict)
    plan: Value | None = None


class Right(Enum):
    """Who may take an action. The GM may take any."""

    PLAY = auto()  # the owner, once the sheet is approved
    EDIT = auto()  # the owner, approved or not
    CORRECT = auto()  # the owner, only until it is approved
    GM = auto()


Rule = Callable[[Any, Any, Table[Any], Dice], tuple[Value, Result]]
Need = Callable[[Any, Table[Any]], None]
Odds = Callable[[Any, Any, Table[Any]], Forecast]


@dataclass(frozen=True)
class Action:
    """A rule, with who may use it and when. Its routes and its API entry derive from this."""

    rule: Rule
    input: type[Value]
    result: type[Result]
    right: Right
    needs: Sequence[Need]
    odds: Odds | None

    @property
    def name(self) -> str:
        return self.rule.__name__

    @property
    def throws(self) -> bool:
        return issubclass(self.input, Roll)

    def require(self, sheet: Value, table: Table[Any]) -> None:
        """Raise the refusal that holds whatever the input is. Pages disable buttons by it."""
        for need in self.needs:
            need(sheet, table)

    def __call__(
        self, sheet: Value, asked: Value, table: Table[Any], dice: Dice
    ) -> tuple[Value, Result]:
        self.require(sheet, table)
        return self.rule(sheet, asked, table, dice)


def action(
    right: Right = Right.PLAY, *, needs: Sequence[Need] = (), odds: Odds | None = None
) -> Callable[[Rule], Action]:
    """Declare a rule `(sheet, asked, table, dice) -> (sheet, result)` as an action."""

    def declare(rule: Rule) -> Action:
        types = get_type_hints(rule)
        return Action(rule, types["asked"], get_args(types["return"])[1], right, needs, odds)

    return declare


@dataclass(frozen=True)
class System:
    key: str
    title: str
    summary: str
    sheet: type[Value]
    start: type[Value]
    create: Callable[[Any], Value]
    house_rules: type[Value]
    tracks: Callable[[Any], Tracks]
    actions: Sequence[Action]
    sample: Sample
    # upgrades[0] turns a sheet stored in format 1 into format 2, and so on.
    upgrades: Sequence[Callable[[dict[str, Any]], dict[str, Any]]] = ()

    @property
    def format(self) -> int:
        return len(self.upgrades) + 1

    @property
    def card(self) -> type[Tracks]:
        return cast(type[Tracks], get_type_hints(self.tracks)["return"])

    def key_of(self, action: Action) -> str:
        return f"{self.key}.{action.name}"
