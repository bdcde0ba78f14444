import asyncio
from contextlib import ExitStack

from tests.bench import processes
from tests.bench.figures import WARM_UP, Finding, against, medians
from tests.bench.sites import timed

WHAT = "The same roll while 200 tables hold 6 streams each"
GOAL = (
    "at most 1.25 times the idle median; under 30 threads, 15 database connections and 250 MB; "
    "`serve` raises its own open-file limit"
)
SECONDS = 180

# What a shell on macOS gives, and too few for these streams.
FEW_FILES = 256


async def crowded(site, tables, lone, rounds):
    streams, threads, connections = [], [], []

    def look():
        threads.append(processes.threads(site))
        connections.append(processes.connections(site))

    for number, table in enumerate(tables):
        streams += await table.event_streams()
        if number % 20 == 0:
            look()
    sides = {"busy": timed(site.port, tables[0].roll()), "idle": timed(lone.port, lone.roll())}
    rolls = await medians(sides, rounds)
    look()
    await asyncio.sleep(1)
    assert all(stream.transport for stream in streams), "The server dropped a stream."
    assert [len(stream.heard) for stream in streams[:6]] == [WARM_UP + rounds] * 6
    return rolls, len(streams), max(threads), max(connections)


def measure(run):
    processes.need_linux()
    for database in run.databases:
        with ExitStack() as running:
            with processes.few_files(FEW_FILES):
                site = running.enter_context(run.site(database=database))
            # If the server has not raised its limit, the rest can still be measured.
            files = processes.allow_most_files(site.process.pid)
            tables = site.seed(count=run.size(200, 10))
            [lone] = running.enter_context(run.site(database=database)).seed(count=1)
            found = asyncio.run(crowded(site, tables, lone, run.size(100, 10)))
            memory = processes.peak_megabytes(site)
        rolls, streams, threads, connections = found
        figure = (
            f"{against(rolls['busy'], rolls['idle'])}, with {streams:,} streams; "
            f"{threads} threads, {connections} connections, {memory:.0f} MB; "
            f"open files from {FEW_FILES} to {files:,}"
        )
        light = threads < 30 and connections < 15 and memory < 250 and files > 200 * 6
        yield Finding(figure, light and rolls["busy"] <= 1.25 * rolls["idle"], database)
