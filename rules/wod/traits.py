"""Setting dots and specialties, and adding and removing rows."""

from collections import Counter
from itertools import starmap

from pydantic import Field

from rules.actions import Right, action
from rules.dice import Dice
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.values import Id, Line, Value, added, find, new_id, refuse_stale, removed, replaced
from rules.wod.house_rules import Table
from rules.wod.names import ABILITIES, Section, usual_rows
from rules.wod.rows import About, Dots, Trait, usual_pool
from rules.wod.sheet import NEEDS_ARCS, Attributes, Rating, Sheet, Willpower


class NewRow(Value):
    name: Line = ""
    usual: Id | None = Field(default=None, description="Brings back a usual row, by its id.")

    def id_among(self, usual: list[str]) -> str:
        if self.usual and self.usual not in usual:
            raise BadInput("invalid", _("There is no such usual row."), field="usual")
        return self.usual or new_id()


class NewTrait(NewRow):
    section: Section | Id = Field(description="A usual section, or the id of one that was added.")
    dots: Dots = 1
    specialty: Line = ""
    description: About = ""
    favoured: bool = False


class WhichTrait(Value):
    trait: Id = Field(description="A row's id, or an Attribute's name.")


class TraitEdit(WhichTrait):
    dots: Dots | None = None
    name: Line | None = None
    specialty: Line | None = None
    description: About | None = None
    favoured: bool | None = None
    hidden: bool | None = Field(default=None, description="Only for a row with no dots.")
    base: About | None = Field(
        default=None, description="The name if given, else the description, else the specialty."
    )


class Hiding(Value):
    hidden: bool = Field(default=True, description="False shows every row again.")


class Hidden(Hiding, Result):
    rows: int


class TraitResult(Result):
    trait: Trait
    was: Trait | None = None


class NewRating(Value):
    rating: Rating


class Rated(NewRating, Result):
    was: int


def _locate(sheet: Sheet, trait_id: str) -> tuple[str, Trait]:
    trait = find((trait for _section, trait in sheet.rows()), trait_id, "trait")
    return next(row for row in sheet.rows() if row[1] is trait)


def second_row(field: str) -> Refusal:
    return Refusal("row_exists", _("The sheet already has this row."), field=field)


def _refuse_second(sheet: Sheet, section: str, new: Trait) -> None:
    """A usual row is on a sheet once, in whichever language it was typed."""
    usual = sheet.usual_trait(section, new)
    others = (sheet.usual_trait(*row) for row in sheet.rows() if row[1].id != new.id)
    if usual and usual in others:
        raise second_row("name" if new.name else "usual")


def _usual_rows(sheet: Sheet) -> Counter[str | None]:
    return Counter([*starmap(sheet.usual_trait, sheet.rows()), *map(usual_pool, sheet.pools)])


def refuse_doubling(sheet: Sheet, restored: Sheet) -> None:
    """An undo may bring back a row that has since been added again under another of its names."""
    now = _usual_rows(sheet)
    if any(usual and count > now[usual] > 0 for usual, count in _usual_rows(restored).items()):
        raise Refusal("row_exists", _("The sheet already has this row."))


@action(Right.EDIT, changes="build")
def add_trait(sheet: Sheet, asked: NewTrait, table: Table, dice: Dice) -> tuple[Sheet, TraitResult]:
    """Add an Ability, a Background, a power, a Merit or a Flaw, or a row of your own section."""
    if (rows := sheet.lists().get(asked.section)) is None:
        raise BadInput("invalid", _("The sheet has no such section."), field="section")
    trait_id = asked.id_among(usual_rows(sheet.line, asked.section))
    trait = Trait(id=trait_id, **asked.given("section", "usual"))
    _refuse_second(sheet, asked.section, trait)
    return sheet.with_rows(asked.section, added(rows, trait)), TraitResult(trait=trait)


@action(Right.EDIT, quiet=True, changes="build")
def edit_trait(
    sheet: Sheet, asked: TraitEdit, table: Table, dice: Dice
) -> tuple[Sheet, TraitResult]:
    """Set a row's dots or texts, or hide it. An Attribute has only dots and a specialty."""
    if asked.trait in Attributes.model_fields:
        return _edit_attribute(sheet, asked)
    section, old = _locate(sheet, asked.trait)
    new = _edited(old, asked)
    if new.name != old.name:
        _refuse_second(sheet, section, new)
    rows = replaced(sheet.lists()[section], new)
    return sheet.with_rows(section, rows), TraitResult(trait=new, was=old)


def _edited(old: Trait, asked: TraitEdit) -> Trait:
    changes = asked.given("trait", "base")
    text = next((name for name in ("name", "description") if name in changes), "specialty")
    refuse_stale(asked.base, getattr(old, text))
    new = old.but(**changes)
    if asked.hidden and new.dots:
        raise Refusal("row_in_use", _("Only a row with no dots can be hidden."), field="hidden")
    return new.but(hidden=False) if new.dots else new


def _edit_attribute(sheet: Sheet, asked: TraitEdit) -> tuple[Sheet, TraitResult]:
    if asked.name:
        raise BadInput("invalid", _("An Attribute cannot be renamed."), field="name")
    if asked.description or asked.hidden or asked.favoured:
        raise BadInput("invalid", _("An Attribute has only dots and a specialty."))
    old = sheet.attribute(asked.trait)
    new = _edited(old, asked)
    specialties = sheet.specialties | {new.id: new.specialty}
    return sheet.but(
        attributes=sheet.attributes.but(**{new.id: new.dots}),
        specialties={name: text for name, text in specialties.items() if text},
    ), TraitResult(trait=new, was=old)


@action(Right.EDIT, changes="build")
def remove_trait(
    sheet: Sheet, asked: WhichTrait, table: Table, dice: Dice
) -> tuple[Sheet, TraitResult]:
    """Remove a row."""
    section, trait = _locate(sheet, asked.trait)
    rows = removed(sheet.lists()[section], trait)
    return sheet.with_rows(section, rows), TraitResult(trait=trait)


@action(Right.EDIT, quiet=True, changes="state")
def hide_unused(sheet: Sheet, asked: Hiding, table: Table, dice: Dice) -> tuple[Sheet, Hidden]:
    """Hide every Ability that has no dots, or show them all again."""
    count = 0
    for section in ABILITIES:
        old = sheet.lists()[section]
        new = [row.but(hidden=asked.hidden and not row.dots) for row in old]
        count += sum(was != now for was, now in zip(old, new, strict=True))
        sheet = sheet.with_rows(section, new)
    return sheet, Hidden(hidden=asked.hidden, rows=count)


@action(Right.EDIT, undo="at_once", changes="build")
def rate_willpower(sheet: Sheet, asked: NewRating, table: Table, dice: Dice) -> tuple[Sheet, Rated]:
    """Set the Willpower rating, as far as completed Arcs allow. A raise adds no points."""
    if asked.rating > sheet.willpower_limit:
        raise Refusal("needs_arcs", NEEDS_ARCS, field="rating")
    willpower = Willpower(rating=asked.rating, points=min(sheet.willpower.points, asked.rating))
    return sheet.but(willpower=willpower), Rated(rating=asked.rating, was=sheet.willpower.rating)
