import pytest

from tests.sessions.bot.telegram import Telegram
from tests.sessions.chat.conftest import _no_proxy_of_the_machine, server  # noqa: F401


@pytest.fixture
def chats(settings):
    with Telegram() as mock:
        settings.CHAT_ORIGIN = mock.origin
        yield mock
