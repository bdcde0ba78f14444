"""GM notes in a campaign's archive."""

from collections.abc import Iterator
from typing import Annotated

from django.db.models import Q
from pydantic import Field

from rules.upgrades import Fields
from rules.values import MAX_ITEMS, LongText, Value
from sessions.archive.exporter import Exporter
from sessions.archive.importer import Importer
from sessions.archive.rows import Key, Row, require
from sessions.archive.sections import Section
from sessions.core.log import BATCH
from sessions.gm_notes.models import GmNote
from sessions.gm_notes.operations import read_notes


class GmNoteRow(Row):
    file = "gm_notes.jsonl"
    models = [GmNote]
    stored_as = {"subject": "subject_id"}

    subject: Key
    author: Key | None = Field(default=None, description="Null for the archive's maker.")
    text: LongText
    shared: bool


class GmNoteSection(Section[GmNoteRow]):
    row = GmNoteRow

    def write(self, exporter: Exporter) -> Iterator[Fields]:
        campaign, viewer = exporter.campaign, exporter.viewer
        subjects = {pk for pk, seat in exporter.seats.items() if viewer.controls(seat)}
        subjects |= set(filter(viewer.runs, campaign.sessions.values_list("id", flat=True)))
        # A note on a character who has left waits for its return, and meanwhile only its author's.
        gone = exporter.names.keys() - exporter.seats.keys()
        notes = campaign.gm_notes.filter(Q(author_id=viewer.user_id) | Q(shared=True))
        for note in notes.order_by("id").iterator(BATCH):
            author = None if note.author_id == viewer.user_id else note.author_id
            if note.subject_id in subjects or (note.subject_id in gone and author is None):
                exporter.mention_people(author)
                yield GmNoteRow.of(note, author=author)

    def read(self, importer: Importer, row: GmNoteRow) -> None:
        ids = importer.ids
        importer.once(row, "subject", "author")
        note = GmNote(
            **row.pick("text", "shared"),
            campaign_id=importer.campaign.id,
            subject_id=ids.of(row.subject, "subject", "session", "character", "absent"),
            author_id=ids.of(row.author, "author", "person") or importer.stage.importer,
        )
        importer.stage.add(note)


class InnerNote(Value):
    """A note that goes in the row of what it is about, such as a plan."""

    author: Key | None = Field(default=None, description="Null for the archive's maker.")
    text: LongText
    shared: bool


InnerNotes = Annotated[list[InnerNote], Field(max_length=MAX_ITEMS)]


def write_notes(exporter: Exporter, subject_id: str, *, shared: bool) -> list[Fields]:
    """The maker's own, and with `shared` those that other GMs have shared."""
    notes: list[Fields] = []
    for note in read_notes(exporter.campaign.id, subject_id, exporter.viewer):
        author = None if note.author == exporter.viewer.user_id else note.author
        if author is None or shared:
            exporter.mention_people(author)
            notes.append({"author": author, "text": note.text, "shared": note.shared})
    return notes


def notes_of_row(importer: Importer, subject_id: str, notes: list[InnerNote]) -> list[GmNote]:
    require(len({note.author for note in notes}) == len(notes), "notes")
    return [
        GmNote(
            campaign_id=importer.campaign.id,
            subject_id=subject_id,
            author_id=importer.ids.of(note.author, "notes", "person") or importer.stage.importer,
            text=note.text,
            shared=note.shared,
        )
        for note in notes
    ]
