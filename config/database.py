"""What the commands need to know of the database before they touch it."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from sessions.live.postgres import LISTENER

Migrations = list[tuple[str, str]]


def connect() -> None:
    try:
        # Not through the pool, which would retry in silence and then hide the reason.
        with connection.wrap_database_errors:
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        connection.ensure_connection()
    except DatabaseError as error:
        raise CommandError(f"the database cannot be reached: {error}") from None


def applied_migrations() -> Migrations:
    applied = sorted(MigrationLoader(connection).applied_migrations)
    require_known(applied, "the database")
    return applied


def require_known(migrations: Iterable[tuple[str, str]], whose: str) -> None:
    if not MigrationLoader(None).disk_migrations.keys() >= set(migrations):
        raise CommandError(f"{whose} was written by a newer Shirma. Upgrade this one first.")


@contextmanager
def claim(*, alone: bool) -> Iterator[None]:
    """Servers share the data folder, and a restore needs it alone.

    SQLite's file locks serve for this: they work on every system, and die with their process.
    """
    path = settings.DATA_DIR / "running.lock"
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.OperationalError:
            busy = "the server is running. Stop it first." if alone else "a restore is under way."
            raise CommandError(busy) from None
        yield


def refuse_served_postgres() -> None:
    """A server may be using this database from another folder, or another machine."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name = %s",
            [LISTENER],
        )
        if cursor.fetchone():
            raise CommandError("the server is running. Stop it first.")
