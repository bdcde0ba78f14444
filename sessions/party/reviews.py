"""A waiting sheet: the GM approves it or sends it back, and its owner answers."""

from typing import Annotated

from pydantic import AfterValidator, Field

from endpoints.operations import Call, operation
from rules.builds import differences_of
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Value, is_blank
from sessions.core.journal import lock_seat, record_about
from sessions.core.models import Event, Seat
from sessions.core.shown import ShownCharacter
from sessions.core.visibility import show_character
from sessions.engine.builds import in_words
from sessions.engine.seating import Left

MAX_COMMENT = 2000


def _not_blank(comment: str) -> str:
    if is_blank(comment):
        raise BadInput("invalid", _("This is required."))
    return comment.strip()


class SendingBack(Value):
    comment: Annotated[str, Field(max_length=MAX_COMMENT), AfterValidator(_not_blank)]


def changed_while_away(seat: Seat) -> str:
    """How a returning character's build differs from the one last approved here."""
    partings = Event.objects.filter(
        journal_id=seat.journal_id, mentions__character_id=seat.pk, action="character.left"
    )
    builds = (Left.model_validate(event.result).build for event in partings.order_by("-seq")[:50])
    approved, system = next(filter(None, builds), None), seat.character.rules
    if approved is None:
        return ""
    now = system.build(seat.character.read_sheet())
    return in_words(differences_of(approved, now), system.key)


@operation("POST characters/{character_id}/approve/")
def approve_character(call: Call, character_id: str) -> ShownCharacter:
    """Let a waiting sheet into play. GM only."""
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_gm(seat.session_id)
    if not seat.approved:
        formal = seat.campaign is not None and seat.campaign.approvals
        seat.vetted, seat.sent_back = True, ""
        seat.just_approved = formal and not viewer.owns(seat)
        seat.save()
        record_about(seat, "character.approved", call.user, viewer)
    return show_character(seat, viewer)


@operation("POST characters/{character_id}/send-back/")
def send_back_character(call: Call, asked: SendingBack, character_id: str) -> ShownCharacter:
    """Return a waiting sheet to its owner, with what to change. GM only."""
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_gm(seat.session_id)
    if seat.approved:
        raise Refusal("approved", _("The sheet is already approved."))
    seat.sent_back = asked.comment
    seat.save(update_fields=["sent_back"])
    # It is between the two of them, even if the sheet is open to the table.
    told = {"comment": asked.comment}
    record_about(seat, "character.sent_back", call.user, viewer, result=told, visibility="private")
    return show_character(seat, viewer)


@operation("POST characters/{character_id}/submit/")
def submit_character(call: Call, character_id: str) -> ShownCharacter:
    """Ask again for the approval of your sheet that was sent back."""
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_owner(seat)
    if seat.sent_back:
        seat.sent_back = ""
        seat.save(update_fields=["sent_back"])
        record_about(seat, "character.submitted", call.user, viewer)
    return show_character(seat, viewer)


@operation("POST characters/{character_id}/acknowledge/")
def acknowledge_approval(call: Call, character_id: str) -> None:
    """Take the news that your sheet is approved out of your inbox."""
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_owner(seat)
    seat.just_approved = False
    seat.save(update_fields=["just_approved"])
