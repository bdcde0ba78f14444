"""What a note in the log refers to: its edits, the rolls that it carries, and people."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Max

from endpoints.sql import among
from sessions.core.actions import EDIT, NOTE
from sessions.core.models import Event

# The fields of a note's result that list users.
PEOPLE = ("to", "waits_for")


@dataclass(frozen=True)
class Enclosures:
    last_edit: Event | None
    rolls: list[Event]
    names: dict[str, str]


def people_in(event: Event) -> list[str]:
    fields = PEOPLE if event.action == NOTE else ()
    return [person for field in fields for person in event.result.get(field, ())]


def enclose(events: Iterable[Event]) -> None:
    """Read them for all the notes among one journal's events at once."""
    notes = [each for each in events if each.action == NOTE and "enclosures" not in vars(each)]
    if not notes:
        return
    last_edits, rolls, names = _last_edits(notes), _rolls(notes), _names(notes)
    for note in notes:
        carried = [rolls[seq] for seq in note.result.get("rolls", ()) if seq in rolls]
        vars(note)["enclosures"] = Enclosures(last_edits.get(note.id), carried, names)


# Most notes refer to nothing, and the ORM takes long to write even a query that it will not send.
def _last_edits(notes: list[Event]) -> dict[str | None, Event]:
    if not (editable := [note.id for note in notes if not note.just_made]):
        return {}
    edits = Event.objects.filter(cause__in=editable, action=EDIT).values("cause")
    if not (seqs := list(edits.annotate(last=Max("seq")).values_list("last", flat=True))):
        return {}
    newest = Event.objects.filter(journal_id=notes[0].journal_id, seq__in=seqs)
    return {edit.cause_id: edit for edit in newest}


def _rolls(notes: list[Event]) -> dict[int, Event]:
    if not (seqs := {seq for note in notes for seq in note.result.get("rolls", ())}):
        return {}
    rolls = Event.objects.filter(journal_id=notes[0].journal_id, seq__in=seqs, kind=Event.Kind.ROLL)
    found = rolls.select_related("actor", "member")
    return {roll.seq: roll for roll in found if roll.action != NOTE}


def _names(notes: list[Event]) -> dict[str, str]:
    people = {person for note in notes for person in people_in(note)}
    return dict(among("SELECT id, name FROM accounts_user WHERE id", people))


def enclosures_of(note: Event) -> Enclosures:
    enclose([note])
    found: Enclosures = vars(note)["enclosures"]
    return found
