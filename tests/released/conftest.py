from contextlib import ExitStack
from functools import cache

import pytest

from tests.released import opening
from tests.released.opening import Opened


@pytest.fixture(scope="package")
def host(tmp_path_factory):
    """Gives today's server on a release's data, "upgraded" or "restored". Each starts once."""
    with ExitStack() as running:

        @cache
        def start(release, way):
            data = tmp_path_factory.mktemp(way) / "data"
            data.mkdir()
            return running.enter_context(getattr(opening, way)(release, data))

        yield start


@pytest.fixture(scope="package")
def open_campaign(host, server):
    @cache
    def open_once(release, system, way):
        if way == "imported":
            return Opened.imported(release, system, server)
        return Opened.hosted(release, system, host(release, way))

    return open_once
