from endpoints.operations import operations_in
from rules.notation import FreeRoll
from rules.systems import SYSTEMS
from sessions.core.actions import REQUEST
from sessions.core.feature import Feature, Inbox, Region, Stale
from sessions.core.table_actions import TABLE_ACTIONS
from sessions.rolls import (
    actions,
    free_rolls,
    pages,  # noqa: F401  It has replies, and no page of its own.
    regions,
    requests,
    saved,
)
from sessions.rolls.inbox import rolls_awaited
from sessions.rolls.staleness import after_action

FEATURE = Feature(
    operations=[
        *actions.TAKING.values(),
        *actions.FORECASTING.values(),
        *operations_in(free_rolls, requests, saved),
    ],
    regions=[
        Region("dashboard.tools", "rolls/requests.html#tool", regions.asking, order=10),
        Region("dashboard.boxes", "rolls/free_roll.html#form", order=10),
        Region(
            "dashboard.feed",
            "rolls/requests.html#replies",
            regions.on_dashboard,
            order=20,
            shows=["pending"],
        ),
        Region("sheet.calls", "rolls/requests.html#pending", order=20, shows=["pending"]),
        Region("sheet.heading", "rolls/saved.html#list", order=40, shows=["saved_rolls"]),
        Region("sheet.panels", "rolls/free_roll.html#panel", order=20),
    ],
    inbox=[Inbox(rolls_awaited, shows=["pending"])],
    bookkeeping=["saved_roll"],
    undo={"saved_roll": saved.SAVED_ROLL},
    stale={
        "roll": Stale(),
        "saved_roll": saved.after_saving,
        **dict.fromkeys(SYSTEMS, after_action),
    },
    entries={
        "roll": "rolls/entries.html",
        "request": "rolls/request_entries.html",
        "saved_roll": "rolls/saved.html",
    },
    collective=TABLE_ACTIONS,
    results={"roll.free": FreeRoll, REQUEST: requests.RequestResult},
)
