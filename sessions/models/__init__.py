from sessions.models.log import Event, Journal, Mention
from sessions.models.tables import Attendance, Campaign, GameSession, Invite, Member, Seat

__all__ = [
    "Attendance",
    "Campaign",
    "Event",
    "GameSession",
    "Invite",
    "Journal",
    "Member",
    "Mention",
    "Seat",
]
