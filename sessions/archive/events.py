"""Turning an archive's rows into events, and refusing any that a page or an undo would trip on."""

from typing import TYPE_CHECKING, Any

from characters.saved_files import reading, upgrading
from rules.results import Result
from rules.systems import ACTIONS
from rules.values import Value
from sessions.archive.render_check import RenderCheck
from sessions.archive.rows import EventChange, EventRow, require
from sessions.archive.seqs import Seqs
from sessions.core.actions import NOTE, REQUEST
from sessions.core.changes import Change, change
from sessions.core.feature import merged, part_named
from sessions.core.models import Event, Mention, Prompt, Revision
from sessions.core.posts import PEOPLE
from sessions.core.revisions import Reviser
from sessions.core.searching import words_in
from sessions.core.upgrades import upgrade

if TYPE_CHECKING:
    from sessions.archive.importer import Importer

_AS_THEY_ARE = {
    *("seq", "at", "action", "by_gm", "scope", "kind", "visibility", "hidden_difficulty"),
    *("label", "hand_rolled", "undone", "revealed"),
}


class EventReader:
    def __init__(self, importer: "Importer") -> None:
        self.importer = importer
        self.campaign, self.system, self.ids = importer.campaign, importer.system, importer.ids
        self.results = merged("results") | self.system.results
        self.render_check = RenderCheck(self.system)
        self.seqs = Seqs()
        self.reviser = Reviser(find_tip=lambda subject: None)
        # What earlier rows have pointed to, and the log must still come to.
        self.last_rolls = set(importer.last_rolls.items())
        self.answers: set[int] = set()

    def read(self, row: EventRow) -> list[Event | Mention | Prompt | Revision]:
        ids = self.ids
        require(row.seq > self.seqs.last, "seq")
        require(row.cause is None or row.cause in self.seqs, "cause")
        require(all(1 <= die.face <= die.sides for die in row.dice), "dice")
        self.seqs.add(row.seq)
        self.answers.discard(row.seq)
        cast = self._cast(row)
        require(row.gauges.keys() <= {one.id for one in row.cast}, "gauges")
        event = Event(
            **{name: getattr(row, name) for name in _AS_THEY_ARE},
            id=ids.of_event(row.seq),
            journal_id=self.campaign.id,
            actor_id=ids.of(row.actor, "actor", "person"),
            member_id=ids.of(row.member, "member", "person"),
            session_id=ids.of(row.session, "session", "session"),
            secret_id=ids.of(row.secret, "secret", "secret"),
            cause_id=ids.of_event(row.cause),
            cast=cast,
            dice=[{"sides": die.sides, "face": die.face} for die in row.dice],
            result=ids.within(self._with_known_people(row), "result"),
            changes=[self._change(edit, row) for edit in row.changes],
            gauges=ids.within(row.gauges, "gauges"),
            version=self.importer.version,
            system=self.system.key,
            system_format=self.importer.system_format,
        )
        with upgrading():
            upgrade(event)
        typed = self._check_result(event)
        with reading("changes"):
            event.changes = [self._checked(edit) for edit in event.changes]
        event.words = words_in([one.name for one in row.cast], row.label, event.result)
        event.changes, edits = self.reviser.shorten(event.journal_id, event.kind, event.changes)
        revisions = [Revision(journal_id=event.journal_id, **columns) for columns in edits]
        self.render_check.show(event)
        action = ACTIONS.get(row.action)
        if action and action.becomes_last_roll and cast:
            self.last_rolls.discard((cast[0]["id"], row.seq))
        mentions = [
            Mention(
                event_id=event.id, journal_id=event.journal_id, character_id=one["id"], seq=row.seq
            )
            for one in cast
        ]
        return [event, *mentions, *revisions, *self._prompts(row, event, typed)]

    def finish(self) -> None:
        require(not self.last_rolls, "last_roll")
        require(not self.answers, "prompts.answer")

    def _with_known_people(self, row: EventRow) -> dict[str, Any]:
        """A note may list a deleted account, and must never come to list a user of this server."""
        lists = (field for field in PEOPLE if isinstance(row.result.get(field), list))
        return row.result | {
            field: [one for one in row.result[field] if self.ids.is_a(str(one), "person")]
            for field in (lists if row.action == NOTE else ())
        }

    def _cast(self, row: EventRow) -> list[dict[str, Any]]:
        ids = self.ids
        require(len({one.id for one in row.cast}) == len(row.cast), "cast")
        return [
            {
                "id": ids.of(one.id, "cast.id", "character", "absent"),
                "name": one.name,
                # An owner who has since deleted their account is not among the people.
                "owner": ids.of(one.owner, "", "person") if ids.is_a(one.owner, "person") else None,
                "secret": ids.of(one.secret, "cast.secret", "secret"),
            }
            for one in row.cast
        ]

    def _check_result(self, event: Event) -> Value | None:
        """Only results that code reads have a shape. The rest are tried on their template."""
        typed = None
        if shape := self.results.get(event.action):
            with reading("result"):
                typed = shape.model_validate(event.result)
                if event.action == REQUEST:
                    self.system.request.model_validate(event.result["input"])
            event.result = typed.model_dump(mode="json")
        if event.action not in self.system.results:
            require(event.result.get("system", self.system.key) == self.system.key, "result.system")
            require(event.action == REQUEST or not event.hidden_difficulty, "hidden_difficulty")
        return typed

    def _change(self, edit: EventChange, row: EventRow) -> Change:
        require(edit.part in merged("undo"), "changes.part")
        kinds = [part_named(edit.part).of]
        if kinds == ["character"]:
            require(any(one.id == edit.of for one in row.cast), "changes.of")
            kinds.append("absent")
        subject = self.ids.of(edit.of, "changes.of", *kinds)
        states = self.ids.within([edit.before, edit.after], "changes")
        return change(edit.part, subject, edit.field, *states)

    def _checked(self, edit: Change) -> Change:
        check = part_named(edit["part"]).check
        return edit | {
            at: check(self.system, edit["field"], edit[at]) for at in ("before", "after")
        }

    def _prompts(self, row: EventRow, event: Event, result: Value | None) -> list[Prompt]:
        if not row.prompts:
            return []
        system = self.system
        awaited = result.awaits() if isinstance(result, Result) else None
        if awaited:
            allowed = {(awaited.character, f"{system.key}.{awaited.action}")}
        else:
            require(row.action == REQUEST, "prompts")
            allowed = {(one["id"], system.key_of(system.check)) for one in event.cast}
        prompts = []
        for ask in row.prompts:
            asked = self.ids.of(ask.character, "prompts.character", "character"), ask.action
            require(asked in allowed and any(r.id == ask.character for r in row.cast), "prompts")
            allowed.remove(asked)
            if ask.answer:
                self.answers.add(ask.answer)
            prompts.append(
                Prompt(
                    event_id=event.id,
                    character_id=asked[0],
                    action=ask.action,
                    answer_id=self.ids.of_event(ask.answer),
                    declined=ask.declined,
                    closed=ask.closed,
                )
            )
        return prompts
