"""Writing a campaign's archive, with only what one of its GMs may see."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic_core import to_json

from accounts.models import User
from characters.saved_files import CAMPAIGN
from rules.upgrades import Fields
from sessions.archive import rows
from sessions.archive.sections import Section, sections
from sessions.archive.seqs import Seqs
from sessions.core.changes import Change, of_a_character
from sessions.core.feature import part_named
from sessions.core.log import Log
from sessions.core.memo import Memo
from sessions.core.models import Campaign, Event, Prompt
from sessions.core.posts import people_in
from sessions.core.revisions import rebuilt_runs
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.core.upgrades import current_version
from sessions.core.visibility import readable_in, show_event


class Exporter(Memo):
    """Everything is read a batch at a time, so the caller must hold a snapshot."""

    def __init__(self, campaign: Campaign, viewer: Viewer) -> None:
        self.campaign, self.viewer = campaign, viewer
        seats = campaign.seats.select_related("character").order_by("character__created", "pk")
        seats = seats.only("secret", "session", "open", "campaign", "character__owner")
        self.seats = {seat.pk: seat for seat in seats}
        self.readable = [pk for pk, s in self.seats.items() if viewer.sees(s) and viewer.reads(s)]
        # The characters that written rows have named. Those with no sheet here are the absent.
        self.names: dict[str, str] = {}
        self._people: dict[str | None, None] = {}
        self._secrets: dict[str | None, None] = {}
        self._written = Seqs()

    def mention_people(self, *ids: str | None) -> None:
        """Only the people and the secrets that a row has mentioned are written."""
        self._people |= dict.fromkeys(ids)

    def mention_secrets(self, *ids: str | None) -> None:
        self._secrets |= dict.fromkeys(ids)

    def sees_whole(self, event: Event) -> bool:
        shown = show_event(event, self.viewer, nested=True)
        return shown is not None and shown.result == event.result

    def write(self, file: IO[bytes]) -> None:
        added = sections()
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            archive.writestr(rows.Manifest.file, to_json(self._manifest(), indent=2) + b"\n")
            for shape, lines in self._files(added):
                with archive.open(shape.file, "w", force_zip64=True) as member:
                    for line in lines:
                        member.write(to_json(line) + b"\n")
            for section in added:
                for name, content in section.attachments(self):
                    archive.writestr(name, content, ZIP_STORED)

    def _files(
        self, added: list[Section[Any]]
    ) -> Iterator[tuple[type[rows.Row], Iterable[Fields]]]:
        """Each is begun only when the one before it is written, whose mentions it may need."""
        yield rows.EventRow, self._event_rows()
        for section in added:
            yield section.row, section.write(self)
        yield rows.AbsentRow, self._absent_rows()
        yield rows.SecretRow, self._secret_rows()
        yield rows.PersonRow, self._person_rows()

    def _manifest(self) -> Fields:
        campaign = self.campaign
        manifest = rows.Manifest.of(
            campaign,
            format=CAMPAIGN,
            version=current_version(),
            system_format=campaign.rules.format,
            house_rules=campaign.chosen_house_rules,
            lore=campaign.lore and campaign.read_lore().model_dump(mode="json"),
        )
        if manifest["system_format"] == 1:  # So that servers which predate the field can read it.
            del manifest["system_format"]
        return manifest

    def _event_rows(self) -> Iterator[Fields]:
        log, cursor = Log(self.campaign.id), None
        while batch := log.batch(cursor, forward=True):
            cursor = batch[-1].seq
            prompts: dict[str, list[Prompt]] = {}
            asked = Prompt.objects.filter(event__in=batch).select_related("answer")
            for prompt in asked.order_by("id"):
                prompts.setdefault(prompt.event_id, []).append(prompt)
            for event in chain.from_iterable(rebuilt_runs(batch)):
                # A blind roll that its maker cannot see would import as a roll with no outcome.
                shown = show_event(event, self.viewer, nested=True)
                if shown and shown.result is not None:
                    yield self._event(event, shown, prompts.get(event.id, []))

    def _event(self, event: Event, shown: ShownEvent, prompts: list[Prompt]) -> Fields:
        cast = [one for one in event.cast if one["id"] in shown.characters]
        self.names |= {one["id"]: one["name"] for one in cast}
        self.mention_people(event.actor_id, event.member_id, *(one["owner"] for one in cast))
        self.mention_people(*people_in(event))
        self.mention_secrets(event.secret_id, *(one["secret"] for one in cast))
        readable = readable_in(event, self.viewer)
        # Nobody can answer a roll whose numbers have been left out.
        askable = shown.characters if shown.result == event.result else []
        cause = event.cause.seq if event.cause and event.cause.seq in self._written else None
        self._written.add(event.seq)
        return rows.EventRow.of(
            event,
            cause=cause,
            cast=cast,
            result=shown.result,
            changes=list(self._changes(event.changes, readable)),
            gauges={key: gauge for key, gauge in event.gauges.items() if key in readable},
            prompts=list(self._prompts(prompts, askable)),
        )

    def _changes(self, changes: list[Change], readable: set[str]) -> Iterator[Change]:
        for change in changes:
            may_see = change["of"] in readable or not of_a_character(change)
            if may_see and (seen := part_named(change["part"]).export(self, change)):
                yield seen

    def _prompts(self, prompts: list[Prompt], askable: list[str]) -> Iterator[Fields]:
        for prompt in prompts:
            answer = prompt.answer
            known = prompt.character_id in askable and prompt.character_id in self.readable
            if known and (answer is None or self.sees_whole(answer)):
                yield rows.EventPrompt.of(prompt, answer=answer.seq if answer else None)

    def _absent_rows(self) -> Iterator[Fields]:
        present = set(self.readable)
        yield from ({"id": pk, "name": n} for pk, n in self.names.items() if pk not in present)

    def _secret_rows(self) -> Iterator[Fields]:
        for secret_id in filter(None, self._secrets):
            yield {"id": secret_id, "shared": self.viewer.is_shared(secret_id)}

    def _person_rows(self) -> Iterator[Fields]:
        ids = list(filter(None, self._people))
        users = User.objects.only("name").in_bulk(ids)
        yield from (rows.PersonRow.of(users[pk]) for pk in ids if pk in users)
