"""Sections of rows that a player adds, such as Paths or Rituals."""

from rules.actions import Right, action
from rules.dice import Dice
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.values import Id, Line, Value, find, refuse_stale, removed, replaced
from rules.wod import names, stock
from rules.wod.house_rules import Table
from rules.wod.rows import OwnSection
from rules.wod.sheet import MAX_SECTIONS, Sheet
from rules.wod.traits import NewRow


class NewSection(NewRow):
    pass


class WhichSection(Value):
    section: Id


class SectionEdit(WhichSection):
    name: Line
    base: Line | None = None


class SectionResult(Result):
    id: Id
    name: Line


def _key(section: OwnSection) -> str:
    return stock.SECTIONS.key(section.name or stock.SECTIONS.names[section.id][0])


def _refuse_namesake(new: OwnSection, others: list[OwnSection]) -> None:
    if any(_key(other) == _key(new) or other.id == new.id for other in others):
        message = _("The sheet already has this section.")
        raise Refusal("row_exists", message, field="name" if new.name else "usual")


def _told(section: OwnSection) -> SectionResult:
    return SectionResult(id=section.id, name=section.name)


@action(Right.EDIT, changes="state")
def add_section(
    sheet: Sheet, asked: NewSection, table: Table, dice: Dice
) -> tuple[Sheet, SectionResult]:
    """Add a section of rows. `usual` is `paths`, `rituals`, `rites` or `rotes`."""
    section = OwnSection(id=asked.id_among(list(names.OWN_SECTIONS)), name=asked.name)
    _refuse_namesake(section, sheet.sections)
    if len(sheet.sections) == MAX_SECTIONS:
        raise Refusal("list_full", _("A list holds at most %(limit)s items."), limit=MAX_SECTIONS)
    return sheet.but(sections=[*sheet.sections, section]), _told(section)


@action(Right.EDIT, quiet=True, changes="build")
def rename_section(
    sheet: Sheet, asked: SectionEdit, table: Table, dice: Dice
) -> tuple[Sheet, SectionResult]:
    """Rename a section that was added."""
    old = find(sheet.sections, asked.section, "section")
    refuse_stale(asked.base, old.name)
    new = old.but(name=asked.name)
    _refuse_namesake(new, removed(sheet.sections, old))
    return sheet.but(sections=replaced(sheet.sections, new)), _told(new)


@action(Right.EDIT, changes="build")
def remove_section(
    sheet: Sheet, asked: WhichSection, table: Table, dice: Dice
) -> tuple[Sheet, SectionResult]:
    """Remove a section that was added, with its rows."""
    section = find(sheet.sections, asked.section, "section")
    return sheet.but(sections=removed(sheet.sections, section)), _told(section)
