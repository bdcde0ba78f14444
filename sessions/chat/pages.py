"""The GM's page for a campaign's chats."""

from django.conf import settings
from django.urls import path

from endpoints.operations import Call
from sessions.chat.operations import destinations_of
from sessions.core.access import find_campaign
from sessions.core.models import GameSession
from sessions.live.pages import live_page
from sessions.live.screens import CampaignScreen, Context


@live_page("chat/chat.html")
def chat(call: Call, campaign_id: str) -> Context:
    campaign, viewer = find_campaign(call.user, campaign_id)
    viewer.require_gm()
    destinations = destinations_of(campaign)
    unfinished = campaign.sessions.exclude(state=GameSession.State.ENDED).order_by("opened")
    return CampaignScreen(call, campaign, viewer).context() | {
        "destinations": destinations,
        "not_theirs": [each.id for each in destinations if not viewer.runs(each.session)],
        "sessions": [session for session in unfinished if viewer.runs(session.id)],
        "languages": settings.LANGUAGES,
    }


urlpatterns = [
    path("campaigns/<slug:campaign_id>/chat/", chat, name="chat"),
]
