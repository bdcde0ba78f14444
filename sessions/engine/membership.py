"""Letting people into a campaign and out of it, under the journal's lock."""

from accounts.models import Notice, User
from endpoints.writes import INBOX, notify
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from sessions.core.access import SEATS
from sessions.core.journal import record
from sessions.core.models import Campaign, Event, Member
from sessions.core.roles import Viewer
from sessions.engine.handover import hand_over
from sessions.engine.seating import leave_campaign


def admit_player(user: User, campaign: Campaign) -> None:
    if campaign.members.filter(user=user).exists():
        return
    if user.guest:
        list(User.objects.select_for_update(no_key=True).filter(id=user.id))
        if Member.objects.filter(user=user).exists():
            message = _("A guest plays in one campaign. Set a password to join another.")
            raise Refusal("guest", message)
    if _was_removed(user, campaign):
        for gm in campaign.members.filter(gm=True):
            Notice.objects.create(
                user_id=gm.user_id,
                kind=Notice.Kind.RETURNED,
                campaign_name=campaign.name,
                about=user,
            )
    joined = record(campaign.id, "member.joined", user, member=user)
    campaign.members.create(user=user, read=joined.seq)
    notify(user.id + INBOX)


def _was_removed(user: User, campaign: Campaign) -> bool:
    partings = Event.objects.filter(member=user, journal_id=campaign.id, action="member.left")
    last = partings.order_by("seq").last()
    return last is not None and last.actor_id != user.id


def step_down(member: Member, actor: User) -> None:
    if not member.campaign.members.filter(gm=True).exclude(id=member.id).exists():
        raise Refusal("last_gm", _("A campaign needs a GM. Make someone else a GM first."))
    hand_over(member, actor)


def dismiss(member: Member, actor: User, viewer: Viewer) -> None:
    """The member leaves, or is removed. Their characters go with them, and their NPCs stay."""
    # A player's too: an earlier release left a demoted GM the owner of their NPCs.
    step_down(member, actor)
    for seat in SEATS.filter(campaign_id=member.campaign_id, character__owner=member.user):
        leave_campaign(seat, actor, viewer)
    member.delete()
    record(member.campaign_id, "member.left", actor, by_gm=viewer.gm, member=member.user)
    if actor != member.user:
        member.campaign.invites.update(predates_removal=True)
        member.user.notices.create(kind=Notice.Kind.REMOVED, campaign_name=member.campaign.name)
