from endpoints.operations import operations_in
from sessions.clocks import operations, regions
from sessions.clocks.archive import ClockSection
from sessions.clocks.undo import CLOCK
from sessions.core.feature import Feature, Region, Stale

FEATURE = Feature(
    operations=operations_in(operations),
    regions=[
        Region("dashboard.tools", "clocks/clocks.html#tool", order=30),
        Region(
            "dashboard.feed",
            "clocks/clocks.html#list",
            regions.on_dashboard,
            order=10,
            shows=["clocks"],
        ),
        Region(
            "sheet.strip", "clocks/clocks.html#list", regions.on_sheet, order=20, shows=["clocks"]
        ),
    ],
    stale={"clock": Stale(["clocks"])},
    entries={"clock": "clocks/entries.html"},
    bookkeeping=["clock.edited", "clock.removed"],
    spectated=["clock"],
    undo={"clock": CLOCK},
    archive=[ClockSection],
    not_archived=["play.Clock.campaign"],
)
