"""What a system supplies to the rest of the app."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, cast, get_args, get_type_hints

from rules.actions import Action, AnyTable
from rules.books import Books
from rules.builds import Build, whole_sheet
from rules.dice import Dice
from rules.foreign import ForeignFormat
from rules.results import Initiative, Result, Tracks
from rules.samples import Sample
from rules.table import Scene
from rules.typed import Typed, TypedRoll, saved_only
from rules.upgrades import Convert, Fields, Kind, Upgrade
from rules.values import Nothing, Value


def _parameter(function: Callable[..., Any]) -> type[Value]:
    return cast(type[Value], next(iter(get_type_hints(function).values())))


@dataclass(frozen=True)
class Gauge:
    """A number that a recap follows through the evening."""

    value: int
    most: int


@dataclass(frozen=True)
class Explorer:
    """A chart of odds: `(asked, house_rules) -> {a pool or a difficulty: {outcome: chance}}`.

    Every field of `asked` has a default.
    """

    chart: Callable[[Any, Any], Mapping[int, Mapping[str, Fraction]]]

    @property
    def name(self) -> str:
        return self.chart.__name__

    @property
    def input(self) -> type[Value]:
        return _parameter(self.chart)


def _plain_scene(opening: Nothing) -> Scene:
    return Scene()


@dataclass(frozen=True, kw_only=True)
class System:
    key: str
    title: str
    summary: str
    sheet: type[Value]
    house_rules: type[Value]
    actions: Sequence[Action]
    sample: Sample
    # (start, table) -> sheet: the first answers of creation by the rules.
    create: Callable[[Any, AnyTable], Value]
    # (a few numbers) -> sheet, for a non-player character. Every field has a default.
    improvise: Callable[[Any], Value]
    # (sheet, table) -> what the GM's card shows.
    tracks: Callable[[Any, AnyTable], Tracks]
    # (sheet) -> gauges, by keys of the system's words.
    gauges: Callable[[Any], Mapping[str, Gauge]]

    # The everyday roll; those of its fields that the GM can fill in when asking for it, all
    # optional; and those of them that the GM can keep hidden.
    check: Action
    request: type[Value]
    difficulty: Sequence[str]

    # (sheet, table) -> sheet: one that is typed in whole, under the rules that need the table.
    enter: Callable[[Any, AnyTable], Value] = lambda sheet, table: sheet
    # (sheet) -> what a player changes only with the GM's approval, where a campaign asks for that.
    build: Callable[[Any], Build] = whole_sheet
    # (sheet, the sheet as proposed, table) -> its price in experience, or None for the GM to name.
    price: Callable[[Any, Any, AnyTable], int | None] = lambda sheet, proposed, table: None
    # (sheet, table) -> what it has spent against the budget of creation. budget.html draws it.
    appraise: Callable[[Any, AnyTable], Value] | None = None
    # Other tools' files that "Import from a file" reads as its characters.
    imports: Sequence[ForeignFormat] = ()
    # (sheet, a roll's input as JSON) -> the same, with the ids of the rows that it names. A roll
    # is saved so, and a tray's field for a row has that id as its value or its `data-id`.
    by_ids: Callable[[Any, Fields], Fields] = lambda sheet, fields: fields
    # (sheet, the sheet that an undo would make of it). It refuses what no action could bring about.
    check_undo: Callable[[Any, Any], None] = lambda sheet, restored: None
    # (sheet) -> whether it is still being made, and so is nobody's opponent.
    is_draft: Callable[[Any], bool] | None = None
    # (sheet) -> whether it is out of the fight, and so takes no turns.
    is_out: Callable[[Any], bool] = lambda sheet: False
    # The field of a sheet that says what the character is. kind.html words it for the roster.
    kind_field: str = ""
    # The gauges that count a die's sides.
    die_gauges: Sequence[str] = ()

    # Campaign data. Its defaults are what a new campaign, and a lone character, gets.
    lore: type[Value] = Nothing
    # (the system's own fields of a new session, all with defaults) -> scene.
    begin: Callable[[Any], Scene] = _plain_scene
    # (sheet, table) -> an action that is taken, with no input, on coming to a running session.
    arrival: Callable[[Any, AnyTable], Action | None] = lambda sheet, table: None
    # (sheets by id, dice) -> the ids in turn order.
    initiative: Callable[[Mapping[str, Any], Dice], list[str]] | None = None
    # (sheet, dice) -> one character's throw, where each throws for a place in the turn order.
    throw_initiative: Callable[[Any, Dice], Initiative] | None = None
    # (text, table, dice) -> (result with a `total`, label), or None to read it as an expression.
    shorthand: Callable[[str, AnyTable, Dice], tuple[Result, str] | None] | None = None

    # (sheet, table) -> whatever its templates need worked out, as `view`.
    view: Callable[[Any, AnyTable], object] = lambda sheet, table: None
    # Constants for its templates, such as the names of stats.
    lists: Mapping[str, Any] = field(default_factory=dict)
    explorers: Sequence[Explorer] = ()
    # The id in reference.html of the rule behind each action's name and each refusal's code.
    topics: Mapping[str, str] = field(default_factory=dict)
    # upgrades[0] turns what was stored in format 1 into format 2, and so on. A bare function
    # upgrades a whole sheet, and nothing else.
    upgrades: Sequence[Upgrade | Convert] = ()
    # (typed text, sheet, table) -> the roll that it names; or a free roll's text to throw in its
    # place; or None if it names nothing.
    by_name: Callable[[Typed, Any, AnyTable], TypedRoll | str | None] = saved_only
    # What a player can do from a chat, beside rolling.
    books: Books = field(default_factory=Books)

    @property
    def format(self) -> int:
        return len(self.upgrades) + 1

    @cached_property
    def default_lore(self) -> Value:
        return self.lore()

    @property
    def has_lore(self) -> bool:
        return self.lore is not Nothing

    # A template calls whatever can be called, so it cannot test these fields itself.
    @property
    def has_initiative(self) -> bool:
        return self.initiative is not None

    @property
    def throws_initiative(self) -> bool:
        return self.throw_initiative is not None

    @property
    def has_shorthand(self) -> bool:
        return self.shorthand is not None

    @cached_property
    def start(self) -> type[Value]:
        return _parameter(self.create)

    @cached_property
    def npc(self) -> type[Value]:
        return _parameter(self.improvise)

    @cached_property
    def opening(self) -> type[Value]:
        return _parameter(self.begin)

    @cached_property
    def session_kinds(self) -> tuple[str, ...]:
        """The values of its openings' `kind`, if they have one. Each is a key of its words."""
        kind = self.opening.model_fields.get("kind")
        return get_args(kind.annotation) if kind else ()

    @cached_property
    def scene(self) -> type[Scene]:
        return cast(type[Scene], get_type_hints(self.begin)["return"])

    @cached_property
    def card(self) -> type[Tracks]:
        return cast(type[Tracks], get_type_hints(self.tracks)["return"])

    @cached_property
    def appraisal(self) -> type[Value] | None:
        return get_type_hints(self.appraise)["return"] if self.appraise else None

    @cached_property
    def results(self) -> dict[str, type[Result]]:
        """The type of each of its events' results, by the event's action."""
        results = {self.key_of(action): action.result for action in self.actions}
        if self.shorthand:
            [pair, _none] = get_args(get_type_hints(self.shorthand)["return"])
            results[f"{self.key}.shorthand"] = get_args(pair)[0]
        return results

    def key_of(self, action: Action) -> str:
        return f"{self.key}.{action.name}"

    def upgraded(self, kind: Kind, fields: Fields, format: int, *, whole: bool = True) -> Fields:
        """Stored JSON of this format, in today's. It is not validated."""
        for step in self.upgrades[format - 1 :]:
            if isinstance(step, Upgrade):
                fields = getattr(step, kind)(deepcopy(fields))
            elif kind == "sheet":
                # A bare function expects a whole sheet, and may fail on a part in any way.
                with nullcontext() if whole else suppress(Exception):
                    fields = step(deepcopy(fields))
        return fields

    def upgraded_result(self, action: str, result: Fields, format: int) -> Fields:
        name = action.removeprefix(f"{self.key}.")
        for step in self.upgrades[format - 1 :]:
            if isinstance(step, Upgrade) and name in step.results:
                result = step.results[name](deepcopy(result))
        return result
