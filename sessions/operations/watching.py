"""The dashboard, the log and its streams."""

from dataclasses import replace
from typing import Annotated, Literal
from urllib.parse import urlencode

from django.http import HttpResponse
from pydantic import ConfigDict, Field

from characters.counters import Counter
from doors.answers import Answer, AnyOf, Listing
from doors.operations import Call, operation
from rules.systems import SYSTEMS
from rules.values import Id, Line, Value
from sessions.access import Viewer, find_campaign, find_seat, seats_in, session_of
from sessions.dashboard import last_roll, tracks_of, watched
from sessions.journal import head
from sessions.live.feeds import EventFeed, stream
from sessions.log import BATCH, Log
from sessions.models import Seat
from sessions.shown import ShownEvent


class WhichSession(Value):
    session: Id | None = Field(default=None, description="Only this session's.")


class InSession(Value):
    session: Id | None = Field(
        default=None, description="The running one that you are in, if left out. `all` for none."
    )


class Cursor(WhichSession):
    after: int | None = Field(default=None, ge=0, description="The last `seq` that you have.")


class Filters(Value):
    character: Id | None = Field(default=None, description="Only those about this character.")
    kind: Literal["roll", "sheet", "note", "table"] | None = None
    q: Line = Field(default="", description="Words in names, labels and notes, in any case.")

    def narrow(self, log: Log) -> Log:
        character_id = log.character_id or self.character
        return replace(log, character_id=character_id, kind=self.kind, query=self.q)


class Search(Cursor, Filters):
    pass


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
    character = seat.character
    return Card(
        id=character.id,
        name=character.name,
        owner=character.owner_id,
        owner_name=character.owner.name,
        session=seat.session_id,
        approved=seat.approved,
        npc=seat.npc,
        hidden=seat.secret_id is not None,
        counters=character.read_counters(),
        last_roll=last_roll(seat, viewer),
        **tracks_of(seat, viewer),
    )


def _campaign_log(call: Call, asked: Cursor, campaign_id: str) -> tuple[Log, Viewer]:
    campaign, viewer = find_campaign(call.user, campaign_id)
    session_of(campaign, asked.session)
    return Log(campaign.id, asked.session), viewer


def _character_log(call: Call, asked: Cursor, character_id: str) -> tuple[Log, Viewer]:
    seat, viewer = find_seat(call.user, character_id)
    return Log(seat.journal_id, asked.session, character_id), viewer


def _page(call: Call, asked: Search, log: Log, viewer: Viewer) -> Listing[ShownEvent]:
    events, more = asked.narrow(log).read(viewer, BATCH, asked.after, forward=True)
    if not more:
        return Listing(results=events)
    query = urlencode(asked.model_dump(exclude_defaults=True) | {"after": events[-1].seq})
    return Listing(results=events, next=call.request.build_absolute_uri(f"?{query}"))


def _stream(call: Call, asked: Cursor, log: Log, viewer: Viewer) -> HttpResponse:
    # A reconnecting client repeats its first URL, so the header is the newer of the two.
    if resumed := call.request.headers.get("Last-Event-ID"):
        asked = call.parse(Cursor, {"after": [resumed]})
    cursor = head(log.journal_id) if asked.after is None else asked.after
    return stream(call.request, EventFeed(call.request, log, cursor))


@operation("GET campaigns/{campaign_id}/dashboard/", page="dashboard", tag="log")
def get_dashboard(call: Call, asked: WhichSession, campaign_id: str) -> Dashboard:
    """Each character's tracks and last roll. GM only."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    seq = head(campaign.id)
    seats = watched(seats_in(campaign, viewer), viewer, session_of(campaign, asked.session))
    return Dashboard(seq=seq, characters=[_card(seat, viewer) for seat in seats])


@operation("GET campaigns/{campaign_id}/events/", page="campaign_log", tag="log")
def list_campaign_events(call: Call, asked: Search, campaign_id: str) -> Listing[ShownEvent]:
    """The events that you may see, oldest first."""
    return _page(call, asked, *_campaign_log(call, asked, campaign_id))


@operation("GET campaigns/{campaign_id}/stream/", page="campaign_log", tag="log")
def stream_campaign(call: Call, asked: Cursor, campaign_id: str) -> HttpResponse:
    """The same as Server-Sent Events: from now, or after `Last-Event-ID` or `after`.

    A message's `id` is the event's `seq`, and its `data` the event. A cursor past the end gets
    a message of type `reset`.
    """
    return _stream(call, asked, *_campaign_log(call, asked, campaign_id))


@operation("GET characters/{character_id}/events/", page="character_log", tag="log")
def list_character_events(call: Call, asked: Search, character_id: str) -> Listing[ShownEvent]:
    """One character's events, in its campaign or in its own journal."""
    return _page(call, asked, *_character_log(call, asked, character_id))


@operation("GET characters/{character_id}/stream/", page="character_log", tag="log")
def stream_character(call: Call, asked: Cursor, character_id: str) -> HttpResponse:
    """One character's events as Server-Sent Events. Changing campaigns sends a `reset`."""
    return _stream(call, asked, *_character_log(call, asked, character_id))
