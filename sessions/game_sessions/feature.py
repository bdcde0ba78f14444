from endpoints.operations import operations_in
from sessions.core.feature import Feature, Region
from sessions.game_sessions import (
    operations,
    pages,  # noqa: F401  It has replies, and no page of its own.
    recap_operations,
    regions,
)
from sessions.game_sessions.archive import AttendanceSection, SessionSection
from sessions.game_sessions.search import summaries_found
from sessions.game_sessions.undo import SCENE

FEATURE = Feature(
    operations=operations_in(operations, recap_operations),
    regions=[
        Region("campaign.side", "game_sessions/sessions.html#now", regions.sessions, order=10),
        Region("campaign.side", "game_sessions/sessions.html#past", regions.sessions, order=20),
        Region("sheet.strip", "game_sessions/recap.html#offer", regions.on_sheet, order=5),
        Region("sheet.strip", "game_sessions/sessions.html#door", regions.open_sessions, order=6),
        Region("dashboard.header", "game_sessions/dashboard.html#bar", regions.sessions),
        Region("dashboard.status", "game_sessions/dashboard.html#scene", order=10),
        Region("dashboard.board", "game_sessions/dashboard.html#latecomers", order=20),
        Region("recap.header", "game_sessions/recap.html#header", regions.on_recap),
        Region("recap.main", "game_sessions/recap.html#story", regions.on_recap, order=10),
        Region("recap.menu", "game_sessions/recap.html#rename", regions.on_recap, order=1000),
        Region("recap.main", "game_sessions/recap.html#moments", regions.on_recap, order=15),
        Region("recap.side", "game_sessions/recap.html#came", regions.on_recap, order=10),
    ],
    entries={"session": "game_sessions/entries.html"},
    collective=["session.opened", "session.paused", "session.resumed", "session.ended"],
    bookkeeping=["session.edited", "session.shared", "session.arrived", "session.departed"],
    undo={"scene": SCENE},
    search=[summaries_found],
    archive=[SessionSection, AttendanceSection],
    not_archived=[
        *("play.GameSession.campaign", "play.Attendance.id"),
        "play.GameSession.scene_format",  # The manifest gives one format for all.
    ],
)
