import asyncio
import json
from collections import defaultdict
from statistics import median
from time import perf_counter

from tests.bench import processes
from tests.bench.figures import Finding, ms
from tests.bench.sites import POSTGRES
from tests.bench.wire import Line, Stream, request

WHAT = "Postgres with 2 workers"
GOAL = "a roll on one reaches a stream on the other; throughput against 1 worker"
SECONDS = 100

CLIENTS = 8
CROSSINGS = 10
HEALTH = request("/healthz", {})


async def evenly(site, workers, each, kind=Line, opening=HEALTH):
    """So many connections to each worker. The kernel deals them out, so ask until it has."""
    while True:
        lines, held = [kind(site.port) for _line in range(4 * workers * each)], defaultdict(list)
        await asyncio.gather(*(line.ask(opening) for line in lines))
        for line in lines:
            held[processes.worker_of(site, line)].append(line)
        dealt = [held[pid][:each] for pid in sorted(held) if len(held[pid]) >= each]
        kept = [line for some in dealt for line in some] if len(dealt) == workers else []
        for line in set(lines) - set(kept):
            line.close()
        if kept:
            return kept


async def crossings(site, table):
    """The seconds that each roll took to reach a stream on the other worker, if it did."""
    streams = await evenly(site, 2, 1, Stream, table.listening(table.gm))
    delays = []
    for turn in range(CROSSINGS):
        line, stream = (await evenly(site, 2, 1))[turn % 2], streams[1 - turn % 2]
        assert processes.worker_of(site, line) != processes.worker_of(site, stream)
        await line.ask(table.roll())
        mark = stream.mark_of(json.loads(line.body)["event"])
        while mark not in dict(stream.heard) and perf_counter() < line.sent + 5:
            await asyncio.sleep(0.01)
        delays += [time - line.sent for heard, time in stream.heard if heard == mark]
    for stream in streams:
        stream.close()
    return delays


async def throughput(site, workers, tables, seconds):
    async def roll_on(line, roll):
        count = 0
        while perf_counter() < start + seconds:
            await line.ask(roll)
            count += 1
        line.close()
        return count

    lines = await evenly(site, workers, CLIENTS // workers)
    start = perf_counter()
    counts = await asyncio.gather(*map(roll_on, lines, [table.roll() for table in tables]))
    return sum(counts) / (perf_counter() - start)


def measure(run):
    processes.need_linux()
    with run.site("--workers", "2", database=POSTGRES) as two, run.site(database=POSTGRES) as one:
        sides = [(site, count, site.seed(count=CLIENTS)) for site, count in [(two, 2), (one, 1)]]
        _warm_up, *bursts = (
            [asyncio.run(throughput(*side, seconds)) for side in sides]
            for seconds in [1, *[2] * run.size(3, 1)]
        )
        delays = asyncio.run(crossings(two, sides[0][2][0]))
    double, single = map(median, zip(*bursts, strict=True))
    crossed = f"{len(delays)} of {CROSSINGS} rolls crossed"
    crossed += f", in a median of {ms(median(delays))}" if delays else ""
    figure = (
        f"{crossed}; {double:.0f} rolls a second against {single:.0f}, **{double / single:.2f}×**"
    )
    yield Finding(figure, len(delays) == CROSSINGS)
