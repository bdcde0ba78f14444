import shutil
import signal
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.conftest import need
from tests.people import Table
from tests.server import Server, own_database
from tests.sessions.chat.chatting import Chat, roll
from tests.sessions.chat.mocks import SECRET, Chats, Proxy, eventually


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_what_waits_is_sent_after_a_restart_and_nothing_twice(server, live_table, chats, number):
    table = live_table()
    chat = Chat(table)
    roll(table, "sent")
    eventually(lambda: chat.shown()["state"] == "working")
    chats.answer_once(429, {"retry_after": 4})
    roll(table, "held")
    eventually(lambda: chat.shown()["state"] == "retrying")
    roll(table, "last")
    server.stop(number)
    server.start()
    eventually(lambda: chats.has("last"))
    assert [line[-5:-1] for line in chats.lines()] == ["sent", "held", "last"]


@pytest.mark.slow
@pytest.mark.parametrize("server", [3], indirect=True)
def test_each_roll_is_sent_once_and_in_order_by_several_workers(server, live_table, chats):
    """SQLite allows only one worker. On Postgres there are three."""
    table = live_table()
    connected = [Chat(table), Chat(table, "telegram")]
    with ThreadPoolExecutor(6) as players:
        events = list(players.map(lambda n: roll(table, str(n)), range(120)))
    numbers = [f"#{seq}" for seq in sorted(event["seq"] for event in events)]
    for chat, path in zip(connected, ["webhooks", "/bot"], strict=True):
        eventually(lambda path=path: chats.has(f"{numbers[-1]} ", path))
        eventually(lambda chat=chat: chat.shown()["waiting"] == 0)
        assert [line.split()[0] for line in chats.lines(path)] == numbers


@pytest.mark.slow
@pytest.mark.once
def test_a_silent_service_holds_up_no_roll_no_other_chat_and_no_stop(server, live_table, chats):
    table = live_table()
    chats.discord_answers.clear()
    discord = Chat(table)
    discord.press("test")
    eventually(lambda: chats.posts)
    Chat(table, "telegram")
    roll(table, "meanwhile")
    eventually(lambda: chats.has("meanwhile", "/bot"))
    assert discord.shown()["state"] == "untested"
    assert server.stop() != -signal.SIGKILL
    assert "Traceback" not in server.output
    chats.discord_answers.set()
    server.start()
    eventually(lambda: chats.has("meanwhile", "webhooks"))


@pytest.fixture
def tls(tmp_path):
    """A context for a mock, and its certificate for the server to trust."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    openssl = need(shutil.which("openssl"), "No openssl. Install it (`apt install openssl`).")
    options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=mock -addext subjectAltName=IP:127.0.0.1"
    command = [openssl, *options.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, str(certificate)


@pytest.mark.slow
@pytest.mark.server
def test_messages_go_through_https_proxy_and_never_around_it(tls, tmp_path):
    context, certificate = tls
    with Chats(context) as chats, Proxy(chats) as proxy, own_database() as database:
        variables = {
            "SHIRMA_CHAT_ORIGIN": chats.origin,
            "HTTPS_PROXY": f"http://{proxy.address}",
            "NO_PROXY": "",
            "SSL_CERT_FILE": certificate,
        }
        with Server(tmp_path / "data", **variables, **database) as server:
            table, proxy.closed = Table(origin=server.origin), True
            chat = Chat(table)
            roll(table, "tunnelled")
            assert eventually(lambda: chat.shown()["trouble"])["code"] == "proxy"
            assert chats.posts == []
            proxy.closed = False
            eventually(lambda: chats.has("tunnelled"))
    assert len(proxy.asked) >= 2
    assert set(proxy.asked) == {chats.address}
    assert SECRET not in server.output
