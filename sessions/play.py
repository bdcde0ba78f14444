"""Taking an action: who may, running its rule, and storing what came of it."""

from typing import Any

from accounts.models import User
from rules.actions import Action, AnyTable, Right
from rules.dice import Dice, FairDice, HandDice
from rules.refusals import Forbidden, Refusal
from rules.refusals import gettext_noop as _
from rules.results import Roll
from rules.table import Table
from rules.values import Value
from sessions.access import Viewer
from sessions.journal import change, record_about
from sessions.models import Event, Seat
from sessions.seating import refuse_archived


def table_for(seat: Seat, viewer: Viewer) -> AnyTable:
    campaign = seat.campaign
    house_rules = campaign.read_house_rules() if campaign else seat.character.rules.house_rules()
    return Table(
        gm=viewer.controls(seat), house_rules=house_rules, lore=seat.character.rules.lore()
    )


def may_hand_roll(seat: Seat, viewer: Viewer) -> bool:
    return seat.campaign is None or seat.campaign.hand_rolls or viewer.controls(seat)


def authorise(action: Action, seat: Seat, viewer: Viewer) -> None:
    viewer.require_keeper(seat)
    if action.right is Right.GM or (action.right is Right.CORRECT and seat.approved):
        viewer.require_gm(seat.session_id)
    refuse_archived(seat)
    if action.right is Right.PLAY and not seat.approved and not viewer.controls(seat):
        raise Refusal("awaiting_approval", _("The sheet is waiting for the GM's approval."))


def play(action: Action, asked: Value, seat: Seat, actor: User, viewer: Viewer) -> Event:
    """Run an action on a locked seat."""
    authorise(action, seat, viewer)
    dice = _dice_for(asked, seat, viewer)
    character = seat.character
    before = character.read_sheet()
    after, result = action(before, asked, table_for(seat, viewer), dice)
    if isinstance(dice, HandDice):
        dice.refuse_leftovers()

    old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
    changes = [change(seat, name, old[name], new[name]) for name in new if new[name] != old[name]]
    if changes:
        character.write_sheet(after)
        character.save(update_fields=["stored_sheet", "format"])
    roll: dict[str, Any] = {}
    if isinstance(asked, Roll):
        roll = {
            "scope": Event.Scope.TABLE,
            "label": asked.label,
            "visibility": asked.visibility,
            "dice": [die.model_dump() for die in dice.thrown],
            "hand_rolled": isinstance(dice, HandDice),
        }
    key = character.rules.key_of(action)
    event = record_about(
        seat, key, actor, viewer, result=result.model_dump(mode="json"), changes=changes, **roll
    )
    if roll:
        seat.last_roll = event
    if changes and seat.campaign_id is None:
        seat.vetted = False
    seat.save(update_fields=["last_roll", "vetted"])
    return event


def _dice_for(asked: Value, seat: Seat, viewer: Viewer) -> Dice:
    if not isinstance(asked, Roll) or asked.faces is None:
        return FairDice()
    if not may_hand_roll(seat, viewer):
        message = _("The GM has turned off hand-rolled dice.")
        raise Forbidden("hand_rolls_off", message, field="faces")
    return HandDice(asked.faces)
