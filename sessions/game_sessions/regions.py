"""What the screens show of sessions."""

from operator import attrgetter

from sessions.game_sessions.operations import sessions_of
from sessions.game_sessions.recap import recap
from sessions.live.screens import CampaignScreen, Context, SheetScreen

# More characters than this do not all come to one session, so none is ticked for it.
SMALL_PARTY = 12


def sessions(screen: CampaignScreen) -> Context:
    campaign, viewer = screen.campaign, screen.viewer
    listed = sessions_of(campaign, viewer)
    return {
        "sessions": listed,
        "unfinished": [session for session in listed if not session.ended],
        "ended": sorted((s for s in listed if s.ended), key=attrgetter("ended"), reverse=True),
        "small_party": sum(not each.npc for each in screen.party) <= SMALL_PARTY,
        "led": {session.id for session in listed if viewer.runs(session.id)},
        "gms": campaign.members.filter(gm=True).select_related("user").order_by("id"),
    }


def on_recap(screen: CampaignScreen) -> Context:
    assert screen.session is not None
    return {"recap": recap(screen.session, screen.viewer)}


def on_sheet(screen: SheetScreen) -> Context:
    """Between sessions, the last one that the character came to."""
    campaign, viewer = screen.seat.campaign, screen.viewer
    if campaign is None or screen.session or not viewer.reads(screen.seat):
        return {}
    came = campaign.sessions.filter(attendance__character=screen.seat.pk, ended__isnull=False)
    return {"last_session": came.order_by("ended").only("title").last()}
