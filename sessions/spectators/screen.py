"""All that a spectator's screen shows at one moment."""

from collections.abc import Collection
from itertools import islice

from pydantic import Field

from endpoints.answers import Answer
from endpoints.operations import Call, operation
from sessions.clocks.operations import ShownClock, clocks_of
from sessions.core.access import session_of
from sessions.core.inputs import WhichSession
from sessions.core.journal import head
from sessions.core.log import Log
from sessions.core.models import Campaign, GameSession
from sessions.core.roles import Viewer
from sessions.core.shown import Named, ShownEvent
from sessions.core.spectating import find_audience, link_of, widest_link
from sessions.core.visibility import each_once
from sessions.turns.operations import turns_of
from sessions.turns.order import ShownTurns

LATEST = 7
# In events. So that a long stretch of secrets costs a drawing no more than a short one.
REACH = 300
MAX_TRACKED = 40


class ShownGauge(Answer):
    name: str
    value: int
    most: int


class Tracked(Named):
    tracks: list[ShownGauge]


class ShownScreen(Answer):
    campaign_name: str
    session: Named | None = Field(description="Whose turns, clocks and party these are.")
    turns: ShownTurns
    clocks: list[ShownClock]
    party: list[Tracked] = Field(description="Empty unless the link was made with `tracks`.")
    events: list[ShownEvent] = Field(description="The latest rolls and posts, newest first.")


def _party(campaign: Campaign, session: GameSession | None) -> list[Tracked]:
    seats = campaign.seats.filter(npc=False, secret=None, character__archived=False)
    if session:
        seats = seats.filter(pk__in=session.attendance.filter(left=False).values("character"))
    party = []
    for seat in seats.select_related("character").order_by("character__created")[:MAX_TRACKED]:
        gauges = campaign.rules.gauges(seat.character.read_sheet())
        tracks = [ShownGauge(name=name, value=g.value, most=g.most) for name, g in gauges.items()]
        party.append(Tracked(id=seat.pk, name=seat.character.name, tracks=tracks))
    return party


def screen_of(
    campaign: Campaign,
    viewer: Viewer,
    session_id: str | None,
    tracks: bool,
    kinds: Collection[str] = ("roll", "note"),
) -> ShownScreen:
    """Without a session, it has every session's events, and the table of the newest one."""
    unfinished = campaign.sessions.filter(ended=None).order_by("-state", "-opened")
    session = session_of(campaign, session_id) or unfinished.first()
    here = session.id if session else None
    log = Log(campaign.id, session_id, story=True, since=head(campaign.id) - REACH)
    seen = (shown for _event, shown in log.walk(viewer, None, size=2 * LATEST))
    told = list(islice((each for each in seen if each.kind in kinds), LATEST))
    revealed = {each.about.id for each in told if each.about}
    return ShownScreen(
        campaign_name=campaign.name,
        session=Named(id=session.id, name=session.title) if session else None,
        turns=turns_of(campaign, here, page=True).show(viewer),
        clocks=clocks_of(campaign, viewer, here),
        party=_party(campaign, session) if tracks else [],
        events=each_once([each for each in told if each.id not in revealed]),
    )


@operation("GET campaigns/{campaign_id}/screen/", page="watch", tag="spectators", admits=link_of)
def get_screen(call: Call, asked: WhichSession, campaign_id: str) -> ShownScreen:
    """What a spectator's token sees now. A member gets what the widest of the links shows."""
    campaign, viewer = find_audience(call, campaign_id)
    link = link_of(call.actor) or widest_link(campaign)
    assert viewer.roster is not None
    return screen_of(campaign, viewer.roster.spectator(), asked.session, bool(link and link.tracks))
