import asyncio

from tests.bench.figures import Finding, against, medians
from tests.bench.sites import browser, timed
from tests.bench.wire import request

WHAT = "Sheet, dashboard, log page and a roll, at 100,000 events against 1,000"
GOAL = "at most 1.2 times"
SECONDS = 120


def requests(table):
    dashboard, sheet, *_others = (request(p, browser(who)) for p, who in table.pages().items())
    log = request(f"/campaigns/{table.id}/log/?session=all", browser(table.player()[1]))
    return {"sheet": sheet, "dashboard": dashboard, "log page": log, "roll": table.roll()}


def measure(run):
    sizes = run.size(100_000, 5_000), 1_000
    with run.site() as large, run.site() as small:
        sides = {}
        for site, events in zip((large, small), sizes, strict=True):
            [table] = site.seed("long_campaign", events=events)
            asked = requests(table)
            sides |= {(name, events): timed(site.port, asked[name]) for name in asked}
        times = asyncio.run(medians(sides, run.size(35, 5)))
    pairs = {name: [times[name, events] for events in sizes] for name in asked}
    figure = "; ".join(f"{name} {against(*pair)}" for name, pair in pairs.items())
    yield Finding(figure, all(long <= 1.2 * short for long, short in pairs.values()), run.database)
