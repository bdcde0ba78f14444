"""Following the log as it grows."""

from django.http import HttpResponse

from endpoints.operations import Call, operation
from sessions.core.journal import head
from sessions.core.log import Log
from sessions.core.roles import Viewer
from sessions.core.spectating import link_of
from sessions.live.feeds import EventFeed, stream
from sessions.log.listing import Cursor, campaign_log, character_log


def _stream(call: Call, asked: Cursor, log: Log, viewer: Viewer) -> HttpResponse:
    # A reconnecting client repeats its first URL, so the header is the newer of the two.
    if resumed := call.request.headers.get("Last-Event-ID"):
        asked = call.parse(Cursor, {"after": [resumed]})
    cursor = head(log.journal_id) if asked.after is None else asked.after
    return stream(call.request, EventFeed(call, log, cursor))


@operation("GET campaigns/{campaign_id}/stream/", page="campaign_log", tag="log", admits=link_of)
def stream_campaign(call: Call, asked: Cursor, campaign_id: str) -> HttpResponse:
    """The same as Server-Sent Events: from now, or after `Last-Event-ID` or `after`.

    A message's `id` is the event's `seq`, and its `data` the event. A cursor past the end gets
    a message of type `reset`.
    """
    return _stream(call, asked, *campaign_log(call, asked, campaign_id))


@operation("GET characters/{character_id}/stream/", page="character_log", tag="log")
def stream_character(call: Call, asked: Cursor, character_id: str) -> HttpResponse:
    """One character's events as Server-Sent Events. Changing campaigns sends a `reset`."""
    return _stream(call, asked, *character_log(call, asked, character_id))
