"""The turns that wait for a user."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext

from sessions.core.access import sheet_session
from sessions.core.models import GameSession, Seat
from sessions.core.roles import Viewer
from sessions.core.waiting import Tables, Waiting
from sessions.turns.models import TurnOrder
from sessions.turns.operations import among_seats, turns_of


def _on_its_sheet(order: TurnOrder, seat: Seat, viewer: Viewer) -> bool:
    """A character who is in another session has no way to take this turn, or to end it."""
    if seat.session_id and seat.session_id == order.session_id:
        return True
    session = sheet_session(seat, viewer)
    return turns_of(order.campaign, session.id if session else None, page=True).order == order


def turns_to_take(tables: Tables) -> Iterator[Waiting]:
    in_play = Q(session=None) | Q(session__state=GameSession.State.RUNNING)
    orders = TurnOrder.objects.filter(in_play, campaign__in=tables.names).exclude(entries=[])
    for order in orders.order_by("campaign", "session"):
        turns, viewer = among_seats(order), tables.viewers[order.campaign_id]
        seat = turns.seat_of(turns.current)
        if seat is None or not (viewer.owns(seat) and viewer.sees(seat)):
            continue
        url = reverse("sheet", args=[seat.pk])
        if seat.npc and viewer.runs(order.session_id):
            query = {"session": order.session_id} if order.session_id else None
            url = reverse("dashboard", args=[order.campaign_id], query=query)
        elif not _on_its_sheet(order, seat, viewer):
            continue
        text = gettext("Your turn: %(name)s") % {"name": seat.character.name}
        yield tables.item("turn", f"{seat.pk}-{order.round}", order.campaign_id, text, url)
