"""Which actions a page offers on a character, and why not."""

from dataclasses import dataclass

from django.urls import reverse

from doors.errors import sentence
from rules.actions import Action
from rules.refusals import Refusal
from rules.systems import ACTIONS
from rules.values import Value
from sessions.access import Viewer
from sessions.models import Seat
from sessions.play import authorise, table_for


@dataclass(frozen=True)
class Offer:
    key: str
    character_id: str
    reason: str

    @property
    def url(self) -> str:
        return reverse(f"do:{self.key}", args=[self.character_id])

    @property
    def odds_url(self) -> str:
        return reverse(f"do:{self.key}.odds", args=[self.character_id])


class Offers:
    """`offers.heal` in a template. The reasons are those that the action itself would give."""

    def __init__(self, seat: Seat, viewer: Viewer, sheet: Value) -> None:
        self.seat, self.viewer, self.sheet = seat, viewer, sheet
        self.table = table_for(seat, viewer)

    def __getitem__(self, name: str) -> Offer:
        key = f"{self.seat.character.system}.{name}"
        return Offer(key, self.seat.character_id, self._reason_against(ACTIONS[key]))

    def _reason_against(self, action: Action) -> str:
        try:
            authorise(action, self.seat, self.viewer)
            action.require(self.sheet, self.table)
        except Refusal as refusal:
            return sentence(refusal)
        return ""
