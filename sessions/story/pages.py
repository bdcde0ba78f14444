"""The story's page, with the box in which one posts, and what an event's page shows of a post."""

from urllib.parse import urlencode

from django.urls import path
from pydantic import Field

from endpoints.bodies import query
from endpoints.operations import Call
from sessions.campaigns.members import members_of
from sessions.core.access import WHOLE_CAMPAIGN, find_campaign, session_of, usual_session
from sessions.core.actions import NOTE
from sessions.core.bookkeeping import is_bookkeeping
from sessions.core.log import Log
from sessions.core.models import Campaign, Event, GameSession, Seat
from sessions.core.roles import Viewer
from sessions.core.visibility import show_event
from sessions.live.pages import live_page
from sessions.live.screens import CampaignScreen, Context, EventScreen
from sessions.story.posts import paused_with, rolls_to_carry, wordings_of
from sessions.story.reading import STRETCH, FromWhere, back_from, place_in, read_on, story_of
from sessions.story.waiting import still_awaited
from sessions.wiki.library import Library

# Of what has been read, this much stands above the rest, to pick the thread up.
CONTEXT = 3
OFFERED_ROLLS = 6


class Leafing(FromWhere):
    before: int | None = Field(default=None, ge=0)
    latest: bool = False
    # The reader's place as the page opened, which its stream must keep to as they read on.
    place: int | None = Field(default=None, ge=0)


def _voices(campaign: Campaign, viewer: Viewer, session: GameSession | None) -> list[Seat]:
    """The viewer's own characters, those in the session first, and then a GM's NPCs."""
    seats = campaign.seats.filter(secret=None, character__archived=False)
    seats = seats.select_related("character", "session").order_by("-character__created")
    seats = seats.only(
        "campaign", "session__title", "secret", "npc", "character__name", "character__owner"
    )
    own = (s for s in seats if (viewer.controls(s) if s.npc else viewer.owns(s)))
    return sorted(
        own, key=lambda seat: (seat.npc, session is None or seat.session_id != session.id)
    )


def _composer(campaign: Campaign, viewer: Viewer, session: GameSession | None) -> Context:
    rolls, last_post = rolls_to_carry(campaign.id, viewer.user_id)
    # An evening's rolls were made for the table, and a new character's for its sheet.
    rolls = [r for r in rolls if not (is_bookkeeping(r.action) or (r.session and r.session.ended))]
    fresh = sum(roll.seq > last_post for roll in rolls)
    offered = rolls[-min(max(fresh, 2), OFFERED_ROLLS) :]
    shown = (show_event(roll, viewer, nested=True) for roll in offered)
    own = (roll for roll in offered if not (roll.concealed or (roll.by_gm and roll.cast)))
    voices, gm = _voices(campaign, viewer, session), viewer.runs(session.id if session else None)
    return {
        "session": session,
        "gm": gm,
        "hand_rolls": gm or campaign.hand_rolls,
        "voices": voices,
        "paused": dict(paused_with(campaign.id).values_list("character", "session__title")),
        "several": campaign.sessions.filter(ended=None).count() > 1,
        "voice": next((seat.character for seat in voices if not (gm or seat.npc)), None),
        "people": [member for member in members_of(campaign) if member.id != viewer.user_id],
        "rolls": [roll for roll in shown if roll],
        "ticked": [roll.id for roll in own if roll.seq > last_post],
    }


@live_page("story/story.html")
def story(call: Call, campaign_id: str) -> Context:
    campaign, viewer = find_campaign(call.user, campaign_id)
    asked = call.parse(Leafing, query(call.request, Leafing.model_fields))
    shown = None if asked.session == WHOLE_CAMPAIGN else session_of(campaign, asked.session)
    log = story_of(campaign.id, shown.id if shown else None)
    place = place_in(log, viewer) if asked.place is None else asked.place
    if asked.after is not None:
        after = asked.after
    elif asked.before is not None:
        after = back_from(log, viewer, asked.before, STRETCH)
    else:
        after = back_from(log, viewer, *(None, 10) if asked.latest else (place + 1, CONTEXT))
    events, rest = read_on(log, viewer, after)
    session = (
        shown if shown and not shown.ended else usual_session(campaign, viewer, None, page=True)
    )
    return _composer(campaign, viewer, session) | {
        "journal_id": campaign.id,
        "campaign": campaign,
        "viewer": viewer,
        "shown_session": shown,
        "events": events,
        "first_new": place and next((event.id for event in events if event.seq > place), None),
        "place": place,
        "after": after,
        "rest": rest,
        "held": urlencode({"after": after, "place": place}),
        "which": urlencode({"session": shown.id if shown else WHOLE_CAMPAIGN}),
        "owing": (owing := still_awaited(viewer, campaign.id, shown)),
        "awaited": owing.pop(viewer.user_id, None),
    }


def over_the_log(screen: CampaignScreen) -> Context:
    notes = Log(screen.campaign.id, kind=Event.Kind.NOTE)
    pages = Library(screen.campaign.id, screen.viewer).readable
    return {"written": lambda: pages.exists() or notes.read(screen.viewer, 1)[0]}


def on_event(screen: EventScreen) -> Context:
    return {"earlier": wordings_of(screen.event)[1:]} if screen.event.action == NOTE else {}


urlpatterns = [path("campaigns/<slug:campaign_id>/story/", story, name="story")]
