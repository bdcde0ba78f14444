"""Skills after creation. The owner adds and raises them, and the log shows each change."""

from collections.abc import Iterable

from pydantic import Field

from rules.actions import Right, action
from rules.dice import Dice
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.two_d6.house_rules import Table
from rules.two_d6.names import SKILLS
from rules.two_d6.sheet import Sheet, Skill, Vice, finished
from rules.two_d6.sides import no_such_skill
from rules.two_d6.stats import MOST, Bonus, Rating
from rules.values import Line, Name, Value, added, refuse_stale, removed, replaced


class NewSkill(Value):
    name: Name
    value: Rating = 2


class WhichSkill(Value):
    skill: Name = Field(description="Its id or its name.")


class SkillStep(WhichSkill):
    by: Bonus = 1


class SkillEdit(WhichSkill):
    name: Name | None = None
    value: Rating | None = None
    base: Line | None = None


class SkillResult(Result):
    skill: Skill
    was: Skill | None = None


def refuse_namesake(name: str, others: Iterable[str]) -> None:
    if name and SKILLS.key(name) in map(SKILLS.key, others):
        raise Refusal("skill_exists", _("The character already has this skill."), field="name")


def skill_of(sheet: Sheet, name: str) -> Skill:
    if skill := sheet.skill_called(name):
        return skill
    raise no_such_skill()


@action(Right.EDIT, needs=[finished], changes="build")
def add_skill(sheet: Sheet, asked: NewSkill, table: Table, dice: Dice) -> tuple[Sheet, SkillResult]:
    """Learn a skill."""
    refuse_namesake(asked.name, (skill.name for skill in sheet.skills))
    skill = Skill(name=asked.name, value=asked.value)
    return sheet.but(skills=added(sheet.skills, skill)), SkillResult(skill=skill)


@action(Right.EDIT, needs=[finished], changes="build")
def raise_skill(
    sheet: Sheet, asked: SkillStep, table: Table, dice: Dice
) -> tuple[Sheet, SkillResult]:
    """Raise a skill by a step, or lower it by a negative one."""
    old = skill_of(sheet, asked.skill)
    if not 0 <= old.value + asked.by <= MOST:
        raise Refusal("out_of_range", _("A skill goes from 0 to %(most)s."), most=MOST)
    new = old.but(value=old.value + asked.by)
    return sheet.but(skills=replaced(sheet.skills, new)), SkillResult(skill=new, was=old)


@action(Right.EDIT, needs=[finished], changes="build")
def edit_skill(
    sheet: Sheet, asked: SkillEdit, table: Table, dice: Dice
) -> tuple[Sheet, SkillResult]:
    """Rename a skill, or set its value."""
    old = skill_of(sheet, asked.skill)
    refuse_stale(asked.base, old.name)
    new = old.but(**asked.given("skill", "base"))
    if new.name != old.name:
        refuse_namesake(new.name, (skill.name for skill in removed(sheet.skills, old)))
    vices = [_renamed_in(vice, old.name, new.name) for vice in sheet.vices]
    sheet = sheet.but(skills=replaced(sheet.skills, new), vices=vices)
    return sheet, SkillResult(skill=new, was=old)


@action(Right.EDIT, needs=[finished], changes="build")
def remove_skill(
    sheet: Sheet, asked: WhichSkill, table: Table, dice: Dice
) -> tuple[Sheet, SkillResult]:
    """Remove a skill."""
    skill = skill_of(sheet, asked.skill)
    return sheet.but(skills=removed(sheet.skills, skill)), SkillResult(skill=skill)


def _renamed_in(vice: Vice, old: str, new: str) -> Vice:
    """A new name does not shake off the GM's penalty."""
    penalties = [
        penalty.but(skill=new) if penalty.skill and penalty.weighs_on(None, old) else penalty
        for penalty in vice.penalties
    ]
    return vice.but(penalties=penalties)
