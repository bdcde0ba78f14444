"""A campaign's home, and its people and settings."""

from endpoints.operations import Call
from sessions.core.access import find_campaign
from sessions.live.pages import live_page
from sessions.live.screens import CampaignScreen, Context


@live_page("screens/campaign.html", by_regions=True)
def campaign(call: Call, campaign_id: str) -> Context:
    screen = CampaignScreen(call, *find_campaign(call.user, campaign_id))
    return screen.context() | {"party": screen.party}


@live_page("screens/settings.html", by_regions=True)
def settings(call: Call, campaign_id: str) -> Context:
    return CampaignScreen(call, *find_campaign(call.user, campaign_id)).context()
