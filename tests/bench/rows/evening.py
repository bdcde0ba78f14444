import asyncio

from tests.bench import processes
from tests.bench.figures import Finding
from tests.bench.playing import play_evening
from tests.bench.sites import Seated

WHAT = "200 tables each rolling every 5 s for a minute, with 6 event streams each"
GOAL = "no errors, no missed events"
SECONDS = 160


def measure(run):
    processes.need_linux()
    processes.allow_most_files()
    with run.site() as site:
        tables = site.seed(count=run.size(200, 10))
        evening = asyncio.run(play_evening(tables, Seated.event_streams, run.size(60, 10)))
        memory = processes.peak_megabytes(site)
    yield Finding(f"{evening}. {memory:.0f} MB", evening.flawless, run.database)
