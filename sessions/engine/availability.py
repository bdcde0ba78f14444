"""Whether an action can be taken now, and why not. Templates know these as `offers`."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pydantic_core import to_json

from characters.saved_rolls import can_be_saved
from endpoints.addresses import page_address
from endpoints.errors import sentence
from rules.actions import AnyTable
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Tracks
from rules.systems import ACTIONS
from rules.table import Party
from rules.values import Value
from sessions.core.contests import calls_for_a_roll
from sessions.core.models import Campaign, Event, GameSession, Seat
from sessions.core.roles import Viewer
from sessions.core.rule_links import rule_url
from sessions.core.shown import ShownEvent
from sessions.core.visibility import sees_outcome, show_event
from sessions.engine.play import authorise, table_for, table_of
from sessions.engine.table_play import authorise_table, party_of


@dataclass(frozen=True)
class Availability:
    key: str
    subject_id: str
    reason: str
    rule: str = ""

    @property
    def url(self) -> str:
        return page_address(self.key, self.subject_id)

    @property
    def unjudged(self) -> "Availability":
        """For a tray whose opener says why not. It then need not be redrawn when that changes."""
        return replace(self, reason="", rule="")

    @property
    def follows(self) -> bool:
        return ACTIONS[self.key].follows

    @property
    def can_be_saved(self) -> bool:
        return can_be_saved(ACTIONS[self.key])

    @property
    def odds_url(self) -> str:
        return page_address(f"{self.key}.odds", self.subject_id)


def _availability(
    key: str, subject_id: str, campaign_id: str | None, check: Callable[[], None]
) -> Availability:
    try:
        check()
    except Refusal as refusal:
        rule = rule_url(key.partition(".")[0], refusal.code, campaign_id)
        return Availability(key, subject_id, sentence(refusal), rule)
    return Availability(key, subject_id, "")


def roll_basis(roll: Event | None, viewer: Viewer) -> str:
    """What a retry's odds rest on: which roll it is, and whether that has been revealed."""
    if roll is None or not sees_outcome(roll, viewer):
        return ""
    return f"{roll.id} revealed" if roll.revealed else roll.id


class SheetAvailability:
    """`offers.heal` in a template. The reasons are those that the action itself would give."""

    def __init__(self, seat: Seat, viewer: Viewer) -> None:
        self.seat, self.viewer, self.system = seat, viewer, seat.character.rules

    @cached_property
    def sheet(self) -> Value:
        return self.seat.character.read_sheet()

    @cached_property
    def table(self) -> AnyTable:
        return table_for(self.seat, self.viewer)

    @cached_property
    def view(self) -> object:
        return self.system.view(self.sheet, self.table)

    @cached_property
    def tracks(self) -> Tracks:
        return self.system.tracks(self.sheet, self.table)

    @cached_property
    def budget(self) -> dict[str, Any] | None:
        appraise = self.system.appraise
        return appraise(self.sheet, self.table).model_dump(mode="json") if appraise else None

    @property
    def is_out(self) -> bool:
        return self.system.is_out(self.sheet)

    @property
    def everyday(self) -> Availability:
        return self[self.system.check.name]

    @cached_property
    def reply(self) -> ShownEvent | None:
        """The other side's roll, if the character's last one called for it."""
        roll = self.seat.last_roll
        if roll is None or not calls_for_a_roll(roll):
            return None
        prompt = roll.prompts.select_related("answer").first()
        return show_event(prompt.answer, self.viewer) if prompt and prompt.answer else None

    @cached_property
    def basis(self) -> str:
        """A digest of what odds rest on, but for the last roll. The viewer may read all of it."""
        seat, viewer, campaign = self.seat, self.viewer, self.seat.campaign
        parts = [
            [seat.pk, seat.character.stored_sheet, seat.character.archived, seat.approved],
            [seat.npc, viewer.owns(seat), viewer.controls(seat)],
            campaign and [campaign.id, campaign.house_rules, campaign.lore],
            seat.session and seat.session.scene,
        ]
        return hashlib.sha256(to_json(parts)).hexdigest()[:32]

    @property
    def last_roll_basis(self) -> str:
        return roll_basis(self.seat.last_roll, self.viewer)

    @property
    def cache_key(self) -> list[object]:
        """All that the offers, the sheet, the table, the view and the tracks depend on."""
        reply = self.reply and self.reply.model_dump_json(exclude_computed_fields=True)
        return [self.basis, self.last_roll_basis, reply]

    def __getitem__(self, name: str) -> Availability:
        key = f"{self.system.key}.{name}"
        action = ACTIONS[key]

        def check() -> None:
            authorise(action.right, self.seat, self.viewer)
            if not action.answers:  # Its needs may turn on what it answers.
                action.require(self.sheet, self.table)

        return _availability(key, self.seat.character_id, self.seat.campaign_id, check)


class TableAvailability:
    """The same for the GM's actions on a campaign, and on the session that the page shows."""

    def __init__(self, campaign: Campaign, session: GameSession | None, viewer: Viewer) -> None:
        self.campaign, self.session, self.viewer = campaign, session, viewer

    @cached_property
    def _campaign_party(self) -> Party[Any, Any, Any]:
        return party_of(self.campaign, None)[1]

    @cached_property
    def _session_party(self) -> Party[Any, Any, Any]:
        return party_of(self.campaign, self.session)[1]

    def __getitem__(self, name: str) -> Availability:
        key = f"{self.campaign.system}.{name}"
        action = ACTIONS[key]
        session = self.session if action.reach == "session" else None

        def check() -> None:
            authorise_table(self.viewer, session)
            if action.reach == "session" and session is None:
                raise Refusal("session_not_running", _("The session is not running."))
            if action.needs:
                party = self._session_party if session else self._campaign_party
                table = table_of(self.campaign.rules, self.campaign, gm=True, scene=party.scene)
                action.require(party, table)

        return _availability(key, (session or self.campaign).id, self.campaign.id, check)
