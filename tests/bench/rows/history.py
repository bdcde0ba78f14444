import asyncio

from tests.bench.figures import Finding, against, medians
from tests.bench.sites import browser, timed
from tests.bench.wire import request

WHAT = "Sheet, dashboard, log page, story, search and a roll, at 100,000 events against 1,000"
GOAL = "at most 1.2 times"
SECONDS = 120


def requests(table):
    dashboard, sheet, *_others = (request(p, browser(who)) for p, who in table.pages().items())
    paths = {
        "log page": "log/?session=all",
        "story": "story/",
        "search for an old post": "search/?q=raven",
        "search for a common word": "search/?q=hero",
    }
    player = browser(table.player()[1])
    pages = {name: request(f"/campaigns/{table.id}/{at}", player) for name, at in paths.items()}
    return {"sheet": sheet, "dashboard": dashboard, **pages, "roll": table.roll()}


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
