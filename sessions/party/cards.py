"""The GM's dashboard, as data."""

from typing import Annotated

from pydantic import ConfigDict, Field

from characters.counters import Counter
from endpoints.answers import Answer, AnyOf
from endpoints.operations import Call, operation
from rules.systems import SYSTEMS
from sessions.core.access import find_campaign, seats_in, session_of
from sessions.core.inputs import WhichSession
from sessions.core.journal import head
from sessions.core.models import Seat
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.core.visibility import show_seat
from sessions.engine.dashboard import last_roll, tracks_of, watched


class Card(Answer):
    """A character's tracks, which its system chooses, stand beside these fields."""

    model_config = ConfigDict(extra="allow")

    id: str
    name: str
    owner: str
    owner_name: str
    session: str | None
    approved: bool
    npc: bool
    hidden: bool
    counters: list[Counter]
    last_roll: ShownEvent | None


class Dashboard(Answer):
    seq: int = Field(description="Stream after this to miss nothing.")
    characters: list[Annotated[Card, AnyOf(system.card for system in SYSTEMS.values())]]


def _card(seat: Seat, viewer: Viewer) -> Card:
    return Card(
        **show_seat(seat, viewer).model_dump(include=set(Card.model_fields)),
        counters=seat.character.read_counters(),
        last_roll=last_roll(seat, viewer),
        **tracks_of(seat, viewer),
    )


@operation("GET campaigns/{campaign_id}/dashboard/", page="dashboard", tag="log")
def get_dashboard(call: Call, asked: WhichSession, campaign_id: str) -> Dashboard:
    """Each character's tracks and last roll. GM only."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    seq = head(campaign.id)
    seats = watched(seats_in(campaign, viewer), viewer, session_of(campaign, asked.session))
    return Dashboard(seq=seq, characters=[_card(seat, viewer) for seat in seats])
