"""Plans in a campaign's archive, with their sign-ups and their GM notes."""

from collections.abc import Iterator

from pydantic import Field

from rules.upgrades import Fields
from rules.values import Line
from sessions.archive.exporter import Exporter
from sessions.archive.importer import Importer
from sessions.archive.rows import Key, Moment, Row, require
from sessions.archive.sections import Section
from sessions.gm_notes.archive import InnerNotes, notes_of_row, write_notes
from sessions.plans.models import Plan, SignUp
from sessions.plans.operations import Pitch, Seats
from sessions.plans.schedule import PLANS, runs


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
    notes: InnerNotes = []


class PlanSection(Section[PlanRow]):
    row = PlanRow
    since = 2

    def write(self, exporter: Exporter) -> Iterator[Fields]:
        readable = set(exporter.readable)
        for plan in PLANS.filter(campaign=exporter.campaign).order_by("at", "id"):
            exporter.mention_people(plan.gm_id)
            signed = [s.character_id for s in plan.sign_ups.all() if s.character_id in readable]
            notes = write_notes(exporter, plan.id, shared=runs(plan, exporter.viewer))
            yield PlanRow.of(plan, characters=signed, notes=notes)

    def read(self, importer: Importer, row: PlanRow) -> None:
        """The importer becomes the GM of those that are still to be played."""
        ids, stage, campaign_id = importer.ids, importer.stage, importer.campaign.id
        require(row.kind in ("", *importer.system.session_kinds), "kind")
        require(len(set(row.characters)) == len(row.characters), "characters")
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
        stage.add(*notes_of_row(importer, plan.id, row.notes))

    def make_up(self, importer: Importer) -> None:
        campaign = importer.campaign
        if campaign.planned:
            terms = {"at": campaign.planned, "title": campaign.planned_title, "standing": True}
            importer.stage.add(Plan(campaign_id=campaign.id, **terms))
