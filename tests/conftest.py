import os
import uuid

import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.browsing import FLAGS, Screens, find_chromium
from tests.people import Table
from tests.server import Server, own_database

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        for fixture, marker in [("server", "server"), ("screens", "browser"), ("db", "database")]:
            if fixture in item.fixturenames:
                item.add_marker(marker)


def need(program, advice):
    """Skip a test that lacks a program, except in CI."""
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return program


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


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


# Not for the whole run: Django refuses queries while Playwright's event loop is up.
@pytest.fixture
def chromium():
    advice = "No Chromium. Install it (`apt install chromium`), or set SHIRMA_CHROMIUM to Chrome."
    path = need(find_chromium(), advice)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def screens(chromium, server):
    opened = Screens(chromium, server)
    yield opened
    opened.close()
    assert opened.complaints == []
