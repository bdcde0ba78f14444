"""Opening, pausing and ending sessions, and who attends them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal

from django.db.models import Prefetch
from django.utils import timezone
from pydantic import Field

from doors.answers import Answer, Listing
from doors.operations import Call, operation
from rules.refusals import BadInput, NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Id, Ids, Name, Value
from sessions.access import SEATS, find_campaign, find_session
from sessions.journal import lock_campaign, lock_session, record
from sessions.models import Attendance, Campaign, GameSession, Member, Seat
from sessions.seating import refuse_archived, sit_down
from sessions.shown import Named

State = GameSession.State
_SESSIONS = GameSession.objects.prefetch_related(
    "gms", Prefetch("attendance", Attendance.objects.order_by("id"))
)


class NewSession(Value):
    title: Name
    characters: Ids = []


class Latecomer(Value):
    character: Id


class CoGM(Value):
    user: Id


class Attendee(Named):
    left: bool


class ShownSession(Answer):
    id: str
    campaign: str
    title: str
    state: Literal["running", "paused", "ended"]
    gms: list[Named]
    characters: list[str] = Field(description="Those who attend now, or did at the end.")
    attendance: list[Attendee] = Field(description="All who came.")
    opened: datetime
    ended: datetime | None


def sessions_of(campaign: Campaign) -> list[ShownSession]:
    return [_show(session) for session in _SESSIONS.filter(campaign=campaign).order_by("-opened")]


def _show(session: GameSession) -> ShownSession:
    came = [Attendee(id=a.character_id, name=a.name, left=a.left) for a in session.attendance.all()]
    return ShownSession.model_validate(
        {
            **{
                name: getattr(session, name) for name in ("id", "title", "state", "opened", "ended")
            },
            "campaign": session.campaign_id,
            "gms": [Named(id=gm.id, name=gm.name) for gm in session.gms.all()],
            "characters": [attendee.id for attendee in came if not attendee.left],
            "attendance": came,
        }
    )


def _seats(campaign_id: str, ids: list[str], field: str) -> list[Seat]:
    seats = SEATS.filter(campaign_id=campaign_id).in_bulk(ids)
    if len(seats) != len(ids):
        raise BadInput(
            "unknown_character", _("No such character is in this campaign."), field=field
        )
    for seat in seats.values():
        refuse_archived(seat)
    return [seats[character_id] for character_id in ids]


def _lock_unfinished(call: Call, session_id: str) -> GameSession:
    session, viewer = lock_session(call.user, session_id)
    viewer.require_gm(session.id)
    if session.state == State.ENDED:
        raise Refusal("session_ended", _("The session has ended."))
    return session


def _attending(session: GameSession) -> list[Seat]:
    ids = session.attendance.filter(left=False).values("character_id")
    return list(SEATS.filter(pk__in=ids).order_by("character__created"))


def _log(
    call: Call, session: GameSession, what: str, seats: Sequence[Seat] = (), **fields: Any
) -> ShownSession:
    session.save()
    fields |= {"session": session, "by_gm": True, "result": {"title": session.title}}
    record(session.campaign_id, f"session.{what}", call.user, seats, **fields)
    return _show(_SESSIONS.get(id=session.id))


@operation("GET campaigns/{campaign_id}/sessions/", page="campaign", tag="sessions")
def list_sessions(call: Call, campaign_id: str) -> Listing[ShownSession]:
    """A campaign's sessions, newest first."""
    campaign, _viewer = find_campaign(call.user, campaign_id)
    return Listing(results=sessions_of(campaign))


@operation("POST campaigns/{campaign_id}/sessions/", status=201, tag="sessions")
def open_session(call: Call, asked: NewSession, campaign_id: str) -> ShownSession:
    """Open a session, with you as its GM. GM only."""
    campaign, viewer = lock_campaign(call.user, campaign_id)
    viewer.require_gm()
    seats = _seats(campaign.id, asked.characters, "characters")
    session = campaign.sessions.create(title=asked.title)
    session.gms.add(call.user)
    for seat in seats:
        sit_down(seat, session)
    return _log(call, session, "opened", seats)


@operation("GET sessions/{session_id}/", page="campaign")
def get_session(call: Call, session_id: str) -> ShownSession:
    """A session and its attendance."""
    session, _viewer = find_session(call.user, session_id)
    return _show(_SESSIONS.get(id=session.id))


@operation("POST sessions/{session_id}/pause/")
def pause_session(call: Call, session_id: str) -> ShownSession:
    """Pause a session between evenings, freeing its characters for others."""
    session = _lock_unfinished(call, session_id)
    if session.state == State.PAUSED:
        raise Refusal("session_paused", _("The session is already paused."))
    session.state = State.PAUSED
    session.seats.update(session=None)
    return _log(call, session, "paused", _attending(session))


@operation("POST sessions/{session_id}/resume/")
def resume_session(call: Call, session_id: str) -> ShownSession:
    """Go on with a paused session."""
    session = _lock_unfinished(call, session_id)
    if session.state == State.RUNNING:
        raise Refusal("session_running", _("The session is already running."))
    session.state = State.RUNNING
    seats = _attending(session)
    for seat in seats:
        sit_down(seat, session)
    return _log(call, session, "resumed", seats)


@operation("POST sessions/{session_id}/end/")
def end_session(call: Call, session_id: str) -> ShownSession:
    """End a session for good."""
    session = _lock_unfinished(call, session_id)
    session.state, session.ended = State.ENDED, timezone.now()
    session.seats.update(session=None)
    return _log(call, session, "ended", _attending(session))


@operation("POST sessions/{session_id}/characters/")
def add_latecomer(call: Call, asked: Latecomer, session_id: str) -> ShownSession:
    """Add a character to a session that has begun."""
    session = _lock_unfinished(call, session_id)
    [seat] = _seats(session.campaign_id, [asked.character], "character")
    if seat in _attending(session):
        raise Refusal("already_attending", _("The character is already in this session."))
    sit_down(seat, session)
    return _log(call, session, "arrived", [seat])


@operation("DELETE sessions/{session_id}/characters/{character_id}/")
def excuse_character(call: Call, session_id: str, character_id: str) -> ShownSession:
    """Let a character leave a session early. The attendance still shows that it came."""
    session = _lock_unfinished(call, session_id)
    if not session.attendance.filter(character_id=character_id, left=False).update(left=True):
        raise NotFound
    session.seats.filter(pk=character_id).update(session=None)
    return _log(call, session, "departed", [SEATS.get(pk=character_id)])


@operation("POST sessions/{session_id}/gms/")
def add_session_gm(call: Call, asked: CoGM, session_id: str) -> ShownSession:
    """Share a session with another of the campaign's GMs."""
    session = _lock_unfinished(call, session_id)
    gms = Member.objects.filter(campaign_id=session.campaign_id, gm=True)
    if (member := gms.filter(user_id=asked.user).first()) is None:
        raise BadInput("not_a_gm", _("Choose one of the campaign's GMs."), field="user")
    session.gms.add(member.user)
    return _log(call, session, "shared", member=member.user)
