"""The log of a campaign or of one character, a page at a time."""

from pydantic import Field

from doors.bodies import form_body
from doors.operations import Call
from rules.values import Value
from sessions.access import Viewer, find_campaign, find_seat
from sessions.log import Log
from sessions.pages.campaigns import chosen_session
from sessions.pages.live import Context, live_page

PAGE = 50


class Older(Value):
    before: int | None = Field(default=None, ge=0)


def _stretch(call: Call, log: Log, viewer: Viewer) -> Context:
    before = call.parse(Older, {"before": form_body(call.request).get("before", [""])}).before
    events, more = log.read(viewer, PAGE, before)
    return {
        "journal_id": log.journal_id,
        "viewer": viewer,
        "events": events,
        "before": before,
        "older": events[-1].seq if more else None,
    }


@live_page("log/log.html")
def campaign_log(call: Call, campaign_id: str) -> Context:
    campaign, viewer = find_campaign(call.user, campaign_id)
    session = chosen_session(call, campaign, viewer)
    context = _stretch(call, Log(campaign.id, session.id if session else None), viewer)
    return context | {"campaign": campaign, "session": session}


@live_page("log/log.html")
def character_log(call: Call, character_id: str) -> Context:
    seat, viewer = find_seat(call.user, character_id)
    context = _stretch(call, Log(seat.journal_id, character_id=character_id), viewer)
    return context | {"campaign": seat.campaign, "character": seat.character}
