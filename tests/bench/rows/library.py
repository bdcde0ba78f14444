import asyncio
from urllib.parse import quote

from tests.bench.figures import Finding, against, medians
from tests.bench.sites import Seated, bearer, browser, timed
from tests.bench.wire import request

WHAT = "A GM's screens and a page's save, at 1,000 pages against 20"
GOAL = "each under 100 ms"
SECONDS = 240


def requests(site, table, page):
    table = Seated(site.port, **table)
    paths = {
        "a page": f"/pages/{page}/",
        "the list": f"/campaigns/{table.id}/pages/",
        "completion": f"/campaigns/{table.id}/pages/names/?q={quote('стр')}",
        "search for one page": f"/campaigns/{table.id}/search/?q={quote('ворон')}",
        "search for all": f"/campaigns/{table.id}/search/?q={quote('дождь')}",
        "home": f"/campaigns/{table.id}/",
    }
    save = request(f"/api/v1/pages/{page}/", bearer(table.gm), {"gm_text": "[[Hero 1]]"}, "PATCH")
    return {name: request(path, browser(table.gm)) for name, path in paths.items()} | {"save": save}


def measure(run):
    sizes = run.size(1_000, 50), 20
    with run.site() as large, run.site() as small:
        sides = {}
        for site, pages in zip((large, small), sizes, strict=True):
            asked = requests(site, **site.inside("library", pages=pages))
            sides |= {(name, pages): timed(site.port, asked[name]) for name in asked}
        times = asyncio.run(medians(sides, run.size(35, 5)))
    pairs = {name: [times[name, pages] for pages in sizes] for name in asked}
    figure = "; ".join(f"{name} {against(*pair)}" for name, pair in pairs.items())
    yield Finding(figure, all(long < 0.1 for long, _short in pairs.values()), run.database)
