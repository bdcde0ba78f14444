"""A module: the Willpower that each character starts it with, and its phases."""

from typing import Literal, Self

from pydantic import Field

from rules.actions import Action, action, table_action
from rules.dice import Dice
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result, Roll, Sight
from rules.values import Line, Value, refuse_stale
from rules.wod.house_rules import Party, Table
from rules.wod.scene import Phase
from rules.wod.sheet import Sheet, Tally
from rules.wod.spending import awaits_throw, has_thrown, setting_of, tally_of, with_points

# A character can leave a module, play others and come back, so more than one tally is kept.
TALLIES_KEPT = 50


class StartingThrow(Roll):
    visibility: Literal["table", "private"] = Field(
        default="table", description="Never blind: the points go on the sheet."
    )


class Started(Result):
    points: int | None = Field(description="Null, like the rest, if the sheet is closed to you.")
    bonus: int | None
    rating: int | None

    def seen(self, sight: Sight) -> Self:
        return self if sight.sheet else self.but(points=None, bonus=None, rating=None)


class Explanation(Value):
    note: Line
    base: Line | None = None


class Explained(Result):
    note: str


class NextPhase(Value):
    phase: Phase


class PhaseBegun(NextPhase, Result):
    night: int


def bonus_for(rating: int) -> int:
    return 4 if rating >= 8 else 2 if rating >= 5 else 0


def starting_points(rating: int, face: int) -> int:
    return min(rating, face + bonus_for(rating))


def with_tally(sheet: Sheet, tally: Tally) -> Sheet:
    others = [other for other in sheet.modules if other.module != tally.module]
    return sheet.but(modules=[*others, tally][-TALLIES_KEPT:])


def in_a_module(subject: Sheet | Party, table: Table) -> None:
    if setting_of(table) != "module":
        raise Refusal("no_module", _("This happens only in a running module."))


def yet_to_throw(sheet: Sheet, table: Table) -> None:
    if table.alone:
        return
    in_a_module(sheet, table)
    if not awaits_throw(sheet, table):
        raise Refusal("already_started", _("Starting Willpower is thrown once per module."))


@action(needs=[yet_to_throw], deals=True, changes="state")
def start_module(
    sheet: Sheet, asked: StartingThrow, table: Table, dice: Dice
) -> tuple[Sheet, Started]:
    """Throw a d10 for starting Willpower. A module does it for you, unless it has `own_dice`."""
    [face] = dice.throw(1, 10)
    rating = sheet.willpower.rating
    points = starting_points(rating, face)
    if table.scene:
        sheet = with_tally(sheet, Tally(module=table.scene.id, note=asked.label))
    started = Started(points=points, bonus=bonus_for(rating), rating=rating)
    return with_points(sheet, points, table), started


def arrival(sheet: Sheet, table: Table) -> Action | None:
    own_dice = table.scene and table.scene.own_dice
    return start_module if awaits_throw(sheet, table) and not own_dice else None


@action(needs=[in_a_module, has_thrown], undo="any_time", changes="state")
def explain_start(
    sheet: Sheet, asked: Explanation, table: Table, dice: Dice
) -> tuple[Sheet, Explained]:
    """Note why the character starts this module with so much Willpower, or so little."""
    tally = tally_of(sheet, table)
    assert tally is not None
    refuse_stale(asked.base, tally.note)
    return with_tally(sheet, tally.but(note=asked.note)), Explained(note=asked.note)


@table_action("session", needs=[in_a_module])
def begin_phase(
    party: Party, asked: NextPhase, table: Table, dice: Dice
) -> tuple[Party, PhaseBegun]:
    """Move a module to action, or begin a night: of preparation, or of rest within the story."""
    assert party.scene is not None
    if asked.phase == party.scene.phase == "action":
        raise Refusal("same_phase", _("The action is already under way."))
    night = party.scene.night + (asked.phase != "action")
    scene = party.scene.but(phase=asked.phase, night=night)
    return Party(party.lore, scene, party.sheets), PhaseBegun(phase=asked.phase, night=night)
