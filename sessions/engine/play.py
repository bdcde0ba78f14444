"""Taking a character's action: who may, running its rule, and storing what came of it."""

from typing import Any

from django.utils.translation import get_language

from accounts.models import User
from characters.sizes import refuse_growth
from endpoints.sql import run
from rules.actions import Action, AnyTable, Right
from rules.dice import FairDice
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.results import Roll
from rules.system import System
from rules.table import Table
from rules.values import Value
from sessions.core.access import SEATS, refuse_archived, refuse_hidden
from sessions.core.changes import gauges, store_sheet
from sessions.core.journal import record_about
from sessions.core.models import Campaign, Event, Prompt, Seat
from sessions.core.rights import authorise as authorise
from sessions.core.roles import Viewer
from sessions.engine.builds import needs_approvals, refuse_rebuilding
from sessions.engine.rolling import RollContext, known_last_roll, throwing, thrown


def table_of(system: System, campaign: Campaign | None, gm: bool, **more: Any) -> AnyTable:
    return Table(
        gm=gm,
        house_rules=campaign.read_house_rules() if campaign else system.house_rules(),
        lore=campaign.read_lore() if campaign else system.default_lore,
        alone=campaign is None,
        language=get_language(),
        **more,
    )


def table_for(seat: Seat, viewer: Viewer, roll: RollContext | None = None) -> AnyTable:
    system = seat.character.rules
    last_roll = known_last_roll(seat, viewer)
    return table_of(
        system,
        seat.campaign,
        viewer.controls(seat),
        scene=seat.session.read_scene(system) if seat.session else None,
        me=seat.character_id,
        npc=seat.npc,
        last_roll=last_roll.read_result() if last_roll else None,
        last_difficulty_hidden=bool(
            last_roll and last_roll.hidden_difficulty and not last_roll.revealed
        ),
        answering=roll.prompt.event.read_result() if roll and roll.prompt else None,
        blind=roll is not None and roll.visibility == "blind",
        reads=lambda character_id: any(map(viewer.reads, SEATS.filter(pk=character_id))),
    )


def play(
    action: Action, asked: Value, seat: Seat, actor: User, viewer: Viewer, *, buying: bool = False
) -> Event:
    """Run an action on a locked seat. One who is `buying` is refused as under approvals."""
    authorise(action.right, seat, viewer)
    system, before = seat.character.rules, seat.character.read_sheet()
    fields: dict[str, Any] = {}
    roll = RollContext.of(action, asked, seat, viewer) if isinstance(asked, Roll) else None
    table = table_for(seat, viewer, roll)
    if roll:
        if action.creation and roll.visibility == "blind":
            message = _("A player always sees the throws that make their character.")
            raise BadInput("invalid", message, field="visibility")
        roll.refuse_probing(viewer)
        with throwing(roll.asked.faces, roll.visibility, seat.campaign, table.gm) as dice:
            after, result = action(before, asked, table, dice)
        fields = roll.fields() | thrown(dice)
        if action.creation:
            fields["scope"] = Event.Scope.SHEET
    else:
        after, result = action(before, asked, table, FairDice())

    if action.builds and (buying or needs_approvals(seat, viewer)):
        refuse_rebuilding(seat, before, after)
    if action.finishes and needs_approvals(seat, viewer):
        seat.vetted = False
        seat.save(update_fields=["vetted"])
    others = [_fellow(character_id, seat, viewer) for character_id in result.others()]
    if changes := store_sheet(seat, before, after):
        fields |= {"changes": changes, "gauges": gauges(seat, before)}
    for change in changes if action.right is not Right.PLAY else ():
        refuse_growth(seat.character.stored_sheet, change["before"], change["after"])
    fields["result"] = result.model_dump(mode="json")
    event = record_about(seat, system.key_of(action), actor, viewer, others, **fields)
    if action.becomes_last_roll:
        seat.last_roll = event
        run("UPDATE play_seat SET last_roll_id = %s WHERE character_id = %s", event.id, seat.pk)
    if roll and roll.prompt:
        roll.prompt.answer = event
        roll.prompt.closed = action.answers
        roll.prompt.save()
    if awaited := result.awaits():
        key = f"{system.key}.{awaited.action}"
        Prompt.objects.create(event=event, character_id=awaited.character, action=key)
    return event


def welcome(seat: Seat, actor: User, viewer: Viewer) -> None:
    """Take the action, if any, that the system has for a character who comes to a session."""
    character = seat.character
    if seat.session_id is None:
        return
    if action := character.rules.arrival(character.read_sheet(), table_for(seat, viewer)):
        play(action, action.input(), seat, actor, viewer)


def _fellow(character_id: str, seat: Seat, viewer: Viewer) -> Seat:
    fellows = SEATS.filter(campaign_id=seat.journal_id).exclude(pk=seat.pk)
    other = fellows.filter(pk=character_id).first()
    if other is None or not viewer.sees(other):
        raise BadInput("unknown_character", _("No such character is in this campaign."))
    refuse_archived(other)
    refuse_hidden(seat)
    refuse_hidden(other)
    return other
