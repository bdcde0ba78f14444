"""A campaign's characters at a glance: what each is, and when it last played."""

from datetime import datetime
from functools import lru_cache
from html import unescape
from typing import Any, Literal

from django.template.loader import render_to_string
from django.utils.translation import get_language
from pydantic import Field

from endpoints.answers import Listing
from endpoints.operations import Call, operation
from rules.values import Line, Value, fold
from sessions.core.access import find_campaign, seats_in
from sessions.core.models import Attendance, Campaign, Seat
from sessions.core.roles import Viewer
from sessions.core.shown import ShownSeat
from sessions.core.templatetags.systems import if_any
from sessions.core.visibility import show_seat

Order = Literal["joined", "name", "player", "kind", "played"]


class Sorting(Value):
    sort: Order = Field(default="joined", description="`played` puts the latest first.")


class Sifting(Sorting):
    q: Line = Field(default="", description="Words in its name, its player's name or its kind.")


class RosterRow(ShownSeat):
    kind: str = Field(description="Such as Ghoul, in your language. Empty for a closed sheet.")
    last_played: datetime | None = Field(description="When its latest session was opened.")


@lru_cache(maxsize=1024)
def _worded(system: str, kind: str, language: str) -> str:
    return unescape(render_to_string(if_any("kind.html", system), {"kind": kind})).strip()


def _kind_of(seat: Seat) -> str:
    """Read as it is stored, since validating hundreds of sheets would be most of the page."""
    character, system = seat.character, seat.character.rules
    sheet = system.upgraded("sheet", character.stored_sheet, character.format)
    return _worded(system.key, sheet.get(system.kind_field) or "", get_language())


_KEYS: dict[Order, Any] = {
    "joined": lambda row: 0,
    "name": lambda row: fold(row.name),
    "player": lambda row: (fold(row.owner_name), fold(row.name)),
    "kind": lambda row: (not row.kind, fold(row.kind), fold(row.name)),
    "played": lambda row: -row.last_played.timestamp() if row.last_played else 0,
}


def roster_of(
    campaign: Campaign, seats: list[Seat], viewer: Viewer, sort: Order
) -> list[RosterRow]:
    came = Attendance.objects.filter(session__campaign=campaign).order_by("session__opened")
    columns = ("character", "session__opened", "secret", "session")
    played = {pk: at for pk, at, *secret in came.values_list(*columns) if viewer.knows(*secret)}
    rows = [
        RosterRow(
            **dict(show_seat(seat, viewer)),
            kind=_kind_of(seat) if viewer.reads(seat) else "",
            last_played=played.get(seat.pk),
        )
        for seat in seats
    ]
    return sorted(rows, key=lambda row: (row.npc, _KEYS[sort](row)))


@operation("GET campaigns/{campaign_id}/roster/", page="campaign", tag="characters")
def list_roster(call: Call, asked: Sifting, campaign_id: str) -> Listing[RosterRow]:
    """A campaign's characters without their sheets: the players' first, and then the GMs'."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    rows = roster_of(campaign, seats_in(campaign, viewer), viewer, asked.sort)
    texts = ((row, fold(f"{row.name} {row.owner_name} {row.kind}")) for row in rows)
    words = fold(asked.q).split()
    return Listing(results=[row for row, text in texts if all(word in text for word in words)])
