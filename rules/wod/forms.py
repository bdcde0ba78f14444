"""A werewolf's five forms."""

from rules.actions import action
from rules.dice import Dice
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.values import Value
from rules.wod.house_rules import Table
from rules.wod.sheet import NO_FORMS, Form, Sheet

# No rating is above 10, so this takes all of it.
ALL = -10
FORMS: dict[Form, dict[str, int]] = {
    "homid": {},
    "glabro": {"strength": 2, "stamina": 2, "manipulation": -2, "appearance": -1},
    "crinos": {"strength": 4, "dexterity": 1, "stamina": 3, "manipulation": -3, "appearance": ALL},
    "hispo": {"strength": 3, "dexterity": 2, "stamina": 3, "manipulation": -3},
    "lupus": {"strength": 1, "dexterity": 2, "stamina": 2, "manipulation": -3},
}


class NewForm(Value):
    form: Form


class Shifted(NewForm, Result):
    was: Form


def shift_of(attribute: str, dots: int, form: Form) -> int:
    """What a form adds to an Attribute, which never falls below 0."""
    return max(FORMS[form].get(attribute, 0), -dots)


def in_form(sheet: Sheet) -> dict[str, int]:
    return {name: dots + shift_of(name, dots, sheet.form) for name, dots in sheet.attributes}


def is_werewolf(sheet: Sheet, table: Table) -> None:
    if sheet.line != "werewolf":
        raise Refusal("no_forms", NO_FORMS)


@action(needs=[is_werewolf], undo="any_time", changes="state")
def change_form(sheet: Sheet, asked: NewForm, table: Table, dice: Dice) -> tuple[Sheet, Shifted]:
    """Take a werewolf's form. Its changes to Attributes are terms in every pool."""
    if asked.form == sheet.form:
        raise Refusal("same_form", _("The werewolf is already in this form."), field="form")
    return sheet.but(form=asked.form), Shifted(form=asked.form, was=sheet.form)
