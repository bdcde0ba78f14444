"""Streams that must end, and streams in their hundreds."""

import os
import socket
from contextlib import ExitStack, contextmanager

import pytest

from tests.conftest import need
from tests.durability.crowd import until
from tests.durability.poor_lines import ask_slowly
from tests.logins import logged_in
from tests.people import Table
from tests.server import Server, own_database
from tests.sessions.live.listening import Stream, listening, roll

pytestmark = pytest.mark.server


@contextmanager
def watching(browser, page):
    with browser.stream("GET", f"{page}?live=stream") as response:
        assert response.status_code == 200
        heard = Stream(response)
        assert heard.next()["data"]
        yield heard


def test_a_removed_member_loses_every_open_page(server, live_table):
    table = live_table()
    moth = table.character(table.player)
    session = table.open_session(moth)
    event = roll(table.player, moth, "before")["id"]
    campaign = f"/campaigns/{table.id}/"
    pages = [campaign, f"{campaign}log/", f"/sessions/{session}/", f"/events/{event}/"]
    pages += [f"/characters/{moth}/", f"/characters/{moth}/log/"]
    fellow = logged_in(server.origin, f"fellow{table.suffix}")
    with ExitStack() as tabs:
        streams = [tabs.enter_context(watching(fellow, page)) for page in pages]
        table.gm.delete(table.path(f"members/{table.fellow.id}/"))
        assert [heard.next() for heard in streams] == [None] * len(pages)
    assert {fellow.get(f"{page}?live=stream").status_code for page in pages} == {404}


def test_a_gm_who_steps_down_loses_the_open_dashboard(server, live_table):
    table = live_table()
    other = table.co_gm(f"other{table.suffix}")
    browser = logged_in(server.origin, f"other{table.suffix}")
    with watching(browser, f"/campaigns/{table.id}/dashboard/") as heard:
        table.gm.patch(table.path(f"members/{other.id}/"), role="player")
        assert heard.next() is None


def test_logging_out_ends_that_browsers_open_page_and_no_other(server, live_table):
    table = live_table()
    moth = table.character(table.player)
    phone, laptop = (logged_in(server.origin, f"player{table.suffix}") for _device in range(2))
    page = f"/characters/{moth}/"
    with watching(phone, page) as ended, watching(laptop, page) as kept:
        phone.post("/do/log_out/").raise_for_status()
        assert ended.next() is None
        roll(table.player, moth, "still here")
        assert "still here" in kept.next()["data"]


def dropped(line):
    """A blank line means nothing in HTTP, but a connection that is gone refuses it."""
    try:
        line.sendall(b"\r\n")
    except ConnectionError:
        return True
    return False


@pytest.mark.slow
def test_a_cramped_server_holds_many_streams_and_drops_one_that_is_never_read(tmp_path):
    need(hasattr(socket, "TCP_USER_TIMEOUT"), "This takes Linux.")
    settings = {"DJANGO_SETTINGS_MODULE": "tests.durability.cramped"}
    with (
        own_database() as database,
        Server(tmp_path / "data", **settings, **database) as server,
        ExitStack() as held,
    ):
        table = Table(origin=server.origin)
        moth, path = table.character(table.player), table.path("stream/")
        many = [held.enter_context(listening(table.gm, path)) for _more_than_64 in range(80)]
        roll(table.player, moth, "to all")
        assert [heard.labels(1) for heard in many] == [["to all"]] * 80
        held.close()

        deaf = held.enter_context(ask_slowly(server.port, table.gm, path, 4096))
        assert deaf.recv(12) == b"HTTP/1.1 200"
        heard = held.enter_context(listening(table.fellow, path))
        for _note in range(4):
            note = table.gm.post(table.path("notes/"), text=os.urandom(20_000).hex())
            assert heard.event()["id"] == note["event"]["id"]
        until(lambda: dropped(deaf))
        roll(table.player, moth, "to those who read")
        assert heard.labels(1) == ["to those who read"]
    assert server.output.endswith("Press Ctrl-C to stop.\n")
