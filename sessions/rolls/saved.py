"""Saving a roll under a name, and taking that back."""

from typing import Any

from pydantic import Field

from characters.saved_rolls import MAX_SAVED, NOT_SAVED, SavedRoll, action_to_save
from endpoints.operations import Call, operation
from rules.actions import Right
from rules.refusals import BadInput, NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.system import System
from rules.values import Name, Value, fold
from sessions.archive.checks import checked
from sessions.archive.rows import require
from sessions.core.access import read_seat
from sessions.core.answers import Played
from sessions.core.changes import change
from sessions.core.feature import Part, Stale
from sessions.core.journal import lock_seat, record_about
from sessions.core.models import Event, Seat
from sessions.core.rights import authorise
from sessions.core.roles import Viewer
from sessions.core.visibility import show_character, show_own


class NewSavedRoll(Value):
    name: Name = Field(description="It replaces a saved roll of the same name.")
    action: Name
    input: dict[str, Any] = Field(default={}, description="The action's, without its dice.")


def _from_a_tray(call: Call, raw: Any, ids: dict[str, str]) -> Any:
    """A tray sends the action's own fields, and its label is the name."""
    if call.form is None or "name" in raw:
        return raw
    if not "".join(raw.get("label", "")).strip():
        raise BadInput("invalid", _("Type a name for the roll here first."), field="label")
    given = {name: raw[name] for name in raw.keys() - NOT_SAVED - {"action"}}
    return {"name": raw["label"], "action": raw.get("action"), "input": given}


def _store(seat: Seat, changed: dict[str, Any]) -> None:
    rolls = {roll["id"]: roll for roll in seat.character.saved_rolls} | changed
    seat.character.saved_rolls = [roll for roll in rolls.values() if roll]
    if len(seat.character.saved_rolls) > MAX_SAVED:
        message = _("A character keeps at most %(limit)s saved rolls. Remove one first.")
        raise Refusal("too_many_saved_rolls", message, limit=MAX_SAVED)
    seat.character.save(update_fields=["saved_rolls"])


def _replace(
    call: Call, seat: Seat, viewer: Viewer, old: SavedRoll | None, new: SavedRoll | None
) -> Played:
    roll = new or old
    assert roll is not None
    before, after = (each and each.model_dump(mode="json") for each in (old, new))
    _store(seat, {roll.id: after})
    event = record_about(
        seat,
        "saved_roll.kept" if new else "saved_roll.removed",
        call.user,
        viewer,
        result={"name": roll.name},
        changes=[change("saved_roll", seat.pk, roll.id, before, after)],
    )
    return Played(event=show_own(event, viewer), character=show_character(seat, viewer))


@operation(
    "POST characters/{character_id}/saved-rolls/",
    status=201,
    tag="rolls",
    logged=True,
    complete=_from_a_tray,
)
def save_roll(call: Call, asked: NewSavedRoll, character_id: str) -> Played:
    """Keep an action and its input under a name. The character lists them in `saved_rolls`."""
    seat, viewer = lock_seat(call.user, character_id)
    authorise(Right.EDIT, seat, viewer)
    action = action_to_save(seat.character.rules, asked.action)
    given = call.parse(action.input, asked.input, "" if call.form else "input")
    if extra := sorted(NOT_SAVED & given.model_fields_set):
        raise BadInput("invalid", _("This is not kept in a saved roll."), field=f"input.{extra[0]}")
    saved = seat.character.read_saved_rolls()
    old = next((roll for roll in saved if fold(roll.name) == fold(asked.name)), None)
    typed = given.model_dump(mode="json", exclude_unset=True)
    fields = dict(asked) | {
        "input": seat.character.rules.by_ids(seat.character.read_sheet(), typed)
    }
    return _replace(call, seat, viewer, old, old.but(**fields) if old else SavedRoll(**fields))


@operation("DELETE characters/{character_id}/saved-rolls/{roll_id}/", tag="rolls", logged=True)
def remove_saved_roll(call: Call, character_id: str, roll_id: str) -> Played:
    """Remove a saved roll."""
    seat, viewer = lock_seat(call.user, character_id)
    authorise(Right.EDIT, seat, viewer)
    for roll in seat.character.read_saved_rolls():
        if roll.id == roll_id:
            return _replace(call, seat, viewer, roll, None)
    raise NotFound


def after_saving(event: Event) -> Stale:
    return Stale([f"saved_rolls:{event.cast[0]['id']}"])


def _restore(character_id: str, fields: dict[str, Any], viewer: Viewer) -> None:
    _store(read_seat(character_id), fields)


def _check(system: System, roll_id: str, value: Any) -> Any:
    if roll := checked(SavedRoll | None, value):
        require(roll["id"] == roll_id, "field")
        action_to_save(system, roll["action"]).input.model_validate(roll["input"])
    return roll


SAVED_ROLL = Part(_restore, of="character", check=_check)
