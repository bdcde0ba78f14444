import os

import pytest
from django.utils import timezone

from tests.server import Server, own_database
from tests.sessions.chat.mocks import SECRET, Chats


@pytest.fixture(autouse=True)
def _no_proxy_of_the_machine(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NO_PROXY", "*")


@pytest.fixture
def chats(settings):
    with Chats() as mock:
        settings.CHAT_ORIGIN = mock.origin
        yield mock
        mock.discord_answers.set()


@pytest.fixture
def clock(monkeypatch):
    """Time stands still until a test moves `timezone.now.moment`."""

    def now():
        return now.moment

    now.moment = timezone.now()
    monkeypatch.setattr(timezone, "now", now)
    return now


@pytest.fixture
def server(chats, tmp_path, request):
    """A server for this test alone, which sends to the mock."""
    workers = getattr(request, "param", 1) if os.environ.get("DATABASE_URL") else 1
    variables = {"SHIRMA_CHAT_ORIGIN": chats.origin, "SHIRMA_RATE_LIMITS": "off"}
    with (
        own_database() as database,
        Server(tmp_path / "data", "--workers", str(workers), **variables, **database) as running,
    ):
        yield running
    assert "Traceback" not in running.output, running.output
    assert SECRET not in running.output
