import asyncio
import gc
import os
import re
import uuid
import zlib
from collections import defaultdict

import pytest
from django.core.cache import cache
from django.utils import translation
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from rules.systems import SYSTEMS
from tests.browsing import FLAGS, THRIFT, Screens, find_chromium
from tests.contract.builds import _state_actions_keep_the_build  # noqa: F401
from tests.people import Table
from tests.server import Server, own_database
from tests.tabs import Tabs

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    told = "leave out the slow tests, unless -m names that marker or an argument names their file"
    parser.addoption("--quick", action="store_true", help=told)


# Around the others: -m must see these markers, and pytest-django sorts the tests.
@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        for fixture, marker in [("server", "server"), ("screens", "browser"), ("db", "database")]:
            if fixture in item.fixturenames:
                item.add_marker(marker)
        if item.get_closest_marker("browser") and not item.get_closest_marker("story"):
            item.add_marker("slow")
    _mark_twins(items)
    if config.option.quick and "slow" not in config.option.markexpr:
        _leave_out_slow(config, items)
    yield
    # The longest go first, so that no core waits for them at the end.
    items.sort(key=lambda item: item.path.name not in ("test_every_page.py", "test_regions.py"))


def _mark_twins(items):
    """Of a test that runs for several systems, all but one, which is marked `either`.

    The files choose different ones. Of a sweep, one of the twins is quick and the rest is slow.
    """
    tests = defaultdict(lambda: defaultdict(list))
    for item in items:
        for key in set(re.findall(r"\w+", item.name.partition("[")[2])) & set(SYSTEMS):
            tests[item.path.name, item.originalname][key].append(item)
    for (file, _test), cases in tests.items():
        if len(cases) == 1:
            continue
        turn = zlib.crc32(file.encode())
        kept, quick = (cases[sorted(cases)[(turn + step) % len(cases)]] for step in (0, 1))
        for item in {item for each in cases.values() for item in each}:
            item.add_marker("either" if item in kept else "twin")
            if item.get_closest_marker("sweep") and item not in quick:
                item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()


def _leave_out_slow(config, items):
    here = config.invocation_params.dir
    named = {(here / argument.partition("::")[0]).resolve() for argument in config.args}
    slow = [item for item in items if item.get_closest_marker("slow") and item.path not in named]
    config.hook.pytest_deselected(items=slow)
    items[:] = [item for item in items if item not in slow]


def need(program, advice):
    """Skip a test that lacks a program, except in CI."""
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return program


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _forget_the_language():
    """A request in this process leaves its language active."""
    translation.deactivate()


@pytest.fixture
def table(db):
    return Table()


@pytest.fixture
def moth(table):
    """The player's ghoul."""
    return table.character(table.player)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One running server for all the tests that leave it running."""
    data = tmp_path_factory.mktemp("server") / "data"
    with own_database() as database, Server(data, SHIRMA_RATE_LIMITS="off", **database) as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
def live_table(server):
    """Makes a Table on the running server. Its usernames end with its `suffix`."""

    def make(system="ghouls", **house_rules):
        suffix = uuid.uuid4().hex[:6]
        table = Table(system, server.origin, suffix, **house_rules)
        table.suffix = suffix
        return table

    return make


@pytest.fixture(scope="session")
def _one_chromium():
    advice = "No Chromium. Install it (`apt install chromium`), or set SHIRMA_CHROMIUM to Chrome."
    path = need(find_chromium(), advice)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*FLAGS, *THRIFT])
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield Tabs(browser), loop
        asyncio._set_running_loop(loop)


@pytest.fixture
def tabs(_one_chromium):
    """Django refuses queries while Playwright's event loop is up, so it is down between tests."""
    tabs, loop = _one_chromium
    asyncio._set_running_loop(loop)
    yield tabs
    asyncio._set_running_loop(None)


@pytest.fixture
def screens(tabs, server):
    opened = Screens(tabs, server)
    yield opened
    opened.close()
    assert opened.complaints == []
