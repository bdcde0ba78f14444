from sessions.models.aids import Clock, GmNote, Prompt, TurnOrder
from sessions.models.log import Event, Journal, Mention
from sessions.models.tables import Attendance, Campaign, GameSession, Invite, Member, Seat, Secret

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
    "Seat",
    "Secret",
    "TurnOrder",
]
