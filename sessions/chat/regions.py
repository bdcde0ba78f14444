"""What the screens show of a campaign's chats."""

from sessions.live.screens import CampaignScreen, Context


def on_dashboard(screen: CampaignScreen) -> Context:
    # A pause that the service has asked for passes by itself.
    troubled = screen.campaign.destinations.exclude(trouble__in=["", "slow_down"])
    return {"services": sorted(set(troubled.values_list("service", flat=True)))}


def for_posting(screen: CampaignScreen) -> Context:
    return {"has_chats": screen.viewer.gm and screen.campaign.destinations.exists()}
