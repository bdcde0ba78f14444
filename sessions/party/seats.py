"""A character's standing: its campaign, its approval, its owner, the archive."""

from endpoints.operations import Call, operation
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Id, Value
from sessions.core.access import refuse_archived, refuse_hidden, require_campaign
from sessions.core.changes import gauges
from sessions.core.journal import lock_campaign, lock_seat, record_about
from sessions.core.models import Attendance, Member
from sessions.core.quotas import require_room_for_characters
from sessions.core.roles import Roster, Viewer
from sessions.core.shown import ShownCharacter
from sessions.core.visibility import show_character
from sessions.engine.pending_rolls import withdraw_unseen
from sessions.engine.seating import leave_campaign, leave_sessions, set_aside, stop_waiting
from sessions.party.characters import require_system
from sessions.party.npcs import Reach, rest_of_group


class Destination(Value):
    campaign: Id


class Recipient(Value):
    user: Id


@operation("POST characters/{character_id}/join/")
def join_campaign(call: Call, asked: Destination, character_id: str) -> ShownCharacter:
    """Bring your character to a campaign of yours.

    A sheet that was entered from paper, or changed outside the campaign, waits for approval, and
    where the campaign has `approvals`, so does any other.
    """
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_owner(seat)
    refuse_archived(seat)
    if seat.campaign_id:
        raise Refusal("in_a_campaign", _("The character must leave its campaign first."))
    campaign, viewer = lock_campaign(call.user, asked.campaign)
    require_system(campaign, seat.character.system)
    seat.campaign, seat.last_roll = campaign, None
    seat.vetted = viewer.gm or (seat.vetted and not campaign.approvals)
    seat.since = record_about(seat, "character.joined", call.user, viewer, gauges=gauges(seat)).seq
    seat.save()
    return show_character(seat, viewer)


@operation("POST characters/{character_id}/leave/")
def withdraw_character(call: Call, character_id: str) -> ShownCharacter:
    """Take a character out of its campaign. It stays with its owner."""
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_can_edit(seat)
    require_campaign(seat)
    leave_campaign(seat, call.user, viewer)
    # The GM's last look: everything here was theirs to read a moment ago.
    return show_character(seat, Viewer(call.user.id, None))


@operation("POST characters/{character_id}/give/")
def give_character(call: Call, asked: Recipient, character_id: str) -> ShownCharacter:
    """Give a character of your own to a member. GM only."""
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_gm(seat.session_id)
    viewer.require_owner(seat)
    require_campaign(seat)
    # Who brought it is all that keeps a session's secrets from a GM who plays there.
    came = Attendance.objects.filter(character=seat.pk, session__campaign=seat.journal_id)
    for session_id in came.filter(session__ended=None).values_list("session", flat=True):
        viewer.require_gm(session_id)
    member = Member.objects.filter(campaign_id=seat.journal_id, user_id=asked.user).first()
    if member is None:
        raise BadInput("not_a_member", _("Choose a member of the campaign."), field="user")
    refuse_hidden(seat)
    if member.user_id != call.user.id:
        require_room_for_characters(member.user, given=True)
    seat.npc, seat.group = False, ""
    seat.save(update_fields=["npc", "group"])
    character = seat.character
    character.owner = member.user
    character.save(update_fields=["owner"])
    attending = Attendance.objects.filter(character=character, left=False, session__ended=None)
    attending.update(player=member.user)
    record_about(seat, "character.given", call.user, viewer, member=member.user)
    withdraw_unseen(seat, Roster(seat.journal_id).viewer(member.user_id))
    return show_character(seat, viewer)


@operation("POST characters/{character_id}/archive/")
def archive_character(call: Call, asked: Reach, character_id: str) -> ShownCharacter:
    """Put a character away. It keeps everything, and leaves the dashboard and its sessions."""
    if asked.group:
        for other in rest_of_group(*lock_seat(call.user, character_id)):
            _shelve(call, other.pk, archived=True)
    return _shelve(call, character_id, archived=True)


@operation("POST characters/{character_id}/restore/")
def restore_character(call: Call, character_id: str) -> ShownCharacter:
    """Bring a character back from the archive."""
    return _shelve(call, character_id, archived=False)


def _shelve(call: Call, character_id: str, *, archived: bool) -> ShownCharacter:
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_can_edit(seat)
    if seat.character.archived != archived:
        seat.character.archived = archived
        seat.character.save(update_fields=["archived"])
        action = "character.archived" if archived else "character.restored"
        record_about(seat, action, call.user, viewer)
        leave_sessions(seat)
        set_aside(seat)
        stop_waiting(seat)
    return show_character(seat, viewer)
