import pytest

from rules.systems import SYSTEMS
from tests.sessions.archive.played import Played


@pytest.fixture(params=SYSTEMS)
def played(request, db):
    return Played(request.param).with_everything()


@pytest.fixture
def one_played(db):
    """For what no system has a part in."""
    return Played(next(iter(SYSTEMS))).with_everything()
