"""The write path's two ends: take a journal's lock, and record an event under it."""

import sqlite3
from collections.abc import Sequence
from typing import Any

from django.db import connection

from accounts.models import User
from endpoints.sql import run, run_for_each
from endpoints.writes import CHANNEL, INBOX, notify, topic_ending
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.systems import SYSTEMS
from sessions.core.access import find_campaign, find_seat, find_session, landing_session
from sessions.core.feature import stale_after
from sessions.core.models import Campaign, Event, GameSession, Journal, Revision, Seat
from sessions.core.revisions import Reviser
from sessions.core.roles import Viewer
from sessions.core.searching import words_in
from sessions.core.upgrades import current_version
from sessions.core.waiting import may_change_an_inbox

_SYSTEM = (
    "coalesce((SELECT system FROM play_campaign WHERE id = play_journal.id),"
    " (SELECT system FROM characters_character WHERE id = play_journal.id))"
)
_MENTION = (
    "INSERT INTO play_mention (event_id, journal_id, character_id, seq) VALUES (%s, %s, %s, %s)"
)


def lock(journal_id: str) -> bool:
    """Hold the journal until the commit. Says whether what was read before could be stale."""
    assert connection.in_atomic_block
    notify(journal_id + topic_ending())
    if connection.vendor == "sqlite":
        return False  # The transaction has held the whole database since it began.
    run("SELECT 1 FROM play_journal WHERE id = %s FOR NO KEY UPDATE", journal_id)
    return True


def lock_campaign(user: User, campaign_id: str) -> tuple[Campaign, Viewer]:
    lock(campaign_id)
    return find_campaign(user, campaign_id)


def lock_session(user: User, session_id: str) -> tuple[GameSession, Viewer]:
    session, viewer = find_session(user, session_id)
    return find_session(user, session_id) if lock(session.campaign_id) else (session, viewer)


def lock_seat(user: User, character_id: str) -> tuple[Seat, Viewer]:
    if connection.vendor == "sqlite":
        seat, viewer = find_seat(user, character_id)
        lock(seat.journal_id)
        return seat, viewer
    # What `lock` does, in one trip, and before the seat is read so that it is read only once.
    locked = run(
        "SELECT id, pg_notify(%s, id || %s) FROM play_journal WHERE id = (SELECT"
        " coalesce(campaign_id, character_id) FROM play_seat WHERE character_id = %s)"
        " FOR NO KEY UPDATE",
        CHANNEL,
        topic_ending(),
        character_id,
    )
    seat, viewer = find_seat(user, character_id)
    if [journal_id for journal_id, _notified in locked] != [seat.journal_id]:
        raise Refusal("moved", _("The character has just changed campaigns. Try again."))
    return seat, viewer


def _advance(journal_id: str) -> tuple[int, str]:
    """Take the journal's next `seq`. The same trip gives the key of the system played in it."""
    step = "UPDATE play_journal SET last_seq = last_seq + 1 WHERE id = %s"
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < (3, 35):  # No RETURNING.
        run(step, journal_id)
        [row] = run(f"SELECT last_seq, {_SYSTEM} FROM play_journal WHERE id = %s", journal_id)
    else:
        [row] = run(f"{step} RETURNING last_seq, {_SYSTEM}", journal_id)
    return row[0], row[1]


def record(
    journal_id: str, action: str, actor: User, seats: Sequence[Seat] = (), **fields: Any
) -> Event:
    """Add an event to a journal that the caller has locked."""
    cast = [
        {
            "id": seat.pk,
            "name": seat.character.name,
            "owner": seat.character.owner_id,
            "secret": seat.secret_id,
        }
        for seat in seats
    ]
    fields = {"scope": Event.Scope.TABLE, "kind": Event.Kind.TABLE, "cast": cast, **fields}
    names = [character["name"] for character in fields["cast"]]
    changes = fields.pop("changes", [])
    stored, revisions = Reviser().shorten(journal_id, fields["kind"], changes)
    Revision.objects.bulk_create(Revision(journal_id=journal_id, **row) for row in revisions)
    seq, system = _advance(journal_id)
    event = Event.objects.create(
        journal_id=journal_id,
        seq=seq,
        version=current_version(),
        system=system,
        system_format=SYSTEMS[system].format,
        action=action,
        actor=actor,
        words=words_in(names, fields.get("label"), fields.get("result")),
        changes=stored,
        **fields,
    )
    event.changes, event.just_made = changes, True
    run_for_each(_MENTION, [(event.id, journal_id, each["id"], seq) for each in event.cast])
    if topic_ending() and may_change_an_inbox(stale_after(event)):
        notify(journal_id + INBOX)
    return event


def record_about(
    seat: Seat, action: str, actor: User, viewer: Viewer, others: Sequence[Seat] = (), **fields: Any
) -> Event:
    """Record something about one character, for those who may read its sheet."""
    defaults = {
        "scope": Event.Scope.SHEET,
        "kind": Event.Kind.SHEET,
        "secret_id": seat.secret_id,
        "session_id": landing_session(seat, viewer),
        "by_gm": seat.campaign_id is not None and viewer.controls(seat),
    }
    return record(seat.journal_id, action, actor, [seat, *others], **defaults | fields)


def head(journal_id: str) -> int:
    rows = run("SELECT last_seq FROM play_journal WHERE id = %s", journal_id)
    if not rows:
        raise Journal.DoesNotExist
    return int(rows[0][0])
