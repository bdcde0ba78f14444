"""The spectators' page, and what members' pages say of it."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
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
from sessions.core.spectating import link_named
from sessions.core.visibility import sees_outcome
from sessions.live.drawing import Drawing, unmarked
from sessions.live.feeds import Feed, message, stream
from sessions.live.rounds import Round
from sessions.live.screens import CampaignScreen, Context, SheetScreen
from sessions.spectators.links import links_of
from sessions.spectators.screen import screen_of

TEMPLATE = "spectators/watch.html"


def _context(campaign: Campaign, roster: Roster, session_id: str | None, tracks: bool) -> Context:
    screen = screen_of(campaign, roster.spectator(), session_id, tracks)
    return {"campaign": campaign, "screen": screen, "portraits": roster.portraits}


class WatchFeed(Feed):
    """One spectator's page. All of a link's pages share one drawing."""

    large = True

    def __init__(self, link: SpectatorLink, session_id: str | None) -> None:
        super().__init__(link)
        self.journal_id, self.code, self.tracks = link.campaign_id, link.code, link.tracks
        self.session_id, self.drawing, self.cursor = session_id, Drawing(), 0

    def read(self, round: Round) -> str:
        stale = self.unlogged or self._is_news(round)
        self.behind = self.unlogged = False
        self.cursor = round.head
        if not stale:
            return ""
        if (key := (self.code, self.session_id)) not in round.drawn:
            campaign = Campaign.objects.get(id=self.journal_id)
            context = _context(campaign, round.roster, self.session_id, self.tracks)
            with translation.override(campaign.language):
                round.drawn[key] = render_to_string(
                    f"{TEMPLATE}#live", context | {"code": self.code}
                )
        told = self.drawing.replace(round.drawn[key])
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
    link, mode = _find_link(code), request.GET.get("live")
    asked = Call.of_page(request).parse(WhichSession, query(request, WhichSession.model_fields))
    if mode == "stream":
        return stream(request, WatchFeed(link, asked.session))
    context = _context(link.campaign, Roster(link.campaign_id), asked.session, link.tracks)
    # It is often a GM's browser that shows it, and nothing of theirs belongs on the TV.
    context |= {"code": code, "overlay": "overlay" in request.GET, "user": None}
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
    return {"watched": screen.campaign.spectator_links.order_by("tracks").last()}


def on_sheet(screen: SheetScreen) -> Context:
    links = SpectatorLink.objects.filter(campaign=screen.seat.campaign_id, tracks=True)
    own = screen.seat.campaign_id and screen.viewer.owns(screen.seat) and not screen.seat.npc
    return {"watched": links.first() if own else None}


urlpatterns = [
    path("watch/<slug:code>/", watch, name="watch"),
    path("watch/<slug:code>/portraits/<slug:character_id>/", portrait, name="watched_portrait"),
]
