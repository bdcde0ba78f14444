"""The characters that a GM watches."""

from sessions.access import SEATS, Viewer
from sessions.models import Campaign, GameSession, Seat
from sessions.shown import ShownEvent, show_event


def watched(campaign: Campaign, viewer: Viewer, session: GameSession | None) -> list[Seat]:
    viewer.require_gm(session.id if session else None)
    seats = SEATS.filter(campaign=campaign, character__archived=False)
    if session:
        seats = seats.filter(pk__in=session.attendance.filter(left=False).values("character_id"))
    seats = seats.select_related("last_roll__actor").order_by("character__created")
    return [seat for seat in seats if viewer.controls(seat)]


def last_roll(seat: Seat, viewer: Viewer) -> ShownEvent | None:
    return show_event(seat.last_roll, viewer) if seat.last_roll else None
