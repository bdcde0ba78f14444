"""What a viewer may see of an event or a character. Every way out goes through here."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import Field

from doors.answers import Answer, AnyOf
from rules.dice import Die
from rules.results import Result, Sight
from rules.systems import ACTIONS, SYSTEMS
from sessions.access import Viewer
from sessions.models import Event, Seat

AnyResult = Annotated[dict[str, Any], AnyOf([Result, *(a.result for a in ACTIONS.values())])]
AnySheet = Annotated[dict[str, Any], AnyOf(system.sheet for system in SYSTEMS.values())]


class Named(Answer):
    id: str
    name: str


class Change(Answer):
    character: str
    field: str
    before: Any
    after: Any


class ShownEvent(Answer):
    id: str
    seq: int = Field(description="Rises within a campaign. What you may not see leaves a gap.")
    at: datetime
    actor: str | None
    actor_name: str
    by_gm: bool
    member: Named | None = Field(description="The member whom the event is about.")
    characters: list[str]
    character_names: list[str] = Field(description="As they were at the time.")
    session: str | None
    visibility: str
    action: str
    label: str
    dice: list[Die] | None
    hand_rolled: bool
    result: AnyResult | None
    changes: list[Change] = Field(description="Only to sheets that you may read.")
    undone: bool = False


class ShownCharacter(Answer):
    id: str
    name: str
    system: str
    owner: str
    owner_name: str
    campaign: str | None
    session: str | None = Field(description="The running session that the character is in.")
    approved: bool
    archived: bool
    open: bool = Field(description="Fellow players may read the sheet.")
    description: str | None
    notes: str | None
    sheet: AnySheet | None = Field(description="Null, like the texts, if it is closed to you.")


def show_event(event: Event, viewer: Viewer) -> ShownEvent | None:
    readable = {
        character["id"]
        for character in event.cast
        if viewer.reads_past_of(character["id"], character["owner"], event.session_id)
    }
    whole = len(readable) == len(event.cast)
    if event.scope == Event.Scope.GM and not viewer.runs(event.session_id):
        return None
    if event.scope == Event.Scope.SHEET and not whole:
        return None
    result = event.result
    if not whole and (action := ACTIONS.get(event.action)):
        result = (
            action.result.model_validate(result).seen(Sight(sheet=False)).model_dump(mode="json")
        )
    return ShownEvent(
        id=event.id,
        seq=event.seq,
        at=event.at,
        actor=event.actor_id,
        actor_name=event.actor.name if event.actor else "",
        by_gm=event.by_gm,
        member=Named(id=event.member.id, name=event.member.name) if event.member else None,
        characters=[character["id"] for character in event.cast],
        character_names=[character["name"] for character in event.cast],
        session=event.session_id,
        visibility=event.visibility,
        action=event.action,
        label=event.label,
        dice=event.dice,
        hand_rolled=event.hand_rolled,
        result=result,
        changes=[change for change in event.changes if change["character"] in readable],
    )


def show_character(seat: Seat, viewer: Viewer) -> ShownCharacter:
    character = seat.character
    reads = viewer.reads(seat)
    return ShownCharacter(
        id=character.id,
        name=character.name,
        system=character.system,
        owner=character.owner_id,
        owner_name=character.owner.name,
        campaign=seat.campaign_id,
        session=seat.session_id,
        approved=seat.approved,
        archived=character.archived,
        open=seat.open,
        description=character.description if reads else None,
        notes=character.notes if reads else None,
        sheet=character.read_sheet().model_dump(mode="json") if reads else None,
    )
