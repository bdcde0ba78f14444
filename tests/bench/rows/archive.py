from statistics import median
from time import perf_counter

import httpx

from tests.bench import processes
from tests.bench.figures import Finding, against
from tests.bench.sites import bearer

WHAT = "Campaign export and import at ten times the size"
GOAL = "at most 12 times the time, in bounded memory"
SECONDS = 120

# "Bounded" is taken to mean that ten times the campaign needs at most this much more.
MEMORY = 1.25


def round_trip(site, table, events):
    options = {"headers": bearer(table.gm), "trust_env": False, "timeout": SECONDS}
    with httpx.Client(base_url=f"{site.origin}/api/v1/campaigns/", **options) as api:
        start = perf_counter()
        archive = api.get(f"{table.id}/export/").raise_for_status().content
        exported = perf_counter()
        made = api.post("import/", content=archive, headers={"Content-Type": "application/zip"})
        imported = perf_counter()
        last = api.get(f"{made.raise_for_status().json()['id']}/events/?after={events - 1}")
    assert last.json()["results"][0]["seq"] == events
    return exported - start, imported - exported


def measure(run):
    processes.need_linux()
    few = run.size(2_000, 400)
    with run.site() as large, run.site() as small:
        sides = [
            (site, *site.seed("long_campaign", events=events), events)
            for site, events in [(large, 10 * few), (small, few)]
        ]
        trips = [[round_trip(*side) for side in sides] for _round in range(run.size(3, 1))]
        most, least = map(processes.peak_megabytes, (large, small))
    exports, imports = (
        [median(trip[side][way] for trip in trips) for side in (0, 1)] for way in (0, 1)
    )
    figure = (
        f"{10 * few:,} events against {few:,}: export {against(*exports)}; "
        f"import {against(*imports)}; peak memory {most:.0f} MB against {least:.0f} MB"
    )
    linear = all(long <= 12 * short for long, short in (exports, imports))
    yield Finding(figure, linear and most <= MEMORY * least, run.database)
