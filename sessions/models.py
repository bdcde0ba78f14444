"""The models of the label `play`. A new subject's models take the label of its own package."""

from sessions.clocks.models import Clock
from sessions.core.models import (
    Attendance,
    Campaign,
    Event,
    GameSession,
    Invite,
    Journal,
    Member,
    Mention,
    Prompt,
    Revision,
    Seat,
    Secret,
    SpectatorLink,
)
from sessions.gm_notes.models import GmNote
from sessions.turns.models import TurnOrder

__all__ = [
    "Attendance",
    "Campaign",
    "Clock",
    "Event",
    "GameSession",
    "GmNote",
    "Invite",
    "Journal",
    "Member",
    "Mention",
    "Prompt",
    "Revision",
    "Seat",
    "Secret",
    "SpectatorLink",
    "TurnOrder",
]
