"""The fields at the top of a sheet. One of them, the generation, sets Blood."""

from pydantic import Field

from rules.actions import Right, action
from rules.dice import Dice
from rules.results import Result
from rules.values import Id, Line, Name, Value, added, find, new_id, refuse_stale, removed, replaced
from rules.wod import names, stock
from rules.wod.house_rules import Table
from rules.wod.rows import Fact
from rules.wod.sheet import Sheet
from rules.wod.traits import second_row


class NewFact(Value):
    name: Name
    text: Line = ""


class WhichFact(Value):
    fact: Id = Field(description="A usual field, such as `generation`, or the id of your own.")


class FactEdit(WhichFact):
    text: Line
    base: Line | None = None


class FactResult(Result):
    fact: Fact
    was: str = ""
    blood: int | None = Field(default=None, description="Blood's boxes, if this has changed them.")


def _told(old: Sheet, heading: list[Fact], fact: Fact) -> tuple[Sheet, FactResult]:
    sheet, told = old.but(heading=heading), FactResult(fact=fact, was=old.fact(fact.id))
    vitae, blood = sheet.vitae, sheet.pool("blood")
    if not (vitae and blood) or vitae == old.vitae or sheet.blood_overridden:
        return sheet, told
    sized = blood.but(boxes=vitae.blood, points=min(blood.points, vitae.blood))
    changed = None if sized == blood else vitae.blood
    return sheet.but(pools=replaced(sheet.pools, sized)), told.but(blood=changed)


@action(Right.EDIT, changes="build")
def add_fact(sheet: Sheet, asked: NewFact, table: Table, dice: Dice) -> tuple[Sheet, FactResult]:
    """Add a field to the heading. The name of a usual field means that one."""
    usual = stock.HEADING.id_of(asked.name)
    fact = Fact(id=usual or new_id(), name="" if usual else asked.name, text=asked.text)
    if usual and sheet.fact(usual):
        raise second_row("name")
    return _told(sheet, added(sheet.heading, fact), fact)


@action(Right.EDIT, quiet=True, changes="build")
def edit_fact(sheet: Sheet, asked: FactEdit, table: Table, dice: Dice) -> tuple[Sheet, FactResult]:
    """Write a field of the heading. A generation from 4 up sets Blood's boxes."""
    refuse_stale(asked.base, sheet.fact(asked.fact))
    if asked.fact in names.HEADING and all(fact.id != asked.fact for fact in sheet.heading):
        fact = Fact(id=asked.fact, text=asked.text)
        return _told(sheet, added(sheet.heading, fact), fact)
    fact = find(sheet.heading, asked.fact, "fact").but(text=asked.text)
    return _told(sheet, replaced(sheet.heading, fact), fact)


@action(Right.EDIT, changes="build")
def remove_fact(
    sheet: Sheet, asked: WhichFact, table: Table, dice: Dice
) -> tuple[Sheet, FactResult]:
    """Remove a field of the heading."""
    fact = find(sheet.heading, asked.fact, "fact")
    return _told(sheet, removed(sheet.heading, fact), fact)
