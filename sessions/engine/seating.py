"""Moving characters in and out of campaigns and sessions, under the journal's lock."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from accounts.models import User
from rules.builds import Build
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.values import Value
from sessions.core.changes import gauges
from sessions.core.feature import features
from sessions.core.journal import head, lock, record, record_about
from sessions.core.models import (
    Attendance,
    Event,
    GameSession,
    Journal,
    Prompt,
    Seat,
)
from sessions.core.roles import Viewer
from sessions.engine.play import welcome


def make_way(seats: Sequence[Seat], session: GameSession, actor: User, viewer: Viewer) -> list[str]:
    """An exclusive session takes its characters out of others that are not. Gives their titles."""
    left: dict[str, str] = {}
    for seat in seats:
        other, system = seat.session, seat.character.rules
        if other is None or other.id == session.id or session.state != GameSession.State.RUNNING:
            continue
        if session.read_scene(system).exclusive and not other.read_scene(system).exclusive:
            excuse(seat, other, actor, viewer, to=session.title)
            left |= {} if seat.secret_id else {other.id: other.title}
    return list(left.values())


def excuse(seat: Seat, session: GameSession, actor: User, viewer: Viewer, **told: str) -> None:
    session.attendance.filter(character_id=seat.pk).update(left=True)
    if seat.session_id == session.id:
        seat.session = None
        seat.save(update_fields=["session"])
    announce(session, "departed", actor, viewer, [seat], told=told, secret_id=seat.secret_id)


def sit_down(seat: Seat, session: GameSession) -> None:
    character = seat.character
    _refuse_second_module(seat, session)  # First, since pausing would not help there.
    if seat.session_id not in (None, session.id):
        message = _("%(name)s is in another running session. Pause or end that one first.")
        raise Refusal("in_another_session", message, name=character.name)
    Attendance.objects.update_or_create(
        session=session,
        character=character,
        defaults={
            "name": character.name,
            "player": None if seat.npc else character.owner,
            "left": False,
            "secret_id": seat.secret_id,
        },
    )
    if session.state == GameSession.State.RUNNING:
        seat.session = session
        seat.save(update_fields=["session"])


def arrive(seat: Seat, session: GameSession, actor: User, viewer: Viewer) -> None:
    """Bring a latecomer to a session that has begun."""
    make_way([seat], session, actor, viewer)
    sit_down(seat, session)
    announce(session, "arrived", actor, viewer, [seat], secret_id=seat.secret_id)


def announce(
    session: GameSession,
    what: str,
    actor: User,
    viewer: Viewer,
    seats: Sequence[Seat],
    *,
    told: Mapping[str, object] | None = None,
    **fields: Any,
) -> None:
    """Log what happened to a session, and welcome those of `seats` who are in it."""
    record(
        session.campaign_id,
        f"session.{what}",
        actor,
        seats,
        by_gm=viewer.runs(session.id),
        session=session,
        result={"title": session.title, **(told or {})},
        gauges={key: gauge for seat in seats for key, gauge in gauges(seat).items()},
        **fields,
    )
    for seat in seats:
        # A player takes no action on a sheet that awaits approval. It is offered afterwards.
        may_act = viewer.controls(seat) or (viewer.owns(seat) and seat.approved)
        # Where the GM approves each sheet, the numbers on one that waits may yet be corrected.
        settled = seat.approved or not session.campaign.approvals
        if seat.session_id == session.id and may_act and settled:
            welcome(seat, actor, viewer)


def _refuse_second_module(seat: Seat, session: GameSession) -> None:
    system = seat.character.rules
    if not session.read_scene(system).exclusive:
        return
    unfinished = GameSession.objects.filter(
        attendance__character=seat.character, attendance__left=False, ended=None
    )
    for other in unfinished.exclude(id=session.id):
        if other.read_scene(system).exclusive:
            message = _("%(name)s is still in “%(title)s”. End that one, or excuse them from it.")
            code = "in_another_session" if seat.session_id == other.id else "in_another_module"
            raise Refusal(code, message, name=seat.character.name, title=other.title)


def rename(seat: Seat, name: str) -> None:
    for feature in features():
        feature.on_renaming(seat, name)
    character = seat.character
    character.name = name
    Attendance.objects.filter(character=character, left=False, session__ended=None).update(
        name=name
    )


def leave_sessions(seat: Seat) -> None:
    """Take the character out of every session that has not ended."""
    attending = Attendance.objects.filter(character_id=seat.character_id)
    attending.exclude(session__state=GameSession.State.ENDED).update(left=True)
    seat.session = None
    seat.save(update_fields=["session"])


def stop_waiting(seat: Seat) -> None:
    """A character who is out of play answers nothing, and nobody can answer its challenges."""
    Prompt.objects.filter(character_id=seat.pk, answer=None, declined=False).delete()
    its_rolls = {"event__kind": Event.Kind.ROLL, "event__mentions__character_id": seat.pk}
    Prompt.objects.filter(closed=False, **its_rolls).update(closed=True)


def set_aside(seat: Seat) -> None:
    for feature in features():
        feature.on_leaving(seat)


class Left(Value):
    build: Build = Field(default={}, description="As last approved, to compare if it returns.")


def _as_approved(seat: Seat) -> dict[str, Any]:
    character = seat.character
    watched = seat.vetted and seat.campaign is not None and seat.campaign.approvals
    left = Left(build=character.rules.build(character.read_sheet()) if watched else {})
    return left.model_dump(mode="json")


def leave_campaign(seat: Seat, actor: User, viewer: Viewer) -> None:
    """The character goes on alone with its owner. Its events stay with the campaign."""
    last = record_about(seat, "character.left", actor, viewer, result=_as_approved(seat))
    set_aside(seat)
    leave_sessions(seat)
    seat.campaign, seat.vetted, seat.open, seat.last_roll = None, False, False, None
    seat.npc, seat.secret, seat.group, seat.described = False, None, "", False
    seat.sent_back, seat.just_approved = "", False
    stop_waiting(seat)
    Prompt.objects.filter(character=seat.character).delete()
    lock(seat.journal_id)
    # Numbering goes on from the campaign's, so a cursor into this character's events stays good.
    seat.since = max(last.seq, head(seat.journal_id))
    Journal.objects.filter(id=seat.journal_id).update(last_seq=seat.since)
    seat.save()
