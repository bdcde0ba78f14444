"""Letting in those who hold a spectator's link, and no account."""

from endpoints.errors import NotLoggedIn
from endpoints.operations import Actor, Call
from rules.refusals import NotFound
from sessions.core.access import find_campaign
from sessions.core.models import Campaign, SpectatorLink
from sessions.core.roles import Roster, Viewer


def link_named(code: str) -> SpectatorLink | None:
    links = SpectatorLink.objects.select_related("campaign")
    return links.filter(code=code).first() if code.isalnum() else None


def link_of(actor: Actor) -> SpectatorLink | None:
    return None if actor.user else link_named(actor.bearer)


def widest_link(campaign: Campaign) -> SpectatorLink | None:
    """One that shows tracks, if any does."""
    return campaign.spectator_links.order_by("tracks").last()


def find_audience(call: Call, campaign_id: str) -> tuple[Campaign, Viewer]:
    """As `find_campaign`, for an operation that `admits=link_of`."""
    if call.actor.user:
        return find_campaign(call.user, campaign_id)
    if (link := link_of(call.actor)) is None:
        raise NotLoggedIn
    if link.campaign_id != campaign_id:
        raise NotFound
    return link.campaign, Roster(campaign_id).spectator()
