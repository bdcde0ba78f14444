"""Reading a character's experience, and awarding it: to one, or to all who came to a session."""

from typing import Any

from pydantic import Field

from characters.experience import Amount
from endpoints.answers import Answer
from endpoints.operations import Call, operation
from rules.refusals import BadInput, Forbidden, Refusal
from rules.refusals import gettext_noop as _
from rules.values import MAX_ITEMS, Id, Ids, Line, Value
from sessions.core.access import SEATS, chosen_seats, find_seat, refuse_archived, session_of
from sessions.core.actions import EXPERIENCE_AWARDED
from sessions.core.answers import Logged
from sessions.core.journal import lock_seat, lock_session, record_about
from sessions.core.models import Event, GameSession, Seat
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.core.visibility import show_event, show_own
from sessions.experience.ledger import (
    Ledger,
    is_judge_of,
    read_ledger,
    require_available,
    require_judge_of,
    write_entry,
)


class Awarded(Value):
    amount: Amount = Field(description="A negative one is a correction.")
    reason: Line = ""


class Award(Awarded):
    session: Id | None = Field(default=None, description="The character's running one if left out.")


class Share(Value):
    character: Id
    amount: Amount | None = Field(
        default=None, description="In place of the common one. 0 is none."
    )


class SessionAward(Awarded):
    characters: Ids | None = Field(default=None, description="All that you may award, if left out.")
    shares: list[Share] = Field(default=[], max_length=MAX_ITEMS)


class Awards(Answer):
    events: list[ShownEvent] = Field(description="One for each character whose sheet you may read.")


def _award(
    call: Call, seat: Seat, viewer: Viewer, session: GameSession | None, amount: int, reason: str
) -> Event:
    require_judge_of(seat, viewer)
    require_available(seat, -amount, "amount")
    line = write_entry(seat, call.user.id, session, amount=amount, reason=reason)
    result = {"amount": amount, "reason": reason}
    told: dict[str, Any] = {"session_id": session.id} if session else {}
    told |= {"result": result, "changes": [line], "by_gm": seat.campaign_id is not None}
    return record_about(seat, EXPERIENCE_AWARDED, call.user, viewer, **told)


def who_came(session: GameSession, viewer: Viewer) -> list[Seat]:
    """The players' characters that came to it, even for a while, and are still in play here."""
    seats = SEATS.filter(
        campaign=session.campaign_id,
        pk__in=session.attendance.values("character_id"),
        npc=False,
        character__archived=False,
    )
    return [seat for seat in seats.order_by("character__created") if viewer.sees(seat)]


@operation("GET characters/{character_id}/experience/", page="sheet", tag="experience")
def get_experience(call: Call, character_id: str) -> Ledger:
    """The experience of a character whose sheet you may read, and its ledger."""
    seat, viewer = find_seat(call.user, character_id)
    if not viewer.reads(seat):
        raise Forbidden("sheet_closed", _("The sheet is closed to you."))
    return read_ledger(seat)


@operation("POST characters/{character_id}/experience/", status=201, tag="experience")
def award_experience(call: Call, asked: Award, character_id: str) -> Logged:
    """Award experience, or correct it. GM only, and another GM's for one that you play yourself."""
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_gm(seat.session_id)
    refuse_archived(seat)
    if not asked.amount:
        raise BadInput("invalid", _("Give an amount other than 0."), field="amount")
    session = (seat.campaign and session_of(seat.campaign, asked.session)) or seat.session
    viewer.require_gm(session.id if session else None)
    event = _award(call, seat, viewer, session, asked.amount, asked.reason)
    return Logged(event=show_own(event, viewer))


@operation("POST sessions/{session_id}/experience/", status=201, tag="experience")
def award_session(call: Call, asked: SessionAward, session_id: str) -> Awards:
    """Award experience to the players' characters who came, even after the end. GM only."""
    session, viewer = lock_session(call.user, session_id)
    viewer.require_gm(session.id)
    if asked.characters is None:
        seats = [seat for seat in who_came(session, viewer) if is_judge_of(seat, viewer)]
    else:
        seats = chosen_seats(session.campaign_id, viewer, asked.characters, "characters")
    amounts = {seat.pk: asked.amount for seat in seats}
    for share in (share for share in asked.shares if share.amount is not None):
        if share.character not in amounts:
            message = _("This character is not among those who are awarded.")
            raise BadInput("unknown_character", message, field="shares")
        amounts[share.character] = share.amount or 0
    events = [
        _award(call, seat, viewer, session, amounts[seat.pk], asked.reason)
        for seat in seats
        if amounts[seat.pk]
    ]
    if not events:
        raise Refusal("nobody_to_award", _("Nobody would get any experience."), field="amount")
    return Awards(events=[shown for event in events if (shown := show_event(event, viewer))])
