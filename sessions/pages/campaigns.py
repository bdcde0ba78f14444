"""A campaign's own page, and its dashboard."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from doors.bodies import form_body
from doors.operations import Call
from doors.pages import go
from rules.systems import SYSTEMS
from sessions.access import SEATS, Viewer, find_campaign, seats_in, usual_session
from sessions.dashboard import last_roll, watched
from sessions.log import Log
from sessions.models import Campaign, GameSession, Seat
from sessions.operations import campaigns, game_sessions, invites, members
from sessions.pages.live import Context, live_page
from sessions.pages.offers import Offers, TableOffers
from sessions.shown import show_character


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/new.html", {"systems": SYSTEMS.values()})


def chosen_session(call: Call, campaign: Campaign, viewer: Viewer) -> GameSession | None:
    return usual_session(campaign, viewer, form_body(call.request).get("session", [""])[-1])


def _table(campaign: Campaign, viewer: Viewer, seats: list[Seat]) -> Context:
    party = [show_character(seat, viewer) for seat in seats]
    sessions = game_sessions.sessions_of(campaign, viewer)
    return {
        "journal_id": campaign.id,
        "campaign": campaign,
        "viewer": viewer,
        "lists": campaign.rules.lists,
        "party": [character for character in party if not character.archived],
        "archive": [character for character in party if character.archived],
        "sessions": sessions,
        "led": {session.id for session in sessions if viewer.runs(session.id)},
    }


@live_page("campaigns/campaign.html")
def campaign(call: Call, campaign_id: str) -> Context:
    campaign, viewer = find_campaign(call.user, campaign_id)
    context = _table(campaign, viewer, seats_in(campaign, viewer))
    everyone = members.members_of(campaign)
    lone = SEATS.filter(campaign=None, character__owner=call.user, character__archived=False)
    return context | {
        "mine": [character for character in context["party"] if character.owner == call.user.id],
        "members": everyone,
        "sole_gm": sum(member.role == "gm" for member in everyone) == 1,
        "invites": invites.invites_of(campaign, call.request) if viewer.gm else [],
        "house_rules": campaign.read_house_rules(),
        "bringable": list(lone.filter(character__system=campaign.system)),
    }


@live_page("campaigns/lore.html")
def lore(call: Call, campaign_id: str) -> Context:
    campaign, viewer = find_campaign(call.user, campaign_id)
    return {
        "journal_id": campaign.id,
        "campaign": campaign,
        "viewer": viewer,
        "gm": viewer.gm,
        "lists": campaign.rules.lists,
        "lore": campaign.read_lore(),
        "table_offers": TableOffers(campaign, None, viewer),
    }


def _card(seat: Seat, viewer: Viewer) -> Context:
    sheet = seat.character.read_sheet()
    offers = Offers(seat, viewer, sheet)
    return {
        "character": seat.character,
        "table": offers.table,
        "approved": seat.approved,
        "tracks": seat.character.rules.tracks(sheet, offers.table),
        "offers": offers,
        "last_roll": last_roll(seat, viewer),
    }


@live_page("campaigns/dashboard.html", urgent=True)
def dashboard(call: Call, campaign_id: str) -> Context:
    campaign, viewer = find_campaign(call.user, campaign_id)
    session = chosen_session(call, campaign, viewer)
    if session and not viewer.runs(session.id) and "session" not in call.request.GET:
        session = None
    everyone = seats_in(campaign, viewer)
    seats = watched(everyone, viewer, session)
    here = {seat.character_id for seat in seats}
    context = _table(campaign, viewer, everyone)
    return context | {
        "session": session,
        "scene": campaign.rules.scene.model_validate(session.scene) if session else None,
        "lore": campaign.read_lore(),
        "table_offers": TableOffers(campaign, session, viewer),
        "cards": [_card(seat, viewer) for seat in seats],
        "absent": [c for c in context["party"] if c.id not in here and not c.session],
        "events": Log(campaign.id, session.id if session else None).read(viewer, 20)[0],
    }


@campaigns.create_campaign.reply
def after_creating(call: Call, campaign: campaigns.ShownCampaign) -> HttpResponse:
    return go("campaign", campaign.id)


@game_sessions.open_session.reply
@game_sessions.resume_session.reply
def after_opening(call: Call, session: game_sessions.ShownSession) -> HttpResponse:
    return go("dashboard", session.campaign)


@members.create_login_link.reply
def show_way_back(call: Call, way_back: members.WayBack) -> HttpResponse:
    return render(call.request, "campaigns/people.html#way_back", {"way_back": way_back})


@members.remove_member.reply
def after_removing(call: Call, answer: None) -> HttpResponse:
    assert call.request.resolver_match is not None
    left = call.request.resolver_match.kwargs["user_id"] == call.user.id
    return go("home") if left else HttpResponse(status=204)
