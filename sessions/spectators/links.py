"""Making a spectator's link, and revoking it."""

from datetime import datetime

from django.http import HttpRequest
from django.urls import reverse
from pydantic import Field

from endpoints.answers import Answer, Listing
from endpoints.operations import Call, operation
from rules.refusals import NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Value
from sessions.core.access import find_campaign
from sessions.core.journal import lock_campaign, record
from sessions.core.links import url_of
from sessions.core.models import Campaign, SpectatorLink

MAX_LINKS = 20


class Audience(Value):
    tracks: bool = Field(default=False, description="They also see the party's tracks.")


class ShownSpectatorLink(Answer):
    id: str
    tracks: bool
    created: datetime
    url: str | None = Field(description="A page that needs no login. Only a GM is told.")
    token: str | None = Field(description="Reads `events/`, `stream/` and `screen/`. For a GM.")


def _show(link: SpectatorLink, request: HttpRequest | None, whole: bool) -> ShownSpectatorLink:
    return ShownSpectatorLink(
        id=link.id,
        tracks=link.tracks,
        created=link.created,
        url=url_of(request, reverse("watch", args=[link.code])) if whole else None,
        token=link.code if whole else None,
    )


def links_of(campaign: Campaign, call: Call, gm: bool) -> list[ShownSpectatorLink]:
    # A link would outlive the read-only token that had learnt it.
    whole = gm and not (call.actor.token and call.actor.token.read_only)
    links = campaign.spectator_links.order_by("created")
    return [_show(link, call.actor.request, whole) for link in links]


@operation("GET campaigns/{campaign_id}/spectators/", page="settings", tag="spectators")
def list_spectator_links(call: Call, campaign_id: str) -> Listing[ShownSpectatorLink]:
    """The links by which anyone may watch. Every member may know that they exist."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    return Listing(results=links_of(campaign, call, viewer.gm))


@operation("POST campaigns/{campaign_id}/spectators/", status=201, tag="spectators")
def create_spectator_link(call: Call, asked: Audience, campaign_id: str) -> ShownSpectatorLink:
    """Let anyone watch public rolls and posts, open clocks and turns. It is logged. GM only."""
    campaign, viewer = lock_campaign(call.user, campaign_id)
    viewer.require_gm()
    if campaign.spectator_links.count() >= MAX_LINKS:
        message = _("A campaign has at most %(limit)s links for spectators. Revoke some.")
        raise Refusal("too_many_links", message, limit=MAX_LINKS)
    link = campaign.spectator_links.create(tracks=asked.tracks)
    record(campaign.id, "spectators.invited", call.user, by_gm=True, result=asked.model_dump())
    return _show(link, call.actor.request, whole=True)


@operation("DELETE campaigns/{campaign_id}/spectators/{spectator_id}/", tag="spectators")
def revoke_spectator_link(call: Call, campaign_id: str, spectator_id: str) -> None:
    """Its page and its token stop at once. GM only."""
    campaign, viewer = lock_campaign(call.user, campaign_id)
    viewer.require_gm()
    if not campaign.spectator_links.filter(id=spectator_id).delete()[0]:
        raise NotFound
    record(campaign.id, "spectators.revoked", call.user, by_gm=True)
