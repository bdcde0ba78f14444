"""A typed roll that names a character's traits or saved rolls."""

from dataclasses import dataclass

from django.utils.translation import get_language
from pydantic import ValidationError

from endpoints.errors import Invalid, one_sentence
from rules.actions import Action, AnyTable
from rules.naming import Named
from rules.notation.labels import whole_label
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.systems import ACTIONS
from rules.typed import Typed, TypedRoll
from rules.upgrades import Fields
from rules.values import TYPED, Value
from sessions.core.models import Seat


@dataclass(frozen=True)
class SheetRoll:
    key: str
    input: Fields

    @property
    def action(self) -> Action:
        return ACTIONS[self.key]


def parse_typed(action: Action, given: Fields) -> Value:
    """What is typed has one field, so whatever is wrong is told there."""
    try:
        return action.input.model_validate(given, context=TYPED)
    except ValidationError as error:
        reason = one_sentence(Invalid(error, "", str))
        raise BadInput("invalid", "%(reason)s", field="expression", reason=reason) from None


def read_roll(
    text: str, seat: Seat, table: AnyTable, *, on_sheet: bool = False, answering: bool = False
) -> SheetRoll | str:
    """The action that the text names, or else the free roll to throw.

    One who is `answering` the GM's request may leave the difficulty to it.
    """
    character, system = seat.character, seat.character.rules
    saved = [
        Named([roll.name], TypedRoll(ACTIONS[roll.action].name, roll.input | {"saved": roll.name}))
        for roll in character.read_saved_rolls()
    ]
    typed = Typed(text, get_language(), saved, on_sheet, answering)
    found = system.by_name(typed, character.read_sheet(), table)
    if not isinstance(found, TypedRoll):
        return found or text
    given = dict(found.input)
    if label := whole_label(given.pop("saved", ""), given.get("label", "")):
        given["label"] = label
    roll = SheetRoll(f"{system.key}.{found.action}", given)
    fields = roll.action.input.model_fields
    lacking = (name for name in system.difficulty if name in fields and name not in given)
    if not answering and any(fields[name].is_required() for name in lacking):
        message = _("Write the difficulty after the name, and before any label: %(place)s")
        raise typed.mistake(message)
    return roll
