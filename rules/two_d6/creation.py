"""Making a character by the rules: the start, the stats, assigning throws, and the finish."""

from typing import Literal

from pydantic import Field

from rules.actions import Right, action
from rules.dice import Dice
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result, Roll
from rules.two_d6.draft import Draft, Place, Slot, Spread
from rules.two_d6.house_rules import Table
from rules.two_d6.lore import look_up
from rules.two_d6.sheet import Level, Sheet, Skill, draft_at, draft_of, in_the_making
from rules.two_d6.stats import APART, ASSIGNED, AVERAGE, COMMON, Rating, Stat, Stats
from rules.two_d6.throws import sums
from rules.values import Id, Value, find


class Start(Value):
    adept: bool = Field(default=False, description="A Force adept, or one with the GM's leave.")
    race: Id | None = Field(default=None, description="From the campaign's table.")


class Extra(Value):
    """A non-player character."""

    level: Level = 1
    stats: Rating = Field(default=AVERAGE, description="Every stat that is not given.")
    strength: Rating | None = None
    reaction: Rating | None = None


class Assignment(Value):
    slot: Id = Field(description="A stat's name, or the id of a skill's slot.")
    throw: Place | None = Field(default=None, description="The highest free one, if left out.")
    clear: bool = Field(default=False, description="With no `throw`, empty the slot.")


class Rest(Value):
    part: Literal["stats", "skills"] | None = Field(default=None, description="Both, if left out.")


class Finish(Value):
    accept_cuts: bool = Field(default=False, description="Cut what is above the race's caps.")


class Restarted(Result):
    attempt: int


class StatsThrown(Result):
    throws: list[int]
    apart: dict[str, int]
    attempt: int


class Placed(Value):
    stat: Stat | None
    skill: str
    value: int | None
    cut_to: int | None = Field(description="The cap, when the value is above it.")


class Assigned(Result):
    slots: list[Placed]


class Finished(Result):
    attempt: int
    cuts: dict[str, int]


def create(start: Start, table: Table) -> Sheet:
    slots = [Slot(id=stat) for stat in (ASSIGNED if start.adept else COMMON)]
    draft = Draft(stats=Spread(slots=slots))
    if start.race is None:
        return Sheet(draft=draft)
    race = look_up(table.lore.races, start.race, "race")
    return Sheet(race=race.name.to(table.language), draft=draft.but(race=race.id, caps=race.caps))


def improvise(extra: Extra) -> Sheet:
    stats = dict.fromkeys(COMMON + APART, extra.stats) | extra.given("level", "stats")
    return Sheet(level=extra.level, stats=Stats(**stats))


@action(Right.EDIT, needs=[in_the_making], creation=True, changes="build")
def start_again(sheet: Sheet, asked: Start, table: Table, dice: Dice) -> tuple[Sheet, Restarted]:
    """Give up every throw and every vice, and begin a new attempt. The GM sees each one."""
    attempt = sheet.attempt + 1
    return create(asked, table).but(attempt=attempt), Restarted(attempt=attempt)


def already_thrown() -> Refusal:
    return Refusal("already_thrown", _("These dice have been thrown, and they stand."))


def stats_unthrown(sheet: Sheet, table: Table) -> None:
    if not draft_of(sheet).stats.unthrown:
        raise already_thrown()


@action(Right.EDIT, needs=[stats_unthrown], creation=True, changes="build")
def throw_stats(sheet: Sheet, asked: Roll, table: Table, dice: Dice) -> tuple[Sheet, StatsThrown]:
    """Throw 2d6 for each of the ten or eleven stats, then for Beauty, Luck and Experience."""
    draft = draft_of(sheet)
    thrown = sums(dice, len(draft.stats.slots) + len(APART))
    throws, apart = thrown[: -len(APART)], dict(zip(APART, thrown[-len(APART) :], strict=True))
    draft = draft.but(stats=draft.stats.but(throws=throws))
    result = StatsThrown(throws=throws, apart=apart, attempt=sheet.attempt)
    return sheet.but(stats=sheet.stats.but(**apart), draft=draft), result


@action(Right.EDIT, needs=[in_the_making], quiet=True, changes="build")
def assign(sheet: Sheet, asked: Assignment, table: Table, dice: Dice) -> tuple[Sheet, Assigned]:
    """Put a throw into a stat or a skill. If another slot holds that throw, the two swap."""
    draft = draft_of(sheet)
    if asked.slot in APART:
        message = _("Beauty, Luck and Experience keep their own throws.")
        raise Refusal("thrown_apart", message)
    part = "stats" if asked.slot in ASSIGNED else "skills"
    spread: Spread = getattr(draft, part)
    slot, throw = find(spread.slots, asked.slot, "slot"), asked.throw
    if throw is None and not asked.clear:
        if not spread.free:
            raise _none_free()
        throw = spread.free[0]
    if throw is not None and throw >= len(spread.throws):
        raise BadInput("unknown_throw", _("There is no such throw."), field="throw")
    return _moved(sheet, draft.but(**{part: spread.put(slot, throw)}), table)


def _none_free() -> Refusal:
    return Refusal("no_free_throw", _("No throw is waiting for a place."))


def has_free_throws(sheet: Sheet, table: Table) -> None:
    draft = draft_of(sheet)
    if not (draft.stats.free or draft.skills.free):
        raise _none_free()


@action(Right.EDIT, needs=[has_free_throws], changes="build")
def assign_rest(sheet: Sheet, asked: Rest, table: Table, dice: Dice) -> tuple[Sheet, Assigned]:
    """Put the free throws into the empty slots, in the order in which they were thrown."""

    def filled(spread: Spread) -> Spread:
        free = iter(sorted(spread.free))
        slots = [s.but(throw=next(free, None)) if s.throw is None else s for s in spread.slots]
        return spread.but(slots=slots)

    draft = draft_of(sheet)
    parts: list[str] = [asked.part] if asked.part else ["stats", "skills"]
    return _moved(sheet, draft.but(**{part: filled(getattr(draft, part)) for part in parts}), table)


def _moved(sheet: Sheet, draft: Draft, table: Table) -> tuple[Sheet, Assigned]:
    was, moved = draft_of(sheet), sheet.but(draft=draft)
    cuts = draft_at(moved, table).over_cap
    placed = [
        {
            "stat": slot.id if new is draft.stats else None,
            "skill": slot.name,
            "value": new.value_of(slot),
            "cut_to": cuts.get(slot.id),
        }
        for old, new in [(was.stats, draft.stats), (was.skills, draft.skills)]
        for slot in new.slots
        if slot not in old.slots
    ]
    return moved, Assigned.model_validate({"slots": placed})


def ready(sheet: Sheet, table: Table) -> None:
    draft = draft_of(sheet)
    for done, what_is_left in [
        (not draft.stats.unthrown, _("Throw the stats.")),
        (draft.stats.complete, _("Give every stat a value.")),
        (draft.way, _("Take a profession, or throw for the number of skills.")),
        (all(slot.name for slot in draft.skills.slots), _("Give every skill a name.")),
        (not draft.skills.unthrown, _("Throw the skills' values.")),
        (draft.skills.complete, _("Give every skill a value.")),
    ]:
        if not done:
            raise Refusal("unfinished", what_is_left)


@action(Right.EDIT, needs=[ready], undo="at_once", finishes=True, changes="build")
def finish(sheet: Sheet, asked: Finish, table: Table, dice: Dice) -> tuple[Sheet, Finished]:
    """Turn the draft into a character. Values above the race's caps need `accept_cuts`."""
    draft = draft_at(sheet, table)
    cuts = draft.over_cap
    if cuts and not asked.accept_cuts:
        message = _("A value above the race's cap will be cut to it. Move it, or accept the cut.")
        raise Refusal("over_cap", message, extra={"cuts": cuts})
    values = {slot.id: draft.stats.value_of(slot) for slot in draft.stats.slots} | cuts
    skills = [
        Skill(id=slot.id, name=slot.name, value=draft.skills.value_of(slot) or 0)
        for slot in draft.skills.slots
    ]
    made = sheet.but(stats=sheet.stats.but(**values), skills=skills, draft=None)
    return made, Finished(attempt=sheet.attempt, cuts=cuts)
