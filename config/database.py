"""What the commands need to know of the database before they touch it."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from endpoints.sql import run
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


def require_utf8() -> None:
    """Any other encoding starts well, and then fails on somebody's name or note."""
    if connection.vendor == "postgresql":
        [(encoding,)] = run("SHOW server_encoding")
        if encoding != "UTF8":
            raise CommandError(
                f"the database's encoding is {encoding}. Make one with"
                " `createdb --encoding UTF8 --template template0`, and restore a backup into it."
            )


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """For migrating. Django notes a migration only after its commit, and may be killed between."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            run("SELECT pg_advisory_xact_lock(hashtext('shirma migrate'))")
            # A table with checks still pending cannot be altered by a later migration.
            run("SET CONSTRAINTS ALL IMMEDIATE")
        yield


def applied_migrations() -> Migrations:
    applied = sorted(MigrationLoader(connection).applied_migrations)
    require_known(applied, "the database")
    return applied


def up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    require_known(executor.loader.applied_migrations, "the database")
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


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
