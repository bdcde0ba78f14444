from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.config.commands import refusal, shirma
from tests.people import Table
from tests.server import Server, empty_database, own_database

pytestmark = [pytest.mark.server, pytest.mark.slow]

# Django makes a migration's tables, and only then notes that it has.
DIES_IN_BETWEEN = """
import os
from django.core.management import call_command
from django.db.migrations.executor import MigrationExecutor

record = MigrationExecutor.record_migration
MigrationExecutor.record_migration = lambda executor, migration: (
    os._exit(9) if migration.app_label == "accounts" else record(executor, migration)
)
call_command("migrate")
"""
FROM_THE_FUTURE = """
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

MigrationRecorder(connection).record_applied("play", "9999_future")
"""


def test_a_server_that_died_while_migrating_starts(tmp_path):
    data = tmp_path / "data"
    with empty_database() as database:
        assert shirma(data, "shell", "-c", DIES_IN_BETWEEN, **database).returncode == 9
        with Server(data, **database) as server:
            assert Table(origin=server.origin).invite


def test_first_starts_at_once_all_serve(tmp_path):
    with empty_database() as database, ThreadPoolExecutor() as threads:
        servers = [Server(tmp_path / "data", cold=True, **database) for _ in range(3)]
        for number, server in enumerate(servers):
            server.log = tmp_path / f"{number}.log"
        starts = [threads.submit(server.start) for server in servers]
        try:
            first, *others = (start.result() for start in starts)
            table = Table(origin=first.origin)
            for other in others:
                table.gm.http.base_url = other.origin
                assert table.gm.get(table.path(""))["name"] == "Night"
        finally:
            for start, server in zip(starts, servers, strict=True):
                start.exception()
                server.stop()


@pytest.mark.once
def test_a_database_from_a_newer_shirma_is_not_served(tmp_path):
    data = tmp_path / "data"
    with own_database() as database:
        with Server(data, **database):
            assert shirma(data, "shell", "-c", FROM_THE_FUTURE, **database).returncode == 0
        assert "newer Shirma" in refusal(data, "serve", "--port", "0", **database)
