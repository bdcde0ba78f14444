import asyncio

from tests.bench.figures import Finding
from tests.bench.playing import play_evening
from tests.bench.sites import Seated

WHAT = "20 tables each rolling every 5 s for 20 s, with five sheets and a dashboard open at each"
GOAL = "no errors, no missed events"
SECONDS = 80


def measure(run):
    with run.site() as site:
        tables = site.seed(count=run.size(20, 3), pages=True)
        evening = asyncio.run(play_evening(tables, Seated.page_streams, run.size(20, 10)))
    size = evening.received / max(len(evening.deliveries), 1) / 1000
    yield Finding(f"{evening}. {size:.1f} kB a delivery", evening.flawless, run.database)
