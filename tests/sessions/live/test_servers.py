"""Streams across restarts, workers and outages, each on a server of its own."""

import os
import signal
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest

from tests.people import Person, Table
from tests.server import Server, own_database
from tests.sessions.live.listening import listening, roll

pytestmark = pytest.mark.server
POSTGRES = bool(os.environ.get("DATABASE_URL"))


@pytest.fixture
def database():
    with own_database() as variables:
        yield variables


def seated(server):
    table = Table(origin=server.origin)
    return table, table.character(table.player), f"campaigns/{table.id}/stream/"


@pytest.mark.slow
def test_a_killed_server_loses_nothing_and_ctrl_c_ends_its_streams(tmp_path, database):
    # A fork would skip the interpreter's own exit.
    with Server(tmp_path / "data", forked=False, **database) as server:
        table, moth, stream = seated(server)
        heard_last = roll(table.player, moth, "heard")["seq"]
        roll(table.player, moth, "before")
        server.stop(signal.SIGKILL)
        server.start()
        roll(table.player, moth, "after")
        with listening(table.gm, stream, last_event_id=heard_last) as heard:
            assert heard.labels(2) == ["before", "after"]
            assert server.stop(signal.SIGINT) == 0
            # A stream that the server had to cut off would raise here instead.
            assert heard.next() is None
    assert server.output.endswith("Press Ctrl-C to stop.\n")


def test_a_stream_holds_no_thread_and_no_database_connection(tmp_path, database):
    with Server(tmp_path / "data", **database) as server, ExitStack() as open_streams:
        table, moth, stream = seated(server)
        streams = [open_streams.enter_context(listening(table.gm, stream)) for _ in range(90)]
        roll(table.player, moth, "to all")
        assert [heard.labels(1) for heard in streams] == [["to all"]] * 90
        if (threads := Path(f"/proc/{server.process.pid}/task")).exists():
            assert len(list(threads.iterdir())) < 30
        if POSTGRES:
            assert others(database, "count(*)") < 15


@pytest.mark.slow
def test_a_write_by_another_process_reaches_the_stream(tmp_path, database):
    data = tmp_path / "data"
    with Server(data, **database) as one:
        two = Server(data, **database)
        two.log = tmp_path / "two.log"
        table, moth, stream = seated(one)
        with two, listening(Person(token=table.gm.token, origin=two.origin), stream) as heard:
            for label in "ab":
                roll(table.player, moth, label)
                assert heard.labels(1) == [label]


def others(database, what):
    """Ask about the other connections to this database."""
    with psycopg.connect(database["DATABASE_URL"], autocommit=True) as line:
        where = "datname = current_database() AND pid <> pg_backend_pid()"
        return line.execute(f"SELECT {what} FROM pg_stat_activity WHERE {where}").fetchone()[0]


if POSTGRES:

    def test_several_workers_share_one_table_and_stop_together(tmp_path, database):
        server = Server(tmp_path / "data", "--workers", "2", forked=False, **database)
        with server, ExitStack() as held:
            table, moth, stream = seated(server)
            streams = [held.enter_context(listening(table.gm, stream)) for _ in range(20)]
            for label in "abcdef":
                roll(Person(token=table.player.token, origin=server.origin), moth, label)
            assert [heard.labels(6) for heard in streams] == [list("abcdef")] * 20
            assert server.stop(signal.SIGINT) == 0
            assert [heard.next() for heard in streams] == [None] * 20
        assert server.output.endswith("Press Ctrl-C to stop.\n")

    def test_the_server_mends_its_lost_database_connections(tmp_path, database):
        with Server(tmp_path / "data", **database) as server:
            table, moth, stream = seated(server)
            with listening(table.gm, stream) as heard:
                roll(table.player, moth, "before")
                assert heard.labels(1) == ["before"]
                assert others(database, "count(pg_terminate_backend(pid, 5000))") > 1
                roll(table.player, moth, "after")
                assert heard.labels(1) == ["after"]
                # This adds no event, so only LISTEN can tell the stream of it.
                table.gm.post("me/logout/")
                assert heard.next() is None
