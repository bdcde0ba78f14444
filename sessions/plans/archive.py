"""Plans in a campaign's archive, with their sign-ups and their GM notes."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.upgrades import Fields
from rules.values import MAX_ITEMS, Line, LongText, Value
from sessions.archive.exporter import Exporter
from sessions.archive.importer import Importer
from sessions.archive.rows import Key, Moment, Row, require
from sessions.archive.sections import Section
from sessions.gm_notes.models import GmNote
from sessions.gm_notes.operations import read_notes
from sessions.plans.models import Plan, SignUp
from sessions.plans.operations import Pitch, Seats
from sessions.plans.schedule import PLANS, runs


class PlanNote(Value):
    author: Key | None = Field(default=None, description="Null for the archive's maker.")
    text: LongText
    shared: bool


class PlanRow(Row):
    file = "plans.jsonl"
    models = [Plan]

    id: Key
    gm: Key | None = None
    title: Line
    at: Moment
    pitch: Pitch = ""
    kind: Line = ""
    seats: Seats | None = None
    standing: bool = False
    cancelled: bool
    session: Key | None = None
    characters: list[Key] = Field(default=[], description="Those signed up, in their order.")
    notes: Annotated[list[PlanNote], Field(max_length=MAX_ITEMS)] = []


def _notes(plan: Plan, exporter: Exporter) -> Iterator[Fields]:
    viewer = exporter.viewer
    for note in read_notes(plan.campaign_id, plan.id, viewer):
        author = None if note.author == viewer.user_id else note.author
        if author is None or runs(plan, viewer):
            exporter.mention_people(author)
            yield {"author": author, "text": note.text, "shared": note.shared}


class PlanSection(Section[PlanRow]):
    row = PlanRow
    since = 2

    def write(self, exporter: Exporter) -> Iterator[Fields]:
        readable = set(exporter.readable)
        for plan in PLANS.filter(campaign=exporter.campaign).order_by("at", "id"):
            exporter.mention_people(plan.gm_id)
            signed = [s.character_id for s in plan.sign_ups.all() if s.character_id in readable]
            yield PlanRow.of(plan, characters=signed, notes=list(_notes(plan, exporter)))

    def read(self, importer: Importer, row: PlanRow) -> None:
        """The importer becomes the GM of those that are still to be played."""
        ids, stage, campaign_id = importer.ids, importer.stage, importer.campaign.id
        require(row.kind in ("", *importer.system.session_kinds), "kind")
        require(len(set(row.characters)) == len(row.characters), "characters")
        require(len({note.author for note in row.notes}) == len(row.notes), "notes")
        gm = ids.of(row.gm, "gm", "person")
        plan = Plan(
            **row.pick("title", "at", "pitch", "kind", "seats", "standing", "cancelled"),
            id=ids.add(row.id, "plan"),
            campaign_id=campaign_id,
            gm_id=gm if row.session else stage.importer,
            session_id=ids.of(row.session, "session", "session"),
        )
        stage.add(plan)
        for character in row.characters:
            signed = ids.of(character, "characters", "character")
            stage.add(SignUp(plan_id=plan.id, character_id=signed))
        for note in row.notes:
            author = ids.of(note.author, "notes", "person") or stage.importer
            about = {"campaign_id": campaign_id, "subject_id": plan.id, "author_id": author}
            stage.add(GmNote(**about, text=note.text, shared=note.shared))

    def make_up(self, importer: Importer) -> None:
        campaign = importer.campaign
        if campaign.planned:
            terms = {"at": campaign.planned, "title": campaign.planned_title, "standing": True}
            importer.stage.add(Plan(campaign_id=campaign.id, **terms))
