"""The ledgers and the proposals in a campaign's archive."""

from collections.abc import Iterator
from typing import Any, Literal

from characters.experience import Differences, LedgerLine, line_of, pieces_in, require_known_words
from characters.models import Character, Experience
from characters.saved_files import reading
from rules.upgrades import Fields
from rules.values import Line
from sessions.archive.exporter import Exporter
from sessions.archive.importer import Importer
from sessions.archive.rows import ActionKey, Key, Moment, Row
from sessions.archive.sections import Section
from sessions.experience.models import Proposal
from sessions.experience.proposals import Cost
from sessions.experience.quotes import action_to_propose


class EntryRow(Row, LedgerLine):
    file = "experience.jsonl"
    models = [Experience]

    id: Key
    character: Key
    campaign: Key | None = None
    session: Key | None = None
    giver: Key | None = None
    removed: bool


def known_entries(exporter: Exporter) -> dict[str, Experience]:
    entries = Experience.objects.filter(character__seat__campaign=exporter.campaign)
    readable, found = set(exporter.readable), entries.select_related("giver").order_by("at", "id")
    return {entry.id: entry for entry in found if entry.character_id in readable}


class LedgerSection(Section[EntryRow]):
    row = EntryRow
    since = 2

    def write(self, exporter: Exporter) -> Iterator[Fields]:
        """What was earned elsewhere keeps only the names."""
        for entry in exporter.read(known_entries).values():
            if entry.campaign == exporter.campaign.id:
                exporter.mention_people(entry.giver_id)
                yield EntryRow.of(entry, session=entry.session or None)
            else:
                yield EntryRow.of(entry, **line_of(entry), campaign=None, session=None, giver=None)

    def read(self, importer: Importer, row: EntryRow) -> None:
        ids = importer.ids
        character_id = ids.of(row.character, "character", "character")
        entry = row.as_entry(
            Character(id=character_id, system=importer.system.key),
            id=ids.add(row.id, "experience"),
            campaign=ids.of(row.campaign, "campaign", "campaign") or "",
            session=ids.of(row.session, "session", "session") or "",
            giver_id=ids.of(row.giver, "giver", "person"),
            removed=row.removed,
        )
        importer.stage.add(entry)


class ProposalRow(Row):
    file = "proposals.jsonl"
    models = [Proposal]

    id: Key
    character: Key
    action: ActionKey
    input: dict[str, Any]
    differences: Differences
    note: Line = ""
    cost: Cost | None = None
    state: Literal["waiting", "approved", "declined", "withdrawn"]
    reason: Line = ""
    created: Moment


def known_proposals(exporter: Exporter) -> dict[str, Proposal]:
    proposals = Proposal.objects.filter(campaign=exporter.campaign).order_by("created", "id")
    readable = set(exporter.readable)
    return {proposal.id: proposal for proposal in proposals if proposal.character_id in readable}


class ProposalSection(Section[ProposalRow]):
    row = ProposalRow
    since = 2

    def write(self, exporter: Exporter) -> Iterator[Fields]:
        return map(ProposalRow.of, exporter.read(known_proposals).values())

    def read(self, importer: Importer, row: ProposalRow) -> None:
        ids, system = importer.ids, importer.system
        with reading("input"):
            action_to_propose(system, row.action).input.model_validate(row.input)
        require_known_words(pieces_in(row.differences), system.key)
        proposal = Proposal(
            **row.model_dump(exclude={"id", "character"}),
            id=ids.add(row.id, "proposal"),
            campaign_id=importer.campaign.id,
            character_id=ids.of(row.character, "character", "character"),
            current=row.state == "waiting",
        )
        importer.stage.add(proposal)
