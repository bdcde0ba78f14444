"""The ways to regain Willpower, and the limit on each."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules.actions import Right, action
from rules.dice import Dice
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.values import MAX_ITEMS, Id, Line, Value, replaced
from rules.wod.house_rules import Table
from rules.wod.lore import Place
from rules.wod.modules import with_tally
from rules.wod.names import HOLD_QUINTESSENCE
from rules.wod.places import find_place
from rules.wod.scene import Scene
from rules.wod.sheet import Rating, Sheet, Tally
from rules.wod.spending import has_thrown, setting_of, tally_of, with_points

Source = Literal["nature", "quintessence", "sleep", "meditation", "place"]


class Recovery(Value):
    source: Source
    place: Id | None = Field(default=None, description="One of the campaign's `lore.places`.")
    note: Line = ""

    @model_validator(mode="after")
    def _says_where(self) -> Self:
        if (self.source == "place") != (self.place is not None):
            message = _("Name a place when the source is a place, and only then.")
            raise BadInput("invalid", message, field="place")
        return self


class Recovered(Result):
    source: Source
    place: Place | None
    note: str
    points: int


class Award(Value):
    points: Rating = 1
    note: Line = ""
    long_sleep: bool = Field(default=False, description="Magic that needs a long sleep.")


class Awarded(Result):
    gained: int
    note: str
    points: int


def has_room(sheet: Sheet, table: Table) -> None:
    if sheet.willpower.points == sheet.willpower.rating:
        raise Refusal("willpower_full", _("Willpower is already full."))


def can_regain_here(sheet: Sheet, table: Table) -> None:
    if setting_of(table) not in ("module", "alone"):
        raise Refusal(
            "outside_module", _("Outside a module only the Storyteller restores Willpower.")
        )
    has_thrown(sheet, table)


def _require_open(place: Place, sheet: Sheet) -> None:
    if sheet.line not in place.lines:
        raise Refusal("other_line", _("This place gives the character nothing."))
    if place.bars_wyrm and sheet.serves_wyrm:
        raise Refusal("other_line", _("This place gives nothing to a servant of the Wyrm."))


def _time_to_rest(scene: Scene | None) -> None:
    if scene and scene.phase == "action":
        raise Refusal("mid_action", _("No time to rest until the Storyteller begins a night."))


def _burn_quintessence(sheet: Sheet) -> Sheet:
    if sheet.line not in HOLD_QUINTESSENCE:
        raise Refusal("other_line", _("This line cannot turn Quintessence into Willpower."))
    pool = sheet.pool("quintessence")
    if pool is None or not pool.points:
        raise Refusal("no_quintessence", _("No Quintessence is left."))
    return sheet.but(pools=replaced(sheet.pools, pool.but(points=pool.points - 1)))


def _count(source: Source, place: Place | None, tally: Tally, scene: Scene, gm: bool) -> Tally:
    """The tally with one more use in it, if its limit allows."""
    if source in ("nature", "quintessence"):
        if getattr(tally, source):
            raise Refusal("used_this_module", _("Already used in this module."))
        return tally.but(nature=True) if source == "nature" else tally.but(quintessence=True)
    _time_to_rest(scene)
    if tally.night < scene.night:
        tally = tally.but(night=scene.night, slept=False, stayed=None, visited=[])
    if place:
        return _visit(place, tally, scene, gm)
    if tally.slept:
        raise Refusal(
            "used_tonight", _("Sleep and meditation give one point a night between them.")
        )
    return tally.but(slept=True)


def _visit(place: Place, tally: Tally, scene: Scene, gm: bool) -> Tally:
    if place.rest_only and scene.phase != "rest":
        raise Refusal("rest_only", _("Only during a night's rest within the story."))
    if place.id in tally.visited:
        if place.per == "night":
            raise Refusal("used_tonight", _("Already used tonight."))
        # Only the GM knows whether there was another show.
        if not gm:
            raise Refusal("used_tonight", _("The Storyteller records a second show in one night."))
        return tally
    if tally.stayed and not place.stacks:
        raise Refusal("one_place_a_night", _("The night was spent in another place."))
    visited = [*tally.visited, place.id][-MAX_ITEMS:]
    return tally.but(visited=visited, stayed=tally.stayed if place.stacks else place.id)


def use_up(source: Source, place: Place | None, sheet: Sheet, table: Table) -> Sheet:
    """The sheet after what this way costs, or the reason why it is closed."""
    if place:
        _require_open(place, sheet)
    # A character with no campaign has no tally, and so no limits.
    if table.scene and (tally := tally_of(sheet, table)):
        sheet = with_tally(sheet, _count(source, place, tally, table.scene, table.gm))
    if source == "quintessence":
        sheet = _burn_quintessence(sheet)
    has_room(sheet, table)
    return sheet


@action(needs=[can_regain_here], changes="state")
def recover(sheet: Sheet, asked: Recovery, table: Table, dice: Dice) -> tuple[Sheet, Recovered]:
    """Regain a point of Willpower. The limits bind the GM too, who can award more."""
    place = find_place(table.lore, asked.place) if asked.place else None
    points = sheet.willpower.points + 1
    sheet = with_points(use_up(asked.source, place, sheet, table), points, table)
    return sheet, Recovered(source=asked.source, place=place, note=asked.note, points=points)


@action(Right.GM, needs=[has_room], changes="state")
def award(sheet: Sheet, asked: Award, table: Table, dice: Dice) -> tuple[Sheet, Awarded]:
    """Give Willpower for an event, a spell or an artifact, up to the rating."""
    if asked.long_sleep:
        _time_to_rest(table.scene)
    before = sheet.willpower.points
    points = min(before + asked.points, sheet.willpower.rating)
    awarded = Awarded(gained=points - before, note=asked.note, points=points)
    return with_points(sheet, points, table), awarded
