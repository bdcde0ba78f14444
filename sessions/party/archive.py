"""Characters, with their seats and portraits, in a campaign's archive."""

from collections.abc import Iterator
from typing import Literal

from characters.documents import Portable, portable
from characters.models import Character, Portrait, portrait_digest
from characters.portraits import restore_portrait
from characters.saved_files import reading
from rules.upgrades import Fields
from rules.values import LongText
from sessions.archive.exporter import Exporter
from sessions.archive.importer import Importer
from sessions.archive.rows import Key, Moment, Row, Seq, require
from sessions.archive.sections import Section
from sessions.core.access import read_seat
from sessions.core.models import Journal, Seat


class CharacterRow(Row, Portable):
    file = "characters.jsonl"
    models = [Character, Seat]
    stored_as = {"sheet": "stored_sheet", "sheet_format": "format"}

    id: Key
    portrait: bool
    archived: bool
    created: Moment
    session: Key | None = None
    vetted: bool
    sent_back: LongText = ""
    open: bool
    described: bool = False
    npc: bool
    group: Literal[""] | Key = ""
    secret: Key | None = None
    since: Literal[0] | Seq
    last_roll: Seq | None = None


def portrait_file(character_id: str) -> str:
    return f"portraits/{character_id}.webp"


def _seats(exporter: Exporter) -> Iterator[Seat]:
    """One at a time, since a sheet with its texts may be large."""
    return (read_seat(character_id) for character_id in exporter.readable)


class CharacterSection(Section[CharacterRow]):
    row = CharacterRow
    order = 20

    def write(self, exporter: Exporter) -> Iterator[Fields]:
        for seat in _seats(exporter):
            character, roll = seat.character, seat.last_roll
            exporter.mention_secrets(seat.secret_id)
            exporter.names[seat.pk] = character.name
            yield CharacterRow.of(
                character,
                seat,
                **portable(character),
                portrait=bool(character.portrait),
                sent_back=seat.sent_back if exporter.viewer.can_edit(seat) else "",
                last_roll=roll.seq if roll and exporter.sees_whole(roll) else None,
            )

    def attachments(self, exporter: Exporter) -> Iterator[tuple[str, bytes]]:
        for seat in _seats(exporter):
            if image := seat.character.read_portrait():
                yield portrait_file(seat.pk), image

    def read(self, importer: Importer, row: CharacterRow) -> None:
        ids, stage = importer.ids, importer.stage
        character = row.as_character(importer.system)
        # The first archives gave their system's format only here.
        importer.system_format = max(importer.system_format, row.sheet_format)
        character.id, character.owner_id = ids.add(row.id, "character"), stage.importer
        character.archived, character.created = row.archived, row.created
        if row.portrait:
            with reading(name := portrait_file(row.id)):
                image = restore_portrait(importer.zipped.read(name))
            character.portrait = portrait_digest(image)
            stage.add(Portrait(character_id=character.id, image=image))
        running = importer.session_states.get(row.session) == "running"
        require(row.session is None or running, "session")
        seat = Seat(
            **row.pick("vetted", "sent_back", "open", "described", "npc", "group", "since"),
            character_id=character.id,
            campaign_id=importer.campaign.id,
            session_id=ids.of(row.session, "session", "session"),
            secret_id=ids.of(row.secret, "secret", "secret"),
            last_roll_id=ids.of_event(row.last_roll),
        )
        importer.last_seq = max(importer.last_seq, row.since)
        if row.last_roll:
            importer.last_rolls[character.id] = row.last_roll
        stage.add(character, seat, Journal(id=character.id))
