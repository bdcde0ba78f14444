"""Making a campaign, the ways of arriving at one, and its World page."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django_htmx.http import HttpResponseClientRedirect

from accounts.pages import go_home, login_url
from endpoints.operations import Call, user_of
from endpoints.pages import go
from rules.refusals import NotFound
from rules.systems import SYSTEMS
from sessions.archive.placeholders import placeholder_user
from sessions.campaigns import deleting, invites, members, operations
from sessions.core.access import SEATS, find_campaign
from sessions.core.models import Campaign, Event
from sessions.core.shown import ShownCampaign
from sessions.engine.availability import TableAvailability
from sessions.live.pages import live_page
from sessions.live.screens import Context


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/new.html", {"systems": SYSTEMS.values()})


def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account")
    code = request.GET.get("invite", "")
    context = {
        "needs_invite": invites.sign_up_needs_invite(),
        "code": code,
        "login_url": login_url(code),
    }
    return render(request, "campaigns/sign_up.html", context)


def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        campaign = invites.invited_to(code)
    except NotFound:
        return render(request, "campaigns/join.html", status=404)
    if campaign.members.filter(user__id=request.user.pk).exists():
        return redirect("campaign", campaign.id)
    context = {
        "invitation": campaign,
        "code": code,
        "login_url": login_url(code),
        "moved": _was_imported(campaign),
    }
    return render(request, "campaigns/join.html", context)


def _was_imported(campaign: Campaign) -> bool:
    """Then its log begins with people who are only names."""
    events = Event.objects.filter(journal_id=campaign.id, actor__isnull=False).order_by("seq")
    mark = events.values_list("actor__password", flat=True).first()
    return mark == placeholder_user(campaign, "", "").password


@invites.sign_up.reply
@invites.join_as_guest.reply
def after_welcome(request: HttpRequest, welcome: invites.Welcome) -> HttpResponse:
    if welcome.campaign is None:
        return go("home")
    return HttpResponseClientRedirect(f"{reverse('new_character')}?campaign={welcome.campaign}")


@invites.accept_invite.reply
def after_accepting(request: HttpRequest, campaign: ShownCampaign) -> HttpResponse:
    return go("campaign", campaign.id)


@live_page("campaigns/lore.html")
def lore(call: Call, campaign_id: str) -> Context:
    campaign, viewer = find_campaign(call.user, campaign_id)
    party = SEATS.filter(campaign=campaign, npc=False, character__archived=False)
    seats = party.order_by("character__name") if viewer.gm else []
    return {
        "journal_id": campaign.id,
        "campaign": campaign,
        "viewer": viewer,
        "gm": viewer.gm,
        "lists": campaign.rules.lists,
        "lore": campaign.read_lore(),
        "table_offers": TableAvailability(campaign, None, viewer),
        "characters": [seat.character for seat in seats if viewer.sees(seat)],
    }


@operations.create_campaign.reply
def after_creating(request: HttpRequest, campaign: ShownCampaign) -> HttpResponse:
    return go("campaign", campaign.id)


@members.create_login_link.reply
def show_way_back(request: HttpRequest, way_back: members.WayBack) -> HttpResponse:
    return render(request, "campaigns/people.html#way_back", {"way_back": way_back})


@members.remove_member.reply
def after_removing(request: HttpRequest, answer: None) -> HttpResponse:
    assert request.resolver_match is not None
    left = request.resolver_match.kwargs["user_id"] == user_of(request).id
    return go("home") if left else HttpResponse(status=204)


deleting.delete_campaign.reply(go_home)


urlpatterns = [
    path("signup/", sign_up, name="sign_up"),
    path("join/<slug:code>/", join, name="join"),
    path("campaigns/new/", new_campaign, name="new_campaign"),
    path("campaigns/<slug:campaign_id>/world/", lore, name="lore"),
]
