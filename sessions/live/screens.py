"""What a page tells its regions: who is looking, and at what."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from endpoints.bodies import form_body
from endpoints.operations import Call
from sessions.core.access import seats_in, sheet_session, usual_session
from sessions.core.memo import Memo
from sessions.core.models import Campaign, Event, GameSession, Seat
from sessions.core.roles import Viewer
from sessions.core.shown import ShownSeat
from sessions.core.visibility import show_seat
from sessions.engine.dashboard import watched

Context = dict[str, Any]


@dataclass
class Screen(Memo):
    """A page with slots has one in its context, as `screen`."""

    call: Call

    @property
    def character_id(self) -> str:
        """Whom the whole page is about, if anyone."""
        return ""


@dataclass
class SheetScreen(Screen):
    seat: Seat
    viewer: Viewer

    @property
    def character_id(self) -> str:
        return self.seat.character_id

    @cached_property
    def session(self) -> GameSession | None:
        return sheet_session(self.seat, self.viewer)

    @property
    def session_id(self) -> str | None:
        return self.session.id if self.session else None


@dataclass
class EventScreen(Screen):
    event: Event


@dataclass
class CampaignScreen(Screen):
    campaign: Campaign
    viewer: Viewer
    session: GameSession | None = None

    @property
    def session_id(self) -> str | None:
        return self.session.id if self.session else None

    @cached_property
    def seats(self) -> list[Seat]:
        return seats_in(self.campaign, self.viewer)

    @cached_property
    def characters(self) -> dict[str, ShownSeat]:
        return {seat.pk: show_seat(seat, self.viewer) for seat in self.seats}

    @cached_property
    def party(self) -> list[ShownSeat]:
        return [character for character in self.characters.values() if not character.archived]

    @cached_property
    def watched(self) -> list[Seat]:
        """Those with a card on the dashboard. Anyone but a GM is refused."""
        return watched(self.seats, self.viewer, self.session)

    def context(self) -> Context:
        return {
            "screen": self,
            "journal_id": self.campaign.id,
            "campaign": self.campaign,
            "viewer": self.viewer,
            "session": self.session,
            "lists": self.campaign.rules.lists,
        }


def chosen_session(call: Call, campaign: Campaign, viewer: Viewer) -> GameSession | None:
    """The one in the page's `?session=`, or else the viewer's usual one.

    An open page sends the one that it shows as `?shown=`, and keeps to it. What is typed there
    must not land in another session, because that one has become the usual one meanwhile.
    """
    query = form_body(call.request)
    asked, shown_id = (query.get(name, [""])[-1] for name in ("session", "shown"))
    usual = usual_session(campaign, viewer, asked, page=True)
    if asked or not shown_id or (usual and usual.id == shown_id):
        return usual
    shown = campaign.sessions.filter(id=shown_id).first()
    if shown is None or not viewer.runs(shown.id):
        return usual
    return shown if not shown.ended or (usual and usual.opened < shown.ended) else usual
