"""Invite links, and the ways in that they open: as a member, a guest or a new account."""

from datetime import datetime

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from pydantic import Field

from accounts.credentials import Admission, let_in
from accounts.models import User
from accounts.operations import Naming
from accounts.passwords import Password, choose_password, save_account
from endpoints.answers import Answer, Listing
from endpoints.limits import SIGN_UPS
from endpoints.operations import Call, operation
from endpoints.writes import writing
from rules.refusals import Forbidden, NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Line, Name, Value
from sessions.core.access import find_campaign
from sessions.core.journal import lock, lock_campaign
from sessions.core.links import Link, links_to
from sessions.core.models import Campaign, Invite
from sessions.core.namesakes import name_key
from sessions.core.shown import ShownCampaign
from sessions.core.visibility import show_campaign
from sessions.engine.membership import admit_player

MAX_INVITES = 20


class SignUp(Value):
    username: Name
    password: Password
    invite_code: Line | None = Field(default=None, description="Also joins its campaign.")


class NewGuest(Naming):
    namesake: bool = Field(default=True, description="Join even if a member has this name.")


class ShownInvite(Answer):
    code: str
    created: datetime
    predates_removal: bool = Field(description="A member who was removed may still have it.")
    links: list[Link]


class Invitation(Answer):
    name: str
    system: str


class Welcome(Admission):
    campaign: str | None


def invites_of(campaign: Campaign, request: HttpRequest | None) -> list[ShownInvite]:
    return [_show(invite, request) for invite in campaign.invites.order_by("-created")]


def _show(invite: Invite, request: HttpRequest | None) -> ShownInvite:
    links = links_to(request, reverse("join", args=[invite.code]))
    return ShownInvite(
        code=invite.code,
        created=invite.created,
        predates_removal=invite.predates_removal,
        links=links,
    )


def invited_to(code: str) -> Campaign:
    if campaign := Campaign.objects.filter(invites__code=code.lower()).first():
        return campaign
    raise NotFound


def _lock_invited(code: str) -> Campaign:
    campaign = invited_to(code)
    return invited_to(code) if lock(campaign.id) else campaign


def sign_up_needs_invite() -> bool:
    return settings.SIGNUP == "invite" and User.objects.filter(username__isnull=False).exists()


@operation("GET campaigns/{campaign_id}/invites/", page="campaign", tokens="writing", tag="invites")
def list_invites(call: Call, campaign_id: str) -> Listing[ShownInvite]:
    """A campaign's invites, with their links and QR codes. GM only."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    viewer.require_gm()
    return Listing(results=invites_of(campaign, call.actor.request))


@operation("POST campaigns/{campaign_id}/invites/", status=201, tag="invites")
def create_invite(call: Call, campaign_id: str) -> ShownInvite:
    """Make another invite. GM only."""
    campaign, viewer = lock_campaign(call.user, campaign_id)
    viewer.require_gm()
    if campaign.invites.count() >= MAX_INVITES:
        message = _("A campaign has at most %(limit)s invites. Revoke one first.")
        raise Refusal("too_many_invites", message, limit=MAX_INVITES)
    return _show(campaign.invites.create(), call.actor.request)


@operation("GET invites/{code}/", public=True, page="join")
def get_invite(call: Call, code: str) -> Invitation:
    """What an invite leads to."""
    return Invitation.model_validate(invited_to(code), from_attributes=True)


@operation("DELETE invites/{code}/")
def revoke_invite(call: Call, code: str) -> None:
    """Revoke an invite. Those who came by it stay. GM only."""
    campaign, viewer = lock_campaign(call.user, invited_to(code).id)
    viewer.require_gm()
    campaign.invites.filter(code=code.lower()).delete()


@operation("POST invites/{code}/accept/")
def accept_invite(call: Call, code: str) -> ShownCampaign:
    """Join a campaign as a player. A member keeps the role that they have."""
    campaign = _lock_invited(code)
    admit_player(call.user, campaign)
    return show_campaign(campaign, campaign.members.get(user=call.user).gm)


@operation("POST invites/{code}/guests/", status=201, public=True, credentials=True)
def join_as_guest(call: Call, asked: NewGuest, code: str) -> Welcome:
    """Join a campaign with nothing but a name."""
    SIGN_UPS.spend(call.actor.address)
    with writing():
        campaign = _lock_invited(code)
        if not asked.namesake:
            _refuse_namesake(campaign, asked.name)
        guest = User.objects.create_guest(asked.name)
        admit_player(guest, campaign)
        return Welcome(**dict(let_in(call, guest)), campaign=campaign.id)


def _refuse_namesake(campaign: Campaign, name: str) -> None:
    if name_key(name) in map(name_key, campaign.members.values_list("user__name", flat=True)):
        message = _(
            "Someone with this name is already in the campaign. If that is you, log in, or ask "
            "your GM for a link that lets you back in: joining again will not bring your "
            "character back."
        )
        raise Refusal("name_taken", message, field="name")


@operation("POST accounts/", status=201, public=True, credentials=True)
def sign_up(call: Call, asked: SignUp) -> Welcome:
    """Make an account."""
    SIGN_UPS.spend(call.actor.address)
    user = User(username=asked.username, name=asked.username)
    choose_password(user, asked.password)
    with writing():
        campaign = _campaign_for(asked.invite_code)
        save_account(user)
        if campaign:
            admit_player(user, campaign)
        return Welcome(**dict(let_in(call, user)), campaign=campaign.id if campaign else None)


def _campaign_for(invite_code: str | None) -> Campaign | None:
    if not invite_code:
        if sign_up_needs_invite():
            message = _("This server takes new accounts by invitation. Ask your GM for a link.")
            raise Forbidden("invite_needed", message, field="invite_code")
        return None
    try:
        # People paste the whole link as often as its code.
        return _lock_invited(invite_code.rstrip("/").rpartition("/")[2])
    except NotFound:
        message = _("This invite is wrong or has been revoked. Ask your GM for a new one.")
        raise Forbidden("invite_needed", message, field="invite_code") from None
