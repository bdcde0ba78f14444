"""The transaction around every write, and telling the open streams of its commit."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

from django.db import connection, transaction

CHANNEL = "shirma"
# Ends a topic, to say that the journal's new events tell of all that the write changed.
LOGGED = " logged"
# The same, to say only that something else may now wait for the journal's members.
INBOX = " inbox"

# SQLite lets waiting writers poll, and some starve. Queueing them here keeps the wait fair.
_sqlite_lock = threading.RLock()

subscribers: list[Callable[[str | None], None]] = []


_logged = ContextVar("logged", default=False)


@contextmanager
def writing(*, logged: bool = False) -> Iterator[None]:
    outer = _logged.set(logged)
    try:
        with _sqlite_lock if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
            yield
    finally:
        _logged.reset(outer)


def topic_ending() -> str:
    """What follows a journal's id in the topic of the write that is under way."""
    return LOGGED if _logged.get() else ""


def hold(key: str) -> None:
    """Until this transaction ends, make others that hold the same key wait. SQLite's all do."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [key])


def notify(topic: str) -> None:
    """Once this transaction commits, wake the streams of the journal or user with this id."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, topic])
    else:
        transaction.on_commit(lambda: tell_subscribers(topic))


def tell_subscribers(topic: str | None) -> None:
    """Tell this process's subscribers of a write. None stands for any."""
    for subscriber in list(subscribers):  # Another thread may be leaving the list.
        subscriber(topic)
