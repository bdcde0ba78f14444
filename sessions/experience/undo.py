"""Taking back a line of the ledger, and an approval."""

from typing import Any, Literal

from characters.models import Experience
from sessions.archive.checks import columns
from sessions.core.access import read_seat
from sessions.core.feature import Part
from sessions.core.roles import Viewer
from sessions.experience.archive import known_entries, known_proposals
from sessions.experience.ledger import require_available, require_judge_of
from sessions.experience.models import Proposal


def _take_back(entry_id: str, fields: dict[str, Any], viewer: Viewer) -> None:
    entry = Experience.objects.get(id=entry_id)
    seat = read_seat(entry.character_id)
    viewer.require_gm(seat.session_id)
    require_judge_of(seat, viewer)
    if not entry.bought and not entry.removed:
        require_available(seat, entry.amount)
    Experience.objects.filter(id=entry_id).update(removed=True)


def _withdraw(proposal_id: str, fields: dict[str, Any], viewer: Viewer) -> None:
    """It does not wait again, or it would hold what the undo has just refunded."""
    Proposal.objects.filter(id=proposal_id).update(state=Proposal.State.WITHDRAWN, current=False)


EXPERIENCE = Part(
    _take_back,
    of="experience",
    check=columns(removed=bool),
    export=lambda exporter, change: (
        change if change["of"] in exporter.read(known_entries) else None
    ),
    attached=True,
)
PROPOSAL = Part(
    _withdraw,
    of="proposal",
    check=columns(state=Literal["withdrawn", "approved"]),
    export=lambda exporter, c: c if c["of"] in exporter.read(known_proposals) else None,
    attached=True,
)
