"""Waking the open streams of this process when their journal is written to."""

import asyncio
import logging
import threading
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import Error as DatabaseError
from django.db import connection

from endpoints import writes
from endpoints.threads import in_thread
from sessions.core.models import Journal
from sessions.live.failures import Failures
from sessions.live.feeds import Feed
from sessions.live.postgres import listen
from sessions.live.rounds import Round

SWEEP_SECONDS = 2
PING_SECONDS = 15
PING_SHARES = 30

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Listener:
    """A stream. It holds one chunk at most: one that nobody reads is not read for."""

    feed: Feed
    room: "Room | None" = None
    stale: bool = True
    unlogged: bool = False
    nudged: bool = False
    wanted: asyncio.Future[str | None] | None = None

    def hand(self, chunk: str | None) -> None:
        if self.wanted and not self.wanted.done():
            self.wanted.set_result(chunk)

    @property
    def due(self) -> bool:
        return self.stale and self.wanted is not None and not self.wanted.done()


@dataclass
class Room:
    listeners: set[Listener] = field(default_factory=set)
    head: int | None = None
    busy: bool = False


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.closed = False
        self._loop = asyncio.get_running_loop()
        # One long drawing must not stop every table, and more threads only share the same core.
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="streams")
        self._tasks: set[asyncio.Task[None]] = set()
        writes.subscribers.append(self._wake_from_thread)
        self._spawn(self._sweep())
        self._spawn(self._keep_alive())
        self._stop = threading.Event()
        if connection.vendor == "postgresql":
            told = (writes.tell_subscribers, self._stop)
            threading.Thread(target=listen, args=told, name="listen", daemon=True).start()

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._stop.set()
            writes.subscribers.remove(self._wake_from_thread)
            for task in self._tasks:
                task.cancel()
            for room in self.rooms.values():
                for listener in room.listeners:
                    listener.hand(None)

    async def next_chunk(self, listener: Listener) -> str | None:
        """What to send next, which may be nothing. None ends the stream."""
        if self.closed:
            return None
        journal_id = listener.feed.journal_id
        self.leave(listener)  # A character's feed follows it to another journal.
        listener.room = self.rooms.setdefault(journal_id, Room())
        listener.room.listeners.add(listener)
        listener.wanted = self._loop.create_future()
        if listener.stale:
            self._serve_soon(journal_id)
        return await listener.wanted

    def leave(self, listener: Listener) -> None:
        if listener.room:
            listener.room.listeners.discard(listener)

    def wake(self, topic: str | None) -> None:
        """Wake the room of a journal, the streams of a user or of another topic, or all."""
        if topic and topic.endswith(writes.INBOX):
            return self._nudge(topic.removesuffix(writes.INBOX))
        logged = topic is not None and topic.endswith(writes.LOGGED)
        topic = topic and topic.removesuffix(writes.LOGGED)
        if logged and topic not in self.rooms:
            return None
        for journal_id in [topic] if topic in self.rooms else list(self.rooms):
            for listener in self.rooms[journal_id].listeners:
                if topic in (None, journal_id) or topic in listener.feed.topics:
                    listener.stale = True
                    listener.unlogged |= not logged
            self._serve_soon(journal_id)
        return None if logged else self._nudge(topic)

    def _nudge(self, topic: str | None) -> None:
        """Have a user's inbox read again, or those of a campaign's members, on any page."""
        for journal_id, room in self.rooms.items():
            for listener in room.listeners:
                feed = listener.feed
                # One that has yet to learn its campaigns may be reading them as they were.
                if feed.nudged or topic is None or topic in feed.topics or topic in feed.campaigns:
                    listener.stale = listener.nudged = True
                    self._serve_soon(journal_id)

    def _wake_from_thread(self, topic: str | None) -> None:
        self._loop.call_soon_threadsafe(self.wake, topic)

    def _serve_soon(self, journal_id: str) -> None:
        room = self.rooms[journal_id]
        if not room.busy and any(listener.due for listener in room.listeners):
            room.busy = True
            self._spawn(self._serve(journal_id, room))

    async def _serve(self, journal_id: str, room: Room) -> None:
        try:
            while due := [listener for listener in room.listeners if listener.due]:
                asked = [(listener, listener.wanted) for listener in due]
                for listener in due:
                    listener.feed.unlogged |= listener.unlogged
                    listener.feed.nudged |= listener.nudged
                    listener.stale = listener.unlogged = listener.nudged = False
                try:
                    await in_thread(self._threads, self._read, journal_id, room, due)
                except Exception as error:
                    # Their clients reconnect from where they were, or learn that it is deleted.
                    if not isinstance(error, ObjectDoesNotExist):
                        logger.exception("Could not feed the streams of a journal")
                    for listener, wanted in asked:
                        if listener.wanted is wanted:
                            listener.hand(None)
        finally:
            room.busy = False

    def _read(self, journal_id: str, room: Room, due: list[Listener]) -> None:
        round = Round(journal_id, {listener.feed.credential for listener in due})
        room.head = round.head
        # Each handing over wakes the event loop, so there are only two.
        for urgent in (True, False):
            some = [listener for listener in due if listener.feed.urgent == urgent]
            if chunks := {listener: listener.feed.next_chunk(round) for listener in some}:
                self._loop.call_soon_threadsafe(self._deliver, chunks)

    def _deliver(self, chunks: dict[Listener, str | None]) -> None:
        for listener, chunk in chunks.items():
            listener.stale |= listener.feed.behind
            listener.hand(chunk)

    async def _sweep(self) -> None:
        """Catch the writes that nobody told this process of, such as another's on SQLite."""
        failures = Failures("Cannot look for new events")
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self.rooms = {
                key: room for key, room in self.rooms.items() if room.listeners or room.busy
            }
            try:
                heads = (
                    await in_thread(self._threads, _heads, list(self.rooms)) if self.rooms else {}
                )
            except DatabaseError as error:
                failures.add(error)
                continue
            failures.clear()
            for journal_id, head in heads.items():
                if self.rooms[journal_id].head != head:
                    self.wake(journal_id + writes.LOGGED)

    async def _keep_alive(self) -> None:
        while True:
            # A share of the rooms at a time: a thousand pings at once would hold up the rolls.
            for share in range(PING_SHARES):
                await asyncio.sleep(PING_SECONDS / PING_SHARES)
                for journal_id, room in self.rooms.items():
                    # In a busy room a ping would take the place of the chunk that is being read.
                    if hash(journal_id) % PING_SHARES == share and not room.busy:
                        for listener in room.listeners:
                            listener.hand(listener.feed.ping)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _heads(journal_ids: list[str]) -> dict[str, int]:
    return dict(Journal.objects.filter(id__in=journal_ids).values_list("id", "last_seq"))
