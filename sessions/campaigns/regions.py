"""What the screens show of campaigns and their people."""

from sessions.campaigns.invites import invites_of
from sessions.campaigns.members import attending, members_of
from sessions.core.models import GameSession, Member
from sessions.live.screens import CampaignScreen, Context, Screen


def on_home(screen: Screen) -> Context:
    members = Member.objects.filter(user=screen.call.user).select_related("campaign")
    running = GameSession.objects.filter(campaign__members__user=screen.call.user, state="running")
    return {
        "members": members.order_by("-id"),
        "running": dict(running.values_list("campaign_id", "title")),
    }


def invites(screen: CampaignScreen) -> Context:
    return {"invites": invites_of(screen.campaign, screen.call.request) if screen.viewer.gm else []}


def inviting(screen: CampaignScreen) -> Context:
    viewer = screen.viewer
    empty = all(each.npc or each.owner == viewer.user_id for each in screen.party)
    return invites(screen) | {"empty": empty}


def members(screen: CampaignScreen) -> Context:
    everyone, viewer = members_of(screen.campaign), screen.viewer
    came = attending(screen.campaign).values_list("player_id", "session_id") if viewer.gm else []
    return {
        "members": everyone,
        "sole_gm": sum(member.role == "gm" for member in everyone) == 1,
        "has_invites": viewer.gm and screen.campaign.invites.exists(),
        "playing": {player for player, session_id in came if viewer.runs(session_id)},
    }


def on_dashboard(screen: CampaignScreen) -> Context:
    """The sessions in which this GM is a player, which is why their cards are missing."""
    viewer = screen.viewer
    if screen.session or not viewer.has_co_gms:
        return {}
    unfinished = screen.campaign.sessions.filter(ended=None).order_by("opened")
    return {"played": [session for session in unfinished if not viewer.runs(session.id)]}


def settings(screen: CampaignScreen) -> Context:
    return {"house_rules": screen.campaign.read_house_rules()}
