"""A campaign's people: their roles, removing them, and letting a guest back in."""

from collections import defaultdict

from django.db.models import QuerySet
from django.urls import reverse
from pydantic import Field

from accounts.credentials import new_login_link
from accounts.models import User
from endpoints.answers import Answer, Listing
from endpoints.operations import Call, operation
from endpoints.writes import writing
from rules.refusals import NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Value
from sessions.core.access import find_campaign
from sessions.core.journal import lock_campaign, record
from sessions.core.links import Link, links_to
from sessions.core.models import Attendance, Campaign, Event, GameSession, Member
from sessions.core.namesakes import labels_of
from sessions.core.roles import Viewer
from sessions.core.shown import Named, Role
from sessions.engine.membership import dismiss, step_down
from sessions.engine.seating import announce
from sessions.party.keeping import keep_copies


class NewRole(Value):
    role: Role
    share_sessions: bool = Field(
        default=False, description="A new GM also runs your unfinished sessions that they play in."
    )


class ShownMember(Answer):
    id: str
    name: str
    label: str = Field(description="The name, numbered if another member's looks the same.")
    role: Role
    guest: bool
    characters: list[Named] = Field(description="Those that would leave with the member.")


class WayBack(Answer):
    name: str
    code: str
    links: list[Link]


def members_of(campaign: Campaign) -> list[ShownMember]:
    members = campaign.members.select_related("user").order_by("-gm", "id")
    labels, owned = labels_of(members), defaultdict(list)
    # Only NPCs can be hidden, so every member knows of these.
    seats = campaign.seats.filter(npc=False, secret=None).order_by("character__created")
    for owner, character_id, name in seats.values_list("character__owner", "pk", "character__name"):
        owned[owner].append(Named(id=character_id, name=name))
    return [
        ShownMember(
            id=member.user_id,
            name=member.user.name,
            label=labels[member.user_id],
            role="gm" if member.gm else "player",
            guest=member.user.guest,
            characters=owned[member.user_id],
        )
        for member in members
    ]


def attending(campaign: Campaign) -> QuerySet[Attendance]:
    """Who has brought a character to the sessions that have not ended."""
    return Attendance.objects.filter(session__campaign=campaign, session__ended=None)


def _share_sessions(member: Member, actor: User, viewer: Viewer) -> None:
    played = attending(member.campaign).filter(player=member.user).values("session_id")
    for session in GameSession.objects.filter(id__in=played).exclude(gms=member.user):
        if viewer.runs(session.id):
            session.gms.add(member.user)
            announce(session, "shared", actor, viewer, [], member=member.user)


def find_member(campaign_id: str, user_id: str) -> Member:
    members = Member.objects.select_related("user")
    if member := members.filter(campaign_id=campaign_id, user_id=user_id).first():
        return member
    raise NotFound


@operation("GET campaigns/{campaign_id}/members/", page="campaign", tag="members")
def list_members(call: Call, campaign_id: str) -> Listing[ShownMember]:
    """A campaign's GMs and players."""
    campaign, _viewer = find_campaign(call.user, campaign_id)
    return Listing(results=members_of(campaign))


@operation("PATCH campaigns/{campaign_id}/members/{user_id}/", tag="members")
def set_role(call: Call, asked: NewRole, campaign_id: str, user_id: str) -> ShownMember:
    """Make a member a co-GM, or a player again. GM only.

    A former GM's NPCs and hidden clocks pass to the other GMs, shared or not.
    """
    campaign, viewer = lock_campaign(call.user, campaign_id)
    viewer.require_gm()
    member = find_member(campaign.id, user_id)
    if member.gm != (asked.role == "gm"):
        if member.gm:
            step_down(member, call.user)
        elif member.user.guest:
            raise Refusal("guest", _("A guest must set a password before becoming a GM."))
        member.gm = not member.gm
        member.save()
        result = {"role": asked.role}
        record(campaign.id, "member.role", call.user, by_gm=True, member=member.user, result=result)
        if member.gm and asked.share_sessions:
            _share_sessions(member, call.user, viewer)
    return next(shown for shown in members_of(campaign) if shown.id == user_id)


@operation("DELETE campaigns/{campaign_id}/members/{user_id}/", tag="members")
def remove_member(call: Call, campaign_id: str, user_id: str) -> None:
    """Remove a member as the GM, or leave. Their characters go with them.

    A GM's NPCs and hidden clocks pass to the other GMs, shared or not. Of a removed guest's
    first 10 characters, you get copies in the campaign's archive.
    """
    campaign, viewer = lock_campaign(call.user, campaign_id)
    if user_id != call.user.id:
        viewer.require_gm()
    member = find_member(campaign.id, user_id)
    if member.user.guest and user_id != call.user.id:
        keep_copies(member, call.user, viewer)
    dismiss(member, call.user, viewer)


@operation(
    "POST campaigns/{campaign_id}/members/{user_id}/login-links/",
    status=201,
    credentials=True,
    tag="members",
)
def create_login_link(call: Call, campaign_id: str, user_id: str) -> WayBack:
    """Make a link that logs a guest back in, once, within a week. GM only."""
    with writing():
        campaign, viewer = lock_campaign(call.user, campaign_id)
        viewer.require_gm()
        guest = find_member(campaign.id, user_id).user
        if not guest.guest:
            raise Refusal("not_a_guest", _("This member has a password, and logs in with it."))
        code = new_login_link(guest)
        scope = Event.Scope.GM
        record(campaign.id, "member.link", call.user, by_gm=True, member=guest, scope=scope)
    links = links_to(call.actor.request, reverse("enter", args=[code]))
    return WayBack(name=guest.name, code=code, links=links)
