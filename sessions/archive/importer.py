"""Reading an archive into a new campaign. All of it is checked before any of it is stored."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import IO, Any

from django.utils.translation import gettext

from accounts.models import User
from characters.saved_files import (
    CAMPAIGN,
    BadFile,
    newer_file,
    read_document,
    read_json,
    reading,
    system_named,
    upgrading,
)
from endpoints.writes import INBOX, notify
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.upgrades import Fields, Kind
from sessions.archive import rows
from sessions.archive.events import EventReader
from sessions.archive.ids import NewIds
from sessions.archive.placeholders import placeholder_user
from sessions.archive.rows import require
from sessions.archive.sections import RowT, sections
from sessions.archive.staging import Stage
from sessions.archive.zipped import Zipped
from sessions.core.journal import head
from sessions.core.models import Campaign, Journal, Secret
from sessions.core.quotas import require_room_for_a_campaign, require_room_for_characters
from sessions.core.upgrades import current_version, upgraded_row

# In each file but the log. Their ids are all that an import holds in memory.
MAX_ROWS = 100_000


@dataclass(frozen=True)
class CheckedArchive:
    campaign_id: str
    stage: Stage
    characters: int

    def store(self, importer: User) -> Campaign:
        try:
            require_room_for_a_campaign(importer)
            require_room_for_characters(importer, self.characters)
        except Refusal:
            self.stage.discard()
            raise
        self.stage.store(importer.id)
        campaign = Campaign.objects.get(id=self.campaign_id)
        campaign.members.create(user=importer, gm=True, read=head(campaign.id))
        notify(importer.id + INBOX)
        campaign.invites.create()
        return campaign


def read_archive(file: IO[bytes]) -> CheckedArchive:
    zipped, stage = Zipped(file), Stage()
    try:
        importer = Importer(zipped, stage)
        return CheckedArchive(importer.read(), stage, importer.ids.count("character"))
    except BaseException:
        stage.discard()
        raise


def _object_in(line: str) -> Any:
    try:
        return read_json(line)
    except BadFile as fault:
        # A file that a formatter has spread over many lines begins with a lone bracket.
        if fault.code == "malformed_json" or len(line) == 1:
            message = _("Each line must hold one whole JSON object, and nothing else.")
            raise BadFile("malformed_json", message) from None
        raise


def _validated(shape: type[RowT], raw: Any, version: int) -> RowT:
    with upgrading():
        raw = upgraded_row(shape.file, raw, version)
    return shape.model_validate(raw)


class Importer:
    """What sections read their rows into. `stage.importer` stands for the importing user's id."""

    def __init__(self, zipped: Zipped, stage: Stage) -> None:
        self.zipped, self.stage, self.ids = zipped, stage, NewIds()
        with reading(rows.Manifest.file):
            manifest = self._manifest()
            self.version, self.system = manifest.version, system_named(manifest.system)
            self.system_format = manifest.system_format
            if self.system_format > self.system.format:
                raise newer_file()
            self.campaign = self._campaign(manifest)
        # By their ids in the archive.
        self.session_states: dict[str | None, str] = {}
        # By their new ids: the absent characters' names, and the `seq` of each last roll.
        self.absent: dict[str, str] = {}
        self.last_rolls: dict[str, int] = {}
        # The journal goes on from here, if its last event is earlier.
        self.last_seq = 0
        self._met: set[tuple[object, ...]] = set()

    def once(self, row: rows.Row, *fields: str) -> None:
        """Refuse a row that has the same values in these fields as an earlier one."""
        key = (row.file, *row.pick(*fields).values())
        require(key not in self._met, fields[0])
        self._met.add(key)

    def upgraded(self, kind: Kind, fields: Fields) -> Fields:
        """Something of the system's, from the archive's format into today's."""
        with upgrading():
            return self.system.upgraded(kind, fields, self.system_format)

    def read(self) -> str:
        self._each(rows.PersonRow, self._person)
        self._each(rows.SecretRow, self._secret)
        self._each(rows.AbsentRow, self._absent)
        for section in sections():
            if section.since <= self.version:
                self._each(section.row, partial(section.read, self))
            else:
                section.make_up(self)
        events = EventReader(self)
        self._each(rows.EventRow, lambda row: self.stage.add(*events.read(row)))
        with reading(rows.EventRow.file):
            events.finish()
        journal = Journal(id=self.campaign.id, last_seq=max(events.seqs.last, self.last_seq))
        self.stage.add(self.campaign, journal)
        return self.campaign.id

    def _each(self, shape: type[RowT], take: Callable[[RowT], None]) -> None:
        place = gettext("line %(number)s")
        with reading(shape.file):
            for count, (number, line) in enumerate(self.zipped.lines(shape.file), 1):
                if count > MAX_ROWS and shape is not rows.EventRow:
                    message = _("Too many: the limit is %(max_length)s.")
                    raise BadFile("too_many_rows", message, max_length=MAX_ROWS)
                with reading(place % {"number": number}):
                    take(_validated(shape, _object_in(line), self.version))

    def _manifest(self) -> rows.Manifest:
        content = self.zipped.read(rows.Manifest.file)
        document = read_document(content, CAMPAIGN, current_version())
        version = document.get("version")
        # Validation says what is wrong with any other.
        known = version if isinstance(version, int) and version >= 1 else current_version()
        return _validated(rows.Manifest, document, known)

    def _campaign(self, row: rows.Manifest) -> Campaign:
        campaign = Campaign(
            **row.pick("name", "system", "language", "hand_rolls", "created"),
            **row.pick("planned", "planned_title", "approvals", "proofs"),
            id=self.ids.add(row.id, "campaign"),
        )
        with reading("house_rules"):
            campaign.write_house_rules(self.upgraded("house_rules", row.house_rules))
        if row.lore:
            with reading("lore"):
                campaign.write_lore(
                    self.system.lore.model_validate(self.upgraded("lore", row.lore))
                )
        return campaign

    def _person(self, row: rows.PersonRow) -> None:
        self.stage.add(placeholder_user(self.campaign, self.ids.add(row.id, "person"), row.name))

    def _secret(self, row: rows.SecretRow) -> None:
        secret = Secret(id=self.ids.add(row.id, "secret"), campaign_id=self.campaign.id)
        secret.author_id, secret.shared = self.stage.importer, row.shared
        self.stage.add(secret)

    def _absent(self, row: rows.AbsentRow) -> None:
        self.absent[self.ids.add(row.id, "absent")] = row.name
