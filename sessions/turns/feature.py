from endpoints.operations import operations_in
from sessions.core.feature import Feature, Inbox, Region, Stale
from sessions.turns import operations
from sessions.turns.archive import TurnOrderSection
from sessions.turns.inbox import turns_to_take
from sessions.turns.initiative import throws_seen
from sessions.turns.regions import on_dashboard, on_sheet
from sessions.turns.undo import TURNS

FEATURE = Feature(
    operations=operations_in(operations),
    regions=[
        Region("dashboard.tools", "turns/turns.html#tool", on_dashboard, order=40, shows=["turns"]),
        Region("dashboard.bar", "turns/turns.html#strip", on_dashboard, shows=["turns"]),
        Region("dashboard.card_classes", "turns/turns.html#acting", on_dashboard),
        Region("sheet.strip", "turns/turns.html#strip", on_sheet, order=10, shows=["turns"]),
        Region("sheet.calls", "turns/turns.html#own_turn", on_sheet, order=10, shows=["turns"]),
    ],
    # The marker leaves a player's screen while a hidden character acts.
    stale={"turns": Stale(["turns", "cards"], despite_secret=True)},
    inbox=[Inbox(turns_to_take, shows=["turns"])],
    entries={"turns": "turns/entries.html"},
    seen=dict.fromkeys(["turns.started", "turns.joined"], throws_seen),
    collective=["turns.started", "turns.ended"],
    bookkeeping=["turns.passed", "turns.joined", "turns.moved", "turns.left"],
    spectated=["turns"],
    undo={"turns": TURNS},
    archive=[TurnOrderSection],
    not_archived=["play.TurnOrder.campaign"],
)
