import asyncio
import re
from urllib.parse import urljoin

import httpx

from tests.bench.figures import Finding
from tests.bench.sites import browser

WHAT = "First visit to a sheet"
GOAL = "under 100 kB compressed, fonts aside; static files hashed, compressed and cached for good"
SECONDS = 40

LINKED = re.compile(r"""(?:href|src)="(/static/[^"#]+)|url\(["']?(?!data:|#)([^"')]+)""")
HASHED = re.compile(r"\.[0-9a-f]{12}\.\w+$")
YEAR = 365 * 24 * 60 * 60
# Below this, compression saves no packet.
PACKET = 1400


def visit(client, path):
    """The page, and every file that it or its styles name."""
    responses, waiting = {}, [path]
    while waiting:
        if (path := waiting.pop()) not in responses:
            response = responses[path] = client.get(path).raise_for_status()
            if response.headers["Content-Type"].startswith(("text/html", "text/css")):
                waiting += [urljoin(path, "".join(link)) for link in LINKED.findall(response.text)]
    return responses


def faults(path, response):
    caching = response.headers.get("Cache-Control", "")
    age = re.search(r"max-age=(\d+)", caching)
    packed = "Content-Encoding" in response.headers or path.endswith((".woff2", ".webp"))
    checks = {
        "hashed": HASHED.search(path),
        "compressed": packed or len(response.content) < PACKET,
        "cached for good": "immutable" in caching and age and int(age[1]) >= YEAR,
    }
    return {f"{path} is not {name}" for name, passed in checks.items() if not passed}


async def first_message(table):
    return (await table.page_streams())[1].received


def measure(run):
    weights, files = {}, {}
    with run.site() as site:
        for table in site.seed(pages=True):
            path, player = list(table.pages().items())[1]
            with httpx.Client(
                base_url=site.origin, headers=browser(player), trust_env=False
            ) as web:
                fetched = visit(web, path)
            sizes = [r.num_bytes_downloaded for at, r in fetched.items() if ".woff" not in at]
            stream = asyncio.run(first_message(table))
            weights[table.system] = (sum(sizes) + stream) / 1000, stream / 1000
            files |= {at: response for at, response in fetched.items() if at != path}
    assert files, "No static files were found in the page."
    wrong = sorted(fault for path, response in files.items() for fault in faults(path, response))
    each = ", ".join(
        f"`{system}` **{whole:.0f} kB** ({stream:.0f} of them its stream's first message)"
        for system, (whole, stream) in weights.items()
    )
    served = "; ".join(wrong) or f"All {len(files)} static files are served so"
    light = all(whole < 100 for whole, _stream in weights.values())
    yield Finding(f"{each}. {served}", light and not wrong)
