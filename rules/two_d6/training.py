"""Where a new character's skills come from: the dice or a profession, and then vices."""

from pydantic import Field

from rules.actions import Right, action
from rules.dice import Dice
from rules.refusals import Forbidden, Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result, Roll
from rules.two_d6.creation import already_thrown
from rules.two_d6.draft import Slot, Spread
from rules.two_d6.house_rules import Table
from rules.two_d6.lore import look_up
from rules.two_d6.names import SKILLS, Words
from rules.two_d6.sheet import Belonging, Sheet, draft_of, in_the_making
from rules.two_d6.skills import refuse_namesake
from rules.two_d6.throws import sums
from rules.two_d6.vices import fitting, room_for_a_vice, taken_from
from rules.values import Id, Line, Value, added, find, refuse_stale, replaced

SKILLS_BY_VICE = [2, 2, 3, 3, 3, 3, 4, 4]
_GIFTS = {
    6: ("artifacts", Words(en="A small artifact", ru="Небольшой артефакт")),
    8: ("patrons", Words(en="A patron", ru="Покровитель")),
}


class Calling(Value):
    profession: Id = Field(description="From the campaign's table.")


class Naming(Value):
    slot: Id
    name: Line
    base: Line | None = None


class ProfessionTaken(Result):
    profession: str
    skills: list[str]


class SkillsGained(Result):
    skills: int


class ViceDrawn(SkillsGained):
    vice: str
    number: int = Field(description="Which of the character's vices it is, from 1.")
    passed_over: str | None = Field(description="A first draw that repeated or contradicted.")


class SkillsThrown(Result):
    throws: list[int]


class SkillNamed(Result):
    name: str


def way_is_open(sheet: Sheet, table: Table) -> None:
    """A profession can be changed until any die is thrown for the skills."""
    skills = draft_of(sheet).skills
    if skills.throws or not all(slot.basic for slot in skills.slots):
        raise already_thrown()


def way_is_chosen(sheet: Sheet, table: Table) -> None:
    if not draft_of(sheet).way:
        raise Refusal("unfinished", _("Take a profession, or throw for the number of skills."))


def unrelated_unthrown(sheet: Sheet, table: Table) -> None:
    draft = draft_of(sheet)
    if draft.way != "profession":
        raise Refusal("no_profession", _("Only a profession comes with unrelated skills."))
    if draft.unrelated:
        raise already_thrown()


def values_unthrown(sheet: Sheet, table: Table) -> None:
    if not draft_of(sheet).skills.unthrown:
        raise already_thrown()


def a_vice_fits(sheet: Sheet, table: Table) -> None:
    if not fitting(sheet, table.lore):
        message = _("The campaign's table has no vice left that fits. Ask the GM to add some.")
        raise Refusal("no_vice_to_draw", message)


@action(Right.EDIT, needs=[way_is_open], changes="build")
def take_profession(
    sheet: Sheet, asked: Calling, table: Table, dice: Dice
) -> tuple[Sheet, ProfessionTaken]:
    """Take a profession's basic skills."""
    profession = look_up(table.lore.professions, asked.profession, "profession")
    names = (skill.to(table.language) for skill in profession.skills)
    skills = list({SKILLS.key(name): name for name in names}.values())
    slots = [Slot(name=name, basic=True) for name in skills]
    draft = draft_of(sheet).but(way="profession", skills=Spread(slots=slots))
    name = profession.name.to(table.language)
    return sheet.but(profession=name, draft=draft), ProfessionTaken(profession=name, skills=skills)


@action(Right.EDIT, needs=[way_is_open], creation=True, changes="build")
def throw_skill_count(
    sheet: Sheet, asked: Roll, table: Table, dice: Dice
) -> tuple[Sheet, SkillsGained]:
    """Instead of a profession, throw 2d6 for the number of skills."""
    [count] = sums(dice, 1)
    draft = draft_of(sheet).but(way="dice", skills=Spread().widened(count))
    return sheet.but(profession="", draft=draft), SkillsGained(skills=count)


@action(Right.EDIT, needs=[unrelated_unthrown], creation=True, changes="build")
def throw_unrelated(
    sheet: Sheet, asked: Roll, table: Table, dice: Dice
) -> tuple[Sheet, SkillsGained]:
    """Throw 1d3 for skills outside the profession."""
    [count] = dice.throw(1, 3)
    draft = draft_of(sheet)
    draft = draft.but(unrelated=count, skills=draft.skills.widened(count))
    return sheet.but(draft=draft), SkillsGained(skills=count)


@action(
    Right.EDIT, needs=[way_is_chosen, room_for_a_vice, a_vice_fits], creation=True, changes="build"
)
def draw_vice(sheet: Sheet, asked: Roll, table: Table, dice: Dice) -> tuple[Sheet, ViceDrawn]:
    """Draw a vice, for more skills. It cannot be refused, and only the GM may give the faces.

    One die picks a row of the table. If that repeats or contradicts a vice already held, a second
    picks among the rows that fit.
    """
    if asked.faces is not None and not table.gm:
        raise Forbidden("gm_only", _("A vice is drawn by the server or the GM."), field="faces")
    rows, fit = table.lore.vices, fitting(sheet, table.lore)
    drawn, passed_over = rows[dice.throw(1, len(rows))[0] - 1], None
    if drawn not in fit:
        passed_over = drawn.name.to(table.language)
        drawn = fit[dice.throw(1, len(fit))[0] - 1]
    vice, number = taken_from(drawn, table.language), len(sheet.vices) + 1
    skills = SKILLS_BY_VICE[number - 1]
    draft = draft_of(sheet)
    draft = draft.but(skills=draft.skills.widened(skills))
    sheet = sheet.but(vices=[*sheet.vices, vice], draft=draft)
    if number in _GIFTS:
        where, gift = _GIFTS[number]
        held = added(getattr(sheet, where), Belonging(name=gift.to(table.language)))
        sheet = sheet.but(**{where: held})
    return sheet, ViceDrawn(vice=vice.name, number=number, skills=skills, passed_over=passed_over)


@action(Right.EDIT, needs=[way_is_chosen, values_unthrown], creation=True, changes="build")
def throw_skills(sheet: Sheet, asked: Roll, table: Table, dice: Dice) -> tuple[Sheet, SkillsThrown]:
    """Throw 2d6 for each skill that has had no throw yet."""
    draft = draft_of(sheet)
    throws = sums(dice, draft.skills.unthrown)
    skills = draft.skills.but(throws=[*draft.skills.throws, *throws])
    return sheet.but(draft=draft.but(skills=skills)), SkillsThrown(throws=throws)


@action(Right.EDIT, needs=[in_the_making], quiet=True, changes="build")
def name_skill(sheet: Sheet, asked: Naming, table: Table, dice: Dice) -> tuple[Sheet, SkillNamed]:
    """Say which skill a slot of the draft is."""
    draft = draft_of(sheet)
    slots = draft.skills.slots
    slot = find(slots, asked.slot, "slot")
    if slot.basic:
        raise Refusal("basic_skill", _("A profession's basic skills keep their names."))
    refuse_stale(asked.base, slot.name)
    refuse_namesake(asked.name, (other.name for other in slots if other is not slot))
    skills = draft.skills.but(slots=replaced(slots, slot.but(name=asked.name)))
    return sheet.but(draft=draft.but(skills=skills)), SkillNamed(name=asked.name)
