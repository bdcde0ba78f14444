"""Free rolls: an expression typed into a box."""

from typing import Any, get_args

from pydantic import Field

from endpoints.operations import Call, operation
from rules import notation
from rules.actions import AnyTable
from rules.dice import MAX_DICE
from rules.notation.labels import whole_label
from rules.refusals import Refusal
from rules.results import Visibility
from rules.system import System
from rules.values import Line, Value
from sessions.core.access import find_campaign, find_seat, open_session_for, refuse_archived
from sessions.core.answers import Logged
from sessions.core.inputs import InSession
from sessions.core.journal import lock_campaign, lock_seat, record, record_about
from sessions.core.models import Campaign
from sessions.core.rule_links import citing_rules
from sessions.core.visibility import show_own
from sessions.engine.play import play, table_for, table_of
from sessions.engine.rolling import throwing, thrown
from sessions.rolls.by_name import SheetRoll, parse_typed, read_roll
from sessions.rolls.previews import RollPreview, preview, preview_by_name, show_preview, unread


class FreeRoll(Value):
    expression: str = Field(description="Such as `2d6 + 3 jump`. Trailing words are the label.")
    label: Line = Field(default="", description="It goes before any label in the expression.")
    visibility: Visibility = "table"
    faces: list[int] | None = Field(
        default=None, max_length=MAX_DICE, description="Dice thrown by hand, left to right."
    )


class TableRoll(FreeRoll, InSession):
    pass


def throw(
    asked: FreeRoll, system: System, campaign: Campaign | None, table: AnyTable
) -> tuple[str, dict[str, Any]]:
    """The action and the fields of the roll's event."""
    citing = citing_rules(system.key, campaign.id if campaign else None)
    with citing, throwing(asked.faces, asked.visibility, campaign, table.gm) as dice:
        short = system.shorthand(asked.expression, table, dice) if system.shorthand else None
        result, trailing = short or notation.roll(asked.expression, dice)
    fields = {
        "label": whole_label(asked.label, trailing),
        "visibility": asked.visibility,
        "result": result.model_dump(mode="json"),
    }
    return f"{system.key}.shorthand" if short else "roll.free", fields | thrown(dice)


def _input_of(read: SheetRoll, asked: FreeRoll) -> Value:
    """The more secret of the box's choice and a saved roll's stands."""
    secrecy = (asked.visibility, read.input.get("visibility", "table"))
    circumstances = {
        "label": whole_label(asked.label, read.input.get("label", "")),
        "visibility": max(secrecy, key=get_args(Visibility).index),
        "faces": asked.faces,
    }
    return parse_typed(read.action, read.input | circumstances)


@operation("POST campaigns/{campaign_id}/rolls/", status=201, tag="rolls", logged=True)
def roll_at_table(call: Call, asked: TableRoll, campaign_id: str) -> Logged:
    """Roll an expression as yourself."""
    campaign, viewer = lock_campaign(call.user, campaign_id)
    session_id = open_session_for(campaign, viewer, asked.session)
    table = table_of(campaign.rules, campaign, viewer.runs(session_id))
    action, fields = throw(asked, campaign.rules, campaign, table)
    event = record(campaign.id, action, call.user, by_gm=table.gm, session_id=session_id, **fields)
    return Logged(event=show_own(event, viewer))


@operation("POST characters/{character_id}/rolls/", status=201, tag="rolls", logged=True)
def roll_as_character(call: Call, asked: FreeRoll, character_id: str) -> Logged:
    """Roll as a character who may roll: an expression, or its traits or saved rolls by name.

    A roll by name is logged as the action that it names. An unclear name is refused with `choices`.
    """
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_can_edit(seat)
    refuse_archived(seat)
    system, table = seat.character.rules, table_for(seat, viewer)
    with citing_rules(system.key, seat.campaign_id):
        read = read_roll(asked.expression, seat, table)
        if isinstance(read, SheetRoll):
            event = play(read.action, _input_of(read, asked), seat, call.user, viewer)
            return Logged(event=show_own(event, viewer))
    system.check.require(seat.character.read_sheet(), table)
    action, fields = throw(asked.but(expression=read), system, seat.campaign, table)
    return Logged(event=show_own(record_about(seat, action, call.user, viewer, **fields), viewer))


@operation("POST campaigns/{campaign_id}/rolls/preview/", writes=False, tag="rolls")
def preview_at_table(call: Call, asked: TableRoll, campaign_id: str) -> RollPreview:
    """How an expression would be read, or why it would be refused. Nothing is logged."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    table = table_of(campaign.rules, campaign, viewer.runs(None))
    return preview(asked.expression, asked.label, campaign.rules, table)


@operation("POST characters/{character_id}/rolls/preview/", writes=False, tag="rolls")
def preview_as_character(call: Call, asked: FreeRoll, character_id: str) -> RollPreview:
    """How a character's expression would be read, or why it would be refused."""
    seat, viewer = find_seat(call.user, character_id)
    viewer.require_can_edit(seat)
    table = table_for(seat, viewer)
    try:
        read = read_roll(asked.expression, seat, table)
        if isinstance(read, SheetRoll):
            return preview_by_name(read, _input_of(read, asked), seat, table)
    except Refusal as refusal:
        return unread(refusal)
    return preview(read, asked.label, seat.character.rules, table)


preview_at_table.reply(show_preview)
preview_as_character.reply(show_preview)
