"""Non-player characters: made in seconds, copied, and hidden until they are revealed."""

import re
from collections.abc import Iterator
from itertools import count, islice
from typing import Annotated, Any

from pydantic import Field

from characters.models import Character
from endpoints.answers import AnyOf
from endpoints.operations import Call, operation
from rules.systems import SYSTEMS
from rules.values import MAX_NAME, Name, Value, new_id
from sessions.core.access import SEATS, open_session_for, require_campaign, seats_in
from sessions.core.changes import gauges
from sessions.core.inputs import InSession
from sessions.core.journal import lock_campaign, lock_seat, record_about
from sessions.core.models import Attendance, Campaign, Event, Seat
from sessions.core.quotas import require_room_for_characters
from sessions.core.roles import Viewer
from sessions.core.secrecy import Sharing, new_secret, require_hidden, share
from sessions.core.shown import ShownCharacter
from sessions.core.visibility import show_character
from sessions.engine.play import welcome
from sessions.engine.seating import sit_down
from sessions.party.characters import seat_new

MAX_GROUP = 20

AnyNpc = Annotated[dict[str, Any], AnyOf(system.npc for system in SYSTEMS.values())]


class NewNpc(InSession):
    name: Name
    npc: AnyNpc = Field(default={}, description="A few numbers. The rest take defaults.")
    hidden: bool = True
    count: int = Field(
        default=1, ge=1, le=MAX_GROUP, description="Several are numbered, and share a `group`."
    )


class Reach(Value):
    group: bool = Field(default=False, description="Do the same to the rest of its group.")


class Copy(Value):
    name: Name | None = Field(default=None, description="The original's, numbered, if left out.")


def _enter(
    character: Character,
    campaign: Campaign,
    session_id: str | None,
    viewer: Viewer,
    hidden: bool,
    group: str,
    portrait: bytes | None = None,
) -> ShownCharacter:
    secret = new_secret(viewer) if hidden else None
    seat = Seat(
        character=character, campaign=campaign, vetted=True, npc=True, secret=secret, group=group
    )
    session = campaign.sessions.filter(id=session_id).first() if session_id else None
    if session and session.state == session.State.RUNNING:
        seat.session = session
    seat_new(seat, viewer, "npc")
    character.store_portrait(portrait)
    if session:
        sit_down(seat, session)
        welcome(seat, character.owner, viewer)
    return show_character(seat, viewer)


def _numbered(stem: str, first: int, campaign: Campaign, viewer: Viewer) -> Iterator[str]:
    taken = {other.character.name for other in seats_in(campaign, viewer)}
    names = (f"{stem[: MAX_NAME - 10]} {number}" for number in count(first))
    return (name for name in names if name not in taken)


def rest_of_group(seat: Seat, viewer: Viewer) -> list[Seat]:
    """Those still in play that are the viewer's to run."""
    if not seat.group:
        return []
    group = SEATS.filter(campaign=seat.campaign, group=seat.group, character__archived=False)
    others = group.exclude(pk=seat.pk).order_by("character__created")
    return [other for other in others if viewer.controls(other)]


@operation("POST campaigns/{campaign_id}/npcs/", status=201, tag="characters", logged=True)
def create_npc(call: Call, asked: NewNpc, campaign_id: str) -> ShownCharacter:
    """Make a non-player character in your session, or a group. Gives the first. GM only."""
    campaign, viewer = lock_campaign(call.user, campaign_id)
    session_id = open_session_for(campaign, viewer, asked.session)
    viewer.require_gm(session_id)
    system = campaign.rules
    numbers, names, group = call.parse(system.npc, asked.npc, "npc"), [asked.name], ""
    if asked.count > 1:
        require_room_for_characters(call.user, asked.count)
        names = list(islice(_numbered(asked.name, 1, campaign, viewer), asked.count))
        group = new_id()
    made = []
    for name in names:
        character = Character(owner=call.user, system=system.key, name=name)
        character.write_sheet(system.improvise(numbers))
        made.append(_enter(character, campaign, session_id, viewer, asked.hidden, group))
    return made[0]


@operation("POST characters/{character_id}/copy/", status=201, logged=True)
def copy_character(call: Call, asked: Copy, character_id: str) -> ShownCharacter:
    """Copy a character as a non-player one, hidden unless it is one in plain sight. GM only."""
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_gm(seat.session_id)
    campaign, original = require_campaign(seat), seat.character
    stem = re.sub(r" \d+$", "", original.name)
    character = Character(
        owner=call.user,
        system=original.system,
        name=asked.name or next(_numbered(stem, 2, campaign, viewer)),
        description=original.description,
        counters=original.counters,
        saved_rolls=original.saved_rolls,
    )
    character.write_sheet(original.read_sheet())
    hidden = seat.secret_id is not None or not seat.npc
    portrait = original.read_portrait()
    return _enter(character, campaign, seat.session_id, viewer, hidden, seat.group, portrait)


@operation("POST characters/{character_id}/reveal/")
def reveal_character(call: Call, asked: Reach, character_id: str) -> ShownCharacter:
    """Let the players know of a hidden character. What it did so far stays hidden. GM only."""
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_gm(seat.session_id)
    meant = [seat, *rest_of_group(seat, viewer)] if asked.group else [seat]
    hidden = [each for each in meant if each.secret_id]
    require_hidden(hidden[0].secret_id if hidden else None)
    for each in sorted(hidden, key=lambda each: each.character.created):
        _reveal(call, each, viewer)
    return show_character(seat, viewer)


def _reveal(call: Call, seat: Seat, viewer: Viewer) -> None:
    seat.secret = None
    seat.save(update_fields=["secret"])
    here = Attendance.objects.filter(character=seat.character, left=False, session__ended=None)
    here.update(secret=None)
    told: dict[str, Any] = {
        "scope": Event.Scope.TABLE,
        "kind": Event.Kind.TABLE,
        "gauges": gauges(seat),
    }
    record_about(seat, "character.revealed", call.user, viewer, **told)


@operation("POST characters/{character_id}/share/")
def share_character(call: Call, asked: Sharing, character_id: str) -> ShownCharacter:
    """Let the other GMs know of a character that you have hidden, or stop letting them."""
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_gm(seat.session_id)
    share(seat.secret_id, viewer, asked.shared)
    return show_character(seat, viewer)
