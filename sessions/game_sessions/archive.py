"""Sessions, and who came to them, in a campaign's archive."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from characters.saved_files import reading
from rules.upgrades import Fields
from rules.values import MAX_ITEMS, LongText, Name
from sessions.archive.exporter import Exporter
from sessions.archive.importer import Importer
from sessions.archive.placeholders import placeholder_character
from sessions.archive.rows import Key, Moment, Row, require
from sessions.archive.sections import Section
from sessions.core.log import BATCH
from sessions.core.models import Attendance, GameSession


class SessionRow(Row):
    file = "sessions.jsonl"
    models = [GameSession]

    id: Key
    title: Name
    state: Literal["running", "paused", "ended"]
    gms: Annotated[list[Key], Field(max_length=MAX_ITEMS)]
    scene: dict[str, Any]
    summary: LongText = ""
    open: bool = False
    opened: Moment
    ended: Moment | None = None

    @model_validator(mode="after")
    def _ends_when_it_says(self) -> Self:
        require((self.state == "ended") == (self.ended is not None), "ended")
        return self


class SessionSection(Section[SessionRow]):
    row = SessionRow
    order = 10

    def write(self, exporter: Exporter) -> Iterator[Fields]:
        campaign = exporter.campaign
        sessions = campaign.sessions.prefetch_related("gms").order_by("opened", "id")
        for session in sessions.iterator(BATCH):
            gms = [gm.id for gm in sorted(session.gms.all(), key=str)]
            exporter.mention_people(*gms)
            scene = session.read_scene(campaign.rules).model_dump(mode="json")
            yield SessionRow.of(session, gms=gms, scene=scene)

    def read(self, importer: Importer, row: SessionRow) -> None:
        session = GameSession(
            **row.pick("title", "state", "summary", "open", "opened", "ended"),
            id=importer.ids.add(row.id, "session"),
            campaign_id=importer.campaign.id,
        )
        with reading("scene"):
            scene = importer.system.scene.model_validate(importer.upgraded("scene", row.scene))
        session.write_scene(importer.system, scene)
        importer.session_states[row.id] = row.state
        gms = {importer.ids.of(gm, "gms", "person") for gm in row.gms}
        leaders = [
            GameSession.gms.through(gamesession_id=session.id, user_id=gm)
            for gm in (gms if row.ended else [importer.stage.importer])
        ]
        importer.stage.add(session, *leaders)


class AttendanceRow(Row):
    file = "attendance.jsonl"
    models = [Attendance]

    session: Key
    character: Key
    name: Name
    player: Key | None = None
    left: bool
    secret: Key | None = None


class AttendanceSection(Section[AttendanceRow]):
    row = AttendanceRow
    order = 30

    def write(self, exporter: Exporter) -> Iterator[Fields]:
        for came in Attendance.objects.filter(session__campaign=exporter.campaign).order_by("id"):
            if exporter.viewer.knows(came.secret_id, came.session_id):
                exporter.names.setdefault(came.character_id, came.name)
                exporter.mention_people(came.player_id)
                exporter.mention_secrets(came.secret_id)
                yield AttendanceRow.of(came)

    def read(self, importer: Importer, row: AttendanceRow) -> None:
        ids = importer.ids
        importer.once(row, "character", "session")
        came = Attendance(
            **row.pick("name", "left"),
            session_id=ids.of(row.session, "session", "session"),
            character_id=ids.of(row.character, "character", "character", "absent"),
            player_id=ids.of(row.player, "player", "person"),
            secret_id=ids.of(row.secret, "secret", "secret"),
        )
        if ids.is_a(row.character, "absent"):
            came.left = row.left or importer.session_states[row.session] != "ended"
            if name := importer.absent.pop(came.character_id, None):
                importer.stage.add(
                    *placeholder_character(importer.campaign, came.character_id, name)
                )
        importer.stage.add(came)
