"""What other screens show of pages. Where there are none, they show nothing."""

from collections import defaultdict

from sessions.live.screens import CampaignScreen, Context, SheetScreen
from sessions.wiki.library import Library
from sessions.wiki.models import Pin
from sessions.wiki.operations import mentions_of
from sessions.wiki.pins import pinned_at

ON_HOME = 6


def _library(screen: CampaignScreen) -> Library:
    return Library(screen.campaign.id, screen.viewer)


def on_campaign(screen: CampaignScreen) -> Context:
    # Not by the time of their editing, which changes with no word to this screen.
    pages = screen.read(_library).readable.order_by("-created").values("id", "title", "kind")
    return {"pages": list(pages[:ON_HOME])}


def on_plans(screen: CampaignScreen) -> Context:
    pins = Pin.objects.filter(page__in=screen.read(_library).readable, plan__isnull=False)
    pinned = defaultdict(list)
    for plan_id, *page in pins.order_by("page__key").values_list("plan", "page", "page__title"):
        pinned[plan_id].append(page)
    return {"pinned": pinned}


def on_dashboard(screen: CampaignScreen) -> Context:
    if screen.session is None:
        return {}
    return {
        "pinned": list(pinned_at(screen.session.id, screen.read(_library)).values("id", "title"))
    }


def on_sheet(screen: SheetScreen) -> Context:
    return {"backlinks": mentions_of(screen.seat, screen.viewer)}
