"""Moving characters and people in and out of campaigns and sessions, under the journal's lock."""

from accounts.models import User
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from sessions.access import Viewer
from sessions.journal import head, lock, record, record_about
from sessions.models import Attendance, Campaign, GameSession, Journal, Member, Seat


def refuse_archived(seat: Seat) -> None:
    if seat.character.archived:
        raise Refusal("archived", _("The character is archived. Restore it first."))


def sit_down(seat: Seat, session: GameSession) -> None:
    character = seat.character
    if seat.session_id not in (None, session.id):
        message = _("%(name)s is in another running session. Pause or end that one first.")
        raise Refusal("in_another_session", message, name=character.name)
    Attendance.objects.update_or_create(
        session=session,
        character=character,
        defaults={"name": character.name, "player": character.owner, "left": False},
    )
    if session.state == GameSession.State.RUNNING:
        seat.session = session
        seat.save(update_fields=["session"])


def leave_sessions(seat: Seat) -> None:
    """Take the character out of every session that has not ended."""
    attending = Attendance.objects.filter(character_id=seat.character_id)
    attending.exclude(session__state=GameSession.State.ENDED).update(left=True)
    seat.session = None
    seat.save(update_fields=["session"])


def leave_campaign(seat: Seat, actor: User, viewer: Viewer) -> None:
    """The character goes on alone with its owner. Its events stay with the campaign."""
    last = record_about(seat, "character.left", actor, viewer)
    leave_sessions(seat)
    seat.campaign, seat.vetted, seat.open, seat.last_roll = None, False, False, None
    seat.save()
    lock(seat.journal_id)
    # Numbering goes on from the campaign's, so a cursor into this character's events stays good.
    Journal.objects.filter(id=seat.journal_id).update(last_seq=max(last.seq, head(seat.journal_id)))


def admit_player(user: User, campaign: Campaign) -> None:
    if campaign.members.filter(user=user).exists():
        return
    if user.guest:
        list(User.objects.select_for_update(no_key=True).filter(id=user.id))
        if Member.objects.filter(user=user).exists():
            message = _("A guest plays in one campaign. Set a password to join another.")
            raise Refusal("guest", message)
    campaign.members.create(user=user)
    record(campaign.id, "member.joined", user, member=user)
