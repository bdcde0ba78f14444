"""The characters that a GM watches."""

from typing import Any

from sessions.core.models import GameSession, Seat
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.core.visibility import show_event
from sessions.engine.play import table_for


def watched(seats: list[Seat], viewer: Viewer, session: GameSession | None) -> list[Seat]:
    """Those of a campaign's seats that have a card: the players' characters, then the GM's."""
    viewer.require_gm(session.id if session else None)
    if session:
        here = set(session.attendance.filter(left=False).values_list("character_id", flat=True))
        seats = [seat for seat in seats if seat.pk in here]
    playing = (seat for seat in seats if viewer.controls(seat) and not seat.character.archived)
    return sorted(playing, key=lambda seat: seat.npc)


def tracks_of(seat: Seat, viewer: Viewer) -> dict[str, Any]:
    character = seat.character
    tracks = character.rules.tracks(character.read_sheet(), table_for(seat, viewer))
    return tracks.model_dump(mode="json")


def last_roll(seat: Seat, viewer: Viewer) -> ShownEvent | None:
    return show_event(seat.last_roll, viewer) if seat.last_roll else None
