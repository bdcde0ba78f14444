"""What a note in the log refers to: its edits, the rolls that it carries, and people."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Max

from accounts.models import User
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
    journal = Event.objects.filter(journal_id=notes[0].journal_id)
    editable = [note.id for note in notes if not note.just_made]
    newest = Event.objects.filter(cause__in=editable, action=EDIT).values("cause")
    edits = journal.filter(seq__in=newest.annotate(last=Max("seq")).values("last"))
    last_edits = {edit.cause_id: edit for edit in edits}
    seqs = {seq for note in notes for seq in note.result.get("rolls", ())}
    thrown = journal.filter(seq__in=seqs, kind=Event.Kind.ROLL).exclude(action=NOTE)
    rolls = {roll.seq: roll for roll in thrown.select_related("actor", "member")}
    people = User.objects.filter(id__in={person for note in notes for person in people_in(note)})
    names = dict(people.values_list("id", "name"))
    for note in notes:
        carried = [rolls[seq] for seq in note.result.get("rolls", ()) if seq in rolls]
        vars(note)["enclosures"] = Enclosures(last_edits.get(note.id), carried, names)


def enclosures_of(note: Event) -> Enclosures:
    enclose([note])
    found: Enclosures = vars(note)["enclosures"]
    return found
