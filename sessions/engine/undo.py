"""Taking an event back, by a new event that restores every field and row that it changed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from pydantic import ValidationError

from accounts.models import User
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.systems import ACTIONS
from rules.values import Value
from sessions.core import by_row
from sessions.core.access import SEATS
from sessions.core.actions import EDIT, REVEAL, UNDO
from sessions.core.changes import Change, change
from sessions.core.feature import part_named
from sessions.core.footprint import Footprint
from sessions.core.journal import record
from sessions.core.log import BATCH
from sessions.core.models import Event, Prompt, Seat
from sessions.core.reversibility import undo_refusal
from sessions.core.revisions import rebuild, rebuilt_runs
from sessions.core.roles import Viewer
from sessions.core.standing import Standing
from sessions.core.visibility import show_event

ValueT = TypeVar("ValueT", bound=Value)


def undo(event: Event, actor: User, viewer: Viewer) -> tuple[Event, list[Seat]]:
    """Undo an event of a locked journal. Also gives the characters that this changed."""
    if refusal := undo_refusal(event, viewer):
        raise refusal
    rebuild([event])
    standing = Standing(event.journal_id, viewer)
    standing.require_rights(event)
    _refuse_if_built_upon(event, viewer)
    standing.require_fair(event)
    try:
        changes = _put_back(event, viewer)
    except (ValidationError, ObjectDoesNotExist):
        raise no_longer_fits() from None
    event.undone = True
    event.save(update_fields=["undone"])
    seats = SEATS.in_bulk([character["id"] for character in event.cast])
    _forget_roll(event, seats)
    changed = [seat for seat in seats.values() if any(c["of"] == seat.pk for c in changes)]

    return record(
        event.journal_id,
        UNDO,
        actor,
        by_gm=viewer.roster is not None and viewer.runs(event.session_id),
        cause=event,
        changes=changes,
        # It is told to exactly those who saw the event.
        visibility="private" if event.concealed else "table",
        member=event.actor if event.concealed else None,
        **{name: getattr(event, name) for name in ("cast", "scope", "session_id", "secret_id")},
    ), changed


def _put_back(event: Event, viewer: Viewer) -> list[Change]:
    """Restore what the event changed, and say what that has changed in its turn."""
    things: dict[tuple[str, str], list[Change]] = defaultdict(list)
    for done in event.changes:
        things[done["part"], done["of"]].append(done)
    reverse = []
    for (name, subject_id), changes in things.items():
        part = part_named(name)
        current, fields = part.read(subject_id) if part.read else {}, {}
        for done in changes:
            field = done["field"]
            now = current.get(field, done["after"])
            fields[field] = by_row.taken_back(done["before"], done["after"], now)
            if fields[field] != done["before"]:
                part.refuse_mix(current | fields, now, fields[field])
            reverse.append(change(name, subject_id, field, now, fields[field]))
        part.restore(subject_id, fields, viewer)
    return reverse


def _built_upon(event: Event) -> Iterator[Event]:
    """Later events that stand on this one, latest first."""
    later = Event.objects.filter(journal_id=event.journal_id, seq__gt=event.seq, undone=False)
    later = later.exclude(action__in=[UNDO, REVEAL, EDIT]).order_by("-seq")
    if subjects := {done["of"] for done in event.changes}:
        footprint = Footprint(event)
        # Whole events, since only those are upgraded, and a field may have had another name.
        changing = later.exclude(changes=[]).iterator()
        near = (other for other in changing if subjects & {done["of"] for done in other.changes})
        while batch := list(islice(near, BATCH)):
            for run in rebuilt_runs(batch):
                yield from filter(footprint.is_under, run)
    yield from later.filter(cause=event)


def _refuse_if_built_upon(event: Event, viewer: Viewer) -> None:
    if (blocker := next(_built_upon(event), None)) is None:
        return
    if show_event(blocker, viewer) is None:
        raise Refusal("in_the_way", _("A later event is in the way. Ask the GM."))
    message = _("Event #%(seq)s came later and is in the way. Undo that one first.")
    named = {"event": blocker.id, "seq": blocker.seq}
    raise Refusal("in_the_way", message, extra=named, seq=blocker.seq)


def no_longer_fits() -> Refusal:
    return Refusal("undo_breaks", _("The old values no longer fit what has changed since."))


def with_fields(value: ValueT, fields: dict[str, Any]) -> ValueT:
    """A sheet, lore or a scene with these of its fields put back, if it is still valid so."""
    return value.model_validate(value.model_dump(mode="json") | fields)


def _forget_roll(event: Event, seats: dict[str, Seat]) -> None:
    """What it answered is waited for again, what it asked is not, and it is no one's last roll."""
    Prompt.objects.filter(answer=event).update(answer=None, closed=False)
    Prompt.objects.filter(event=event).update(closed=True)
    for seat in seats.values():
        if seat.last_roll_id == event.id:
            seat.last_roll = _latest_roll(seat)
            seat.save(update_fields=["last_roll"])


def _latest_roll(seat: Seat) -> Event | None:
    rolls = Event.objects.filter(
        mentions__character_id=seat.pk,
        mentions__journal_id=seat.journal_id,
        mentions__seq__gt=seat.since,
        action__in=[key for key, action in ACTIONS.items() if action.becomes_last_roll],
        undone=False,
    )
    own = (
        roll
        for roll in rolls.order_by("-mentions__seq").iterator(20)
        if roll.cast[0]["id"] == seat.pk
    )
    return next(own, None)
