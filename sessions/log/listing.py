"""Reading the log a page at a time."""

from urllib.parse import urlencode

from pydantic import Field

from endpoints.answers import Listing
from endpoints.operations import Call, operation
from sessions.core.access import find_seat, session_of
from sessions.core.inputs import Filters, WhichSession
from sessions.core.log import BATCH, Log
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.core.spectating import find_audience, link_of
from sessions.core.visibility import with_long_changes


class Cursor(WhichSession):
    after: int | None = Field(default=None, ge=0, description="The last `seq` that you have.")


class Search(Cursor, Filters):
    pass


def campaign_log(call: Call, asked: Cursor, campaign_id: str) -> tuple[Log, Viewer]:
    campaign, viewer = find_audience(call, campaign_id)
    session_of(campaign, asked.session)
    return Log(campaign.id, asked.session), viewer


def character_log(call: Call, asked: Cursor, character_id: str) -> tuple[Log, Viewer]:
    seat, viewer = find_seat(call.user, character_id)
    return Log(seat.journal_id, asked.session, character_id), viewer


def _page(call: Call, asked: Search, log: Log, viewer: Viewer) -> Listing[ShownEvent]:
    found, more = asked.narrow(log).read(viewer, BATCH, asked.after, forward=True)
    events = with_long_changes(found, viewer)
    if not more and len(events) == len(found):
        return Listing(results=events)
    query = urlencode(asked.model_dump(exclude_defaults=True) | {"after": events[-1].seq})
    here = (
        call.actor.request.build_absolute_uri(call.actor.request.path) if call.actor.request else ""
    )
    return Listing(results=events, next=f"{here}?{query}")


@operation("GET campaigns/{campaign_id}/events/", page="campaign_log", tag="log", admits=link_of)
def list_campaign_events(call: Call, asked: Search, campaign_id: str) -> Listing[ShownEvent]:
    """The events that you may see, oldest first. A spectator's token may ask too."""
    return _page(call, asked, *campaign_log(call, asked, campaign_id))


@operation("GET characters/{character_id}/events/", page="character_log", tag="log")
def list_character_events(call: Call, asked: Search, character_id: str) -> Listing[ShownEvent]:
    """One character's events, in its campaign or in its own journal."""
    return _page(call, asked, *character_log(call, asked, character_id))
