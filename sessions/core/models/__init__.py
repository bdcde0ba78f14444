from sessions.core.models.log import Event, Journal, Mention, Prompt, Revision
from sessions.core.models.tables import (
    Attendance,
    Campaign,
    GameSession,
    Invite,
    Member,
    Seat,
    Secret,
    SpectatorLink,
)

__all__ = [
    "Attendance",
    "Campaign",
    "Event",
    "GameSession",
    "Invite",
    "Journal",
    "Member",
    "Mention",
    "Prompt",
    "Revision",
    "Seat",
    "Secret",
    "SpectatorLink",
]
