"""Opening, pausing and ending sessions, and who attends them."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal

from django.db.models import Prefetch
from django.utils import timezone
from pydantic import Field, create_model

from characters.markup import Markdown
from endpoints.answers import Answer, AnyOf, Listing
from endpoints.operations import Call, operation
from rules.refusals import BadInput, NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.system import System
from rules.systems import SYSTEMS
from rules.values import Id, Ids, LongText, Name, Value, refuse_stale
from sessions.core.access import SEATS, chosen_seats, find_campaign, find_session, read_seat
from sessions.core.feature import features
from sessions.core.journal import lock_campaign, lock_session
from sessions.core.models import Attendance, Campaign, GameSession, Member, Seat
from sessions.core.roles import Viewer
from sessions.core.shown import Named
from sessions.engine.seating import announce, arrive, excuse, make_way, sit_down
from sessions.versions.keeping import keep_summary

State = GameSession.State
_SESSIONS = GameSession.objects.prefetch_related(
    "gms", Prefetch("attendance", Attendance.objects.order_by("id"))
)


OPEN = "Players bring their characters in and out by themselves."


class Opening(Value):
    title: Name
    open: bool = Field(default=False, description=OPEN)
    characters: Ids = []


# A system's own fields stand beside these, and that system checks them again.
OWN_FIELDS: dict[str, Any] = {
    name: (field.rebuild_annotation() | None, Field(None, description=f"Only in {system.key}."))
    for system in SYSTEMS.values()
    for name, field in system.opening.model_fields.items()
}
if TYPE_CHECKING:
    NewSession = Opening
else:
    NewSession = create_model("NewSession", __base__=Opening, **OWN_FIELDS)


class SessionEdit(Value):
    title: Name | None = None
    summary: Markdown | None = Field(default=None, description="The GM's, for the recap.")
    open: bool | None = Field(default=None, description=OPEN)
    base: LongText | None = Field(default=None, description="What the one text held before.")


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
    scene: Annotated[dict[str, Any], AnyOf(system.scene for system in SYSTEMS.values())]
    summary: str
    open: bool = Field(default=False, description=OPEN)
    gms: list[Named]
    characters: list[str] = Field(description="Those who attend now, or did at the end.")
    attendance: list[Attendee] = Field(description="All who came.")
    opened: datetime
    ended: datetime | None


def sessions_of(campaign: Campaign, viewer: Viewer) -> list[ShownSession]:
    sessions = _SESSIONS.filter(campaign=campaign).order_by("-opened")
    return [_show(session, campaign.rules, viewer) for session in sessions]


def show_session(session_id: str, viewer: Viewer) -> ShownSession:
    session = _SESSIONS.select_related("campaign").get(id=session_id)
    return _show(session, session.campaign.rules, viewer)


def _show(session: GameSession, system: System, viewer: Viewer) -> ShownSession:
    came = [
        Attendee(id=a.character_id, name=a.name, left=a.left)
        for a in session.attendance.all()
        if viewer.knows(a.secret_id, session.id)
    ]
    stored = ("id", "title", "state", "summary", "open", "opened", "ended")
    return ShownSession.model_validate(
        {
            **{name: getattr(session, name) for name in stored},
            "campaign": session.campaign_id,
            "scene": session.read_scene(system).model_dump(mode="json"),
            "gms": [Named(id=gm.id, name=gm.name) for gm in session.gms.all()],
            "characters": [attendee.id for attendee in came if not attendee.left],
            "attendance": came,
        }
    )


def _lock_unfinished(
    call: Call, session_id: str, *, about: str | None = None
) -> tuple[GameSession, Viewer]:
    """In an open session, a player may act `about` a character of their own."""
    session, viewer = lock_session(call.user, session_id)
    if not (session.open and SEATS.filter(pk=about, character__owner=call.user).exists()):
        viewer.require_gm(session.id)
    if session.state == State.ENDED:
        raise Refusal("session_ended", _("The session has ended."))
    return session, viewer


def _attending(session: GameSession) -> list[Seat]:
    ids = session.attendance.filter(left=False).values("character_id")
    return list(SEATS.filter(pk__in=ids).order_by("character__created"))


def _settle(
    call: Call,
    viewer: Viewer,
    session: GameSession,
    what: str,
    seats: Sequence[Seat] = (),
    **fields: Any,
) -> ShownSession:
    session.save()
    announce(session, what, call.user, viewer, seats, **fields)
    return show_session(session.id, viewer)


@operation("GET campaigns/{campaign_id}/sessions/", page="campaign", tag="sessions")
def list_sessions(call: Call, campaign_id: str) -> Listing[ShownSession]:
    """A campaign's sessions, newest first."""
    return Listing(results=sessions_of(*find_campaign(call.user, campaign_id)))


@operation("POST campaigns/{campaign_id}/sessions/", status=201, tag="sessions")
def open_session(call: Call, asked: NewSession, campaign_id: str) -> ShownSession:
    """Open a session, with you as its GM. GM only."""
    campaign, viewer = lock_campaign(call.user, campaign_id)
    viewer.require_gm()
    seats = chosen_seats(campaign.id, viewer, asked.characters, "characters")
    session = GameSession(campaign=campaign, title=asked.title, open=asked.open)
    begin(call, viewer, session, asked.given(*Opening.model_fields), seats)
    for feature in features():
        feature.on_opening(session, viewer)
    return show_session(session.id, viewer)


def begin(
    call: Call, viewer: Viewer, session: GameSession, own: dict[str, Any], seats: list[Seat]
) -> None:
    """Store and open a new session. `own` has the system's own fields."""
    system = session.campaign.rules
    session.write_scene(system, system.begin(call.parse(system.opening, own)))
    session.save()
    session.gms.add(call.user)
    left = make_way(seats, session, call.user, viewer)
    for seat in seats:
        sit_down(seat, session)
    announce(session, "opened", call.user, viewer, seats, told={"left": left} if left else None)


@operation("GET sessions/{session_id}/", page="campaign")
def get_session(call: Call, session_id: str) -> ShownSession:
    """A session and its attendance."""
    session, viewer = find_session(call.user, session_id)
    return show_session(session.id, viewer)


@operation("PATCH sessions/{session_id}/")
def edit_session(call: Call, asked: SessionEdit, session_id: str) -> ShownSession:
    """Rename a session, open it to all, or write its summary, even once it has ended. GM only."""
    session, viewer = lock_session(call.user, session_id)
    viewer.require_gm(session.id)
    changed = {k: text for k, text in asked.given("base").items() if text != getattr(session, k)}
    for field, text in changed.items():
        if field != "open":
            refuse_stale(asked.base, getattr(session, field))
        if field == "summary":
            keep_summary(session, text, call.user)
        setattr(session, field, text)
    if not changed:
        return show_session(session.id, viewer)
    told = {"open": session.open} if "open" in changed else None
    return _settle(call, viewer, session, "edited", told=told)


@operation("POST sessions/{session_id}/pause/")
def pause_session(call: Call, session_id: str) -> ShownSession:
    """Pause a session between evenings, freeing its characters for others."""
    session, viewer = _lock_unfinished(call, session_id)
    if session.state == State.PAUSED:
        raise Refusal("session_paused", _("The session is already paused."))
    session.state = State.PAUSED
    session.seats.update(session=None)
    return _settle(call, viewer, session, "paused", _attending(session))


@operation("POST sessions/{session_id}/resume/")
def resume_session(call: Call, session_id: str) -> ShownSession:
    """Go on with a paused session."""
    session, viewer = _lock_unfinished(call, session_id)
    if session.state == State.RUNNING:
        raise Refusal("session_running", _("The session is already running."))
    session.state = State.RUNNING
    seats = _attending(session)
    left = make_way(seats, session, call.user, viewer)
    for seat in seats:
        if seat.session_id and not viewer.sees(seat):
            message = _("A character that another GM has hidden is in another running session.")
            raise Refusal("in_another_session", message)
        sit_down(seat, session)
    return _settle(call, viewer, session, "resumed", seats, told={"left": left} if left else None)


@operation("POST sessions/{session_id}/end/")
def end_session(call: Call, session_id: str) -> ShownSession:
    """End a session for good."""
    session, viewer = _lock_unfinished(call, session_id)
    session.state, session.ended = State.ENDED, timezone.now()
    session.seats.update(session=None)
    return _settle(call, viewer, session, "ended", _attending(session))


@operation("POST sessions/{session_id}/characters/")
def add_latecomer(call: Call, asked: Latecomer, session_id: str) -> ShownSession:
    """Add a character to a session that has begun. For the GM, and in an open one its owner."""
    session, viewer = _lock_unfinished(call, session_id, about=asked.character)
    [seat] = chosen_seats(session.campaign_id, viewer, [asked.character], "character")
    if seat in _attending(session):
        raise Refusal("already_attending", _("The character is already in this session."))
    arrive(seat, session, call.user, viewer)
    return show_session(session.id, viewer)


@operation("DELETE sessions/{session_id}/characters/{character_id}/")
def excuse_character(call: Call, session_id: str, character_id: str) -> ShownSession:
    """Let a character leave a session early. The attendance still shows that it came."""
    session, viewer = _lock_unfinished(call, session_id, about=character_id)
    came = session.attendance.filter(character_id=character_id, left=False).first()
    if came is None or not viewer.knows(came.secret_id, session.id):
        raise NotFound
    excuse(read_seat(character_id), session, call.user, viewer)
    return show_session(session.id, viewer)


@operation("POST sessions/{session_id}/gms/")
def add_session_gm(call: Call, asked: CoGM, session_id: str) -> ShownSession:
    """Share a session with another of the campaign's GMs."""
    session, viewer = _lock_unfinished(call, session_id)
    gms = Member.objects.filter(campaign_id=session.campaign_id, gm=True)
    if (member := gms.filter(user_id=asked.user).first()) is None:
        raise BadInput("not_a_gm", _("Choose one of the campaign's GMs."), field="user")
    session.gms.add(member.user)
    return _settle(call, viewer, session, "shared", member=member.user)
