"""The spectators' page, and what members' pages say of it."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotFound
from django.template.loader import render_to_string
from django.urls import path
from django.utils import translation

from endpoints.bodies import query
from endpoints.operations import Call
from rules.refusals import NotFound
from sessions.core.access import SEATS
from sessions.core.inputs import WhichSession
from sessions.core.models import Campaign, SpectatorLink
from sessions.core.pictures import give_picture
from sessions.core.roles import Roster
from sessions.core.spectating import link_named, widest_link
from sessions.core.visibility import sees_outcome
from sessions.live.drawing import Drawing, unmarked
from sessions.live.feeds import Feed, message, stream
from sessions.live.rounds import Round
from sessions.live.screens import CampaignScreen, Context, SheetScreen
from sessions.spectators.links import links_of
from sessions.spectators.screen import screen_of

TEMPLATE = "spectators/watch.html"


@dataclass(frozen=True)
class View:
    """All that a drawing depends on, beside the campaign."""

    code: str
    tracks: bool
    session_id: str | None
    overlay: bool

    def context(self, campaign: Campaign, roster: Roster) -> Context:
        kinds = ["roll"] if self.overlay else ["roll", "note"]
        screen = screen_of(campaign, roster.spectator(), self.session_id, self.tracks, kinds)
        return {"campaign": campaign, "screen": screen, "portraits": roster.portraits} | vars(self)


class WatchFeed(Feed):
    """One spectator's page. All that have the same view share one drawing."""

    large = True

    def __init__(self, link: SpectatorLink, view: View) -> None:
        super().__init__(link)
        self.journal_id, self.view, self.drawing, self.cursor = link.campaign_id, view, Drawing(), 0

    def read(self, round: Round) -> str:
        stale = self.unlogged or self._is_news(round)
        self.behind = self.unlogged = False
        self.cursor = round.head
        if not stale:
            return ""
        if self.view not in round.drawn:
            campaign = Campaign.objects.get(id=self.journal_id)
            with translation.override(campaign.language):
                context = self.view.context(campaign, round.roster)
                round.drawn[self.view] = render_to_string(f"{TEMPLATE}#live", context)
        told = self.drawing.replace(round.drawn[self.view])
        return message(told) if told else ""

    def _is_news(self, round: Round) -> bool:
        news, viewer = round.news(self.cursor), round.roster.spectator()
        # A rule, a rename or an arrival may change the turns and the tracks with no event to see.
        return news is None or any(
            sees_outcome(event, viewer)
            or stale.despite_secret
            or (stale.topics and not event.secret_id)
            for event, stale in news
        )

    @property
    def ping(self) -> str:
        return message("", kind="ping")


def _find_link(code: str) -> SpectatorLink:
    if (link := link_named(code)) is None:
        raise NotFound
    return link


def watch(request: HttpRequest, code: str) -> HttpResponse:
    mode, overlay = request.GET.get("live"), "overlay" in request.GET
    if overlay and link_named(code) is None:
        # An error page would cover the whole picture of a stream.
        return HttpResponseNotFound("<!DOCTYPE html>")
    link = _find_link(code)
    asked = Call.of_page(request).parse(WhichSession, query(request, WhichSession.model_fields))
    view = View(code, link.tracks, asked.session, overlay)
    if mode == "stream":
        return stream(request, WatchFeed(link, view))
    # It is often a GM's browser that shows it, and nothing of theirs belongs on the TV.
    context = view.context(link.campaign, Roster(link.campaign_id)) | {"user": None}
    with translation.override(link.campaign.language):
        html = render_to_string(f"{TEMPLATE}#live" if mode else TEMPLATE, context, request)
    return HttpResponse(unmarked(html))


def portrait(request: HttpRequest, code: str, character_id: str) -> HttpResponseBase:
    seat = SEATS.filter(pk=character_id, campaign=_find_link(code).campaign, secret=None).first()
    if seat is None:
        raise NotFound
    return give_picture(
        Call.of_page(request), seat.character.portrait, seat.character.read_portrait
    )


def on_settings(screen: CampaignScreen) -> Context:
    links = links_of(screen.campaign, screen.call, screen.viewer.gm)
    sessions = list(screen.campaign.sessions.filter(ended=None).order_by("opened")) if links else []
    return {"links": links, "tables": sessions if len(sessions) > 1 else []}


def on_campaign(screen: CampaignScreen) -> Context:
    return {"watched": widest_link(screen.campaign)}


def on_sheet(screen: SheetScreen) -> Context:
    links = SpectatorLink.objects.filter(campaign=screen.seat.campaign_id, tracks=True)
    own = screen.seat.campaign_id and screen.viewer.owns(screen.seat) and not screen.seat.npc
    return {"watched": links.first() if own else None}


urlpatterns = [
    path("watch/<slug:code>/", watch, name="watch"),
    path("watch/<slug:code>/portraits/<slug:character_id>/", portrait, name="watched_portrait"),
]
