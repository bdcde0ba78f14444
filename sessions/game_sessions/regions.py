"""What the screens show of sessions."""

from operator import attrgetter

from sessions.core.models import GameSession
from sessions.game_sessions.operations import sessions_of
from sessions.game_sessions.recap import recap
from sessions.live.screens import CampaignScreen, Context, SheetScreen
from sessions.versions.keeping import SUMMARY

# More characters than this do not all come to one session, so none is ticked for it.
SMALL_PARTY = 12


def sessions(screen: CampaignScreen) -> Context:
    campaign, viewer = screen.campaign, screen.viewer
    listed = sessions_of(campaign, viewer)
    system, unfinished = campaign.rules, [session for session in listed if not session.ended]
    can_take = system.begin(system.opening()).exclusive
    return {
        # Those that a new session may take characters out of.
        "yielding": [
            s.id
            for s in unfinished
            if can_take and not system.scene.model_validate(s.scene).exclusive
        ],
        "own": [each for each in screen.party if each.owner == viewer.user_id and not each.npc],
        "sessions": listed,
        "unfinished": unfinished,
        "ended": sorted((s for s in listed if s.ended), key=attrgetter("ended"), reverse=True),
        "small_party": sum(not each.npc for each in screen.party) <= SMALL_PARTY,
        "led": {session.id for session in listed if viewer.runs(session.id)},
        "gms": campaign.members.filter(gm=True).select_related("user").order_by("id"),
    }


def on_recap(screen: CampaignScreen) -> Context:
    assert screen.session is not None
    erased = screen.campaign.text_versions.filter(subject_id=screen.session.id, field=SUMMARY)
    return {"recap": recap(screen.session, screen.viewer), "has_versions": erased.exists}


def on_sheet(screen: SheetScreen) -> Context:
    """Between the character's own sessions, the last one that it came to."""
    seat, viewer = screen.seat, screen.viewer
    if (campaign := seat.campaign) is None or seat.session_id or not viewer.reads(seat):
        return {}
    if screen.session and screen.session.attendance.filter(character=seat.pk).exists():
        return {}
    came = campaign.sessions.filter(attendance__character=seat.pk, ended__isnull=False)
    return {"last_session": came.order_by("ended").only("title").last()}


def open_sessions(screen: SheetScreen) -> Context:
    """Those that the character's owner may bring it to, or take it out of."""
    seat = screen.seat
    if seat.campaign is None or seat.npc or seat.character.archived or not screen.viewer.owns(seat):
        return {}
    if seat.session:
        return {"may_leave": seat.session.open}
    running = seat.campaign.sessions.filter(open=True, state=GameSession.State.RUNNING)
    return {"open_sessions": running.order_by("opened").only("title", "campaign")[:3]}
