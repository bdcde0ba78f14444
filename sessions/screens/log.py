"""The log of a campaign or of one character, a page at a time."""

from urllib.parse import urlencode

from pydantic import Field

from endpoints.bodies import query
from endpoints.operations import Call
from sessions.core.access import (
    WHOLE_CAMPAIGN,
    find_campaign,
    find_seat,
    seats_in,
    session_of,
    usual_session,
)
from sessions.core.inputs import Filters
from sessions.core.log import Log
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.core.templatetags.events import gist
from sessions.live.pages import live_page
from sessions.live.screens import CampaignScreen, Context, Screen

PAGE = 50
# A run of bookkeeping is folded into one of a page's lines, so the page reads on, this far.
REACH = 200


class Paging(Filters):
    before: int | None = Field(default=None, ge=0)


def _opens(event: ShownEvent, session_id: str | None) -> bool:
    return event.action == "session.opened" and event.session == session_id


def _lines(
    log: Log, viewer: Viewer, before: int | None, back_to: str | None
) -> tuple[list[ShownEvent], bool]:
    events: list[ShownEvent] = []
    lines = 0
    for _event, shown in log.walk(viewer, before, size=PAGE + 1):
        lines += not events or gist(shown) != gist(events[-1])
        if lines > PAGE or len(events) == REACH or (events and _opens(events[-1], back_to)):
            return events, True
        events.append(shown)
    return events, False


def _paged(call: Call, log: Log, viewer: Viewer, back_to: str | None = None) -> Context:
    """With `back_to`, the page ends where that session opened."""
    asked = call.parse(Paging, query(call.request, Paging.model_fields))
    filters = asked.model_dump(exclude_defaults=True, exclude={"before"})
    if filters:
        events, more = asked.narrow(log).read(viewer, PAGE, asked.before)
    else:
        events, more = _lines(log, viewer, asked.before, back_to)
    return {
        "screen": Screen(call),
        "journal_id": log.journal_id,
        "viewer": viewer,
        "events": events,
        "filters": asked,
        "filtered": bool(filters),
        # A link to a run of bookkeeping leads to the page that begins with it.
        "unfolded": asked.before and asked.before - 1,
        "query": urlencode(filters | {"session": log.session_id or WHOLE_CAMPAIGN}),
        "older": events[-1].seq if more else None,
    }


@live_page("screens/log.html")
def campaign_log(call: Call, campaign_id: str) -> Context:
    campaign, viewer = find_campaign(call.user, campaign_id)
    asked = call.request.GET.get("session")
    shown = None if asked == WHOLE_CAMPAIGN else session_of(campaign, asked)
    # Reading the whole log is no choice of where to write.
    session = shown or usual_session(campaign, viewer, None, page=True)
    # During a game, what came before it is on the next page.
    back_to = session.id if session and not asked and "before" not in call.request.GET else None
    return _paged(call, Log(campaign.id, shown.id if shown else None), viewer, back_to) | {
        "screen": CampaignScreen(call, campaign, viewer),
        "campaign": campaign,
        "shown_session": shown,
        "session": session,
        "gm": viewer.runs(session.id if session else None),
        # Called only for the filters, which a live update leaves alone.
        "seats": lambda: seats_in(campaign, viewer),
    }


@live_page("screens/log.html")
def character_log(call: Call, character_id: str) -> Context:
    seat, viewer = find_seat(call.user, character_id)
    context = _paged(call, Log(seat.journal_id, character_id=character_id), viewer)
    return context | {"campaign": seat.campaign, "character": seat.character}
