"""A GM's own notes on a character or a session. No player sees them, and they are not logged."""

from django.db.models import Q
from pydantic import Field

from endpoints.answers import Answer, Listing
from endpoints.operations import Call, operation
from endpoints.writes import notify
from rules.values import LongText, Value, refuse_stale
from sessions.core.access import find_seat, find_session, require_campaign
from sessions.core.journal import lock_seat, lock_session
from sessions.core.models import GameSession, Seat
from sessions.core.roles import Viewer
from sessions.gm_notes.models import GmNote
from sessions.versions.keeping import keep_gm_note
from sessions.versions.models import CampaignTextVersion


class NoteEdit(Value):
    text: LongText | None = None
    base: LongText | None = Field(default=None, description="What the text held before.")
    shared: bool | None = Field(default=None, description="Let the other GMs read it.")


class ShownNote(Answer):
    author: str
    author_name: str
    text: str
    shared: bool


def _admit(subject: Seat | GameSession, viewer: Viewer) -> str:
    """The id of the campaign, if the viewer is a GM where the subject is."""
    if isinstance(subject, GameSession):
        viewer.require_gm(subject.id)
        return subject.campaign_id
    viewer.require_gm(subject.session_id)
    return require_campaign(subject).id


def notes_on(subject: Seat | GameSession, viewer: Viewer) -> list[ShownNote]:
    return read_notes(_admit(subject, viewer), subject.pk, viewer)


def read_notes(campaign_id: str, subject_id: str, viewer: Viewer) -> list[ShownNote]:
    """For a viewer who is known to be a GM where the subject is."""
    notes = GmNote.objects.filter(campaign_id=campaign_id, subject_id=subject_id)
    known = notes.filter(Q(author_id=viewer.user_id) | Q(shared=True)).select_related("author")
    return [show_note(note) for note in known.order_by("id")]


def show_note(note: GmNote) -> ShownNote:
    return ShownNote(
        author=note.author_id, author_name=note.author.name, text=note.text, shared=note.shared
    )


def _write(call: Call, asked: NoteEdit, subject: Seat | GameSession, viewer: Viewer) -> ShownNote:
    return write_note(call, asked, _admit(subject, viewer), subject.pk, viewer)


def write_note(
    call: Call, asked: NoteEdit, campaign_id: str, subject_id: str, viewer: Viewer
) -> ShownNote:
    note, _new = GmNote.objects.get_or_create(
        campaign_id=campaign_id, subject_id=subject_id, author_id=viewer.user_id
    )
    if asked.text is not None and asked.text != note.text:
        refuse_stale(asked.base, note.text)
        keep_gm_note(campaign_id, subject_id, note.text, asked.text, call.user)
    # No event tells of a note, so the pages of those who read it are woken by name.
    assert viewer.roster is not None
    for user_id, gm in viewer.roster.is_gm.items():
        if user_id == viewer.user_id or (gm and (note.shared or asked.shared)):
            notify(user_id)
    for field, value in asked.given("base").items():
        setattr(note, field, value)
    note.save()
    return show_note(note)


def move_notes(campaign_id: str, old_subject: str, new_subject: str) -> None:
    """With their earlier versions. The new subject has none yet."""
    for model in (GmNote, CampaignTextVersion):
        about = model.objects.filter(campaign_id=campaign_id, subject_id=old_subject)
        about.update(subject_id=new_subject)


@operation("GET characters/{character_id}/gm-notes/", page="sheet", tag="GM notes")
def list_character_notes(call: Call, character_id: str) -> Listing[ShownNote]:
    """Your note on a character, and those that other GMs have shared. GM only."""
    return Listing(results=notes_on(*find_seat(call.user, character_id)))


@operation("PATCH characters/{character_id}/gm-notes/", tag="GM notes", logged=True)
def write_character_note(call: Call, asked: NoteEdit, character_id: str) -> ShownNote:
    """Write or share your note on a character. GM only."""
    return _write(call, asked, *lock_seat(call.user, character_id))


@operation("GET sessions/{session_id}/gm-notes/", page="recap", tag="GM notes")
def list_session_notes(call: Call, session_id: str) -> Listing[ShownNote]:
    """Your note on a session, and those that other GMs have shared. GM only."""
    return Listing(results=notes_on(*find_session(call.user, session_id)))


@operation("PATCH sessions/{session_id}/gm-notes/", tag="GM notes", logged=True)
def write_session_note(call: Call, asked: NoteEdit, session_id: str) -> ShownNote:
    """Write or share your note on a session. GM only."""
    return _write(call, asked, *lock_session(call.user, session_id))
