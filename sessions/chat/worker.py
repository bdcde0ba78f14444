"""Each worker's sender. It waits for the services on the event loop, so none holds up another."""

import asyncio
import logging
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress

from django.utils import timezone

from endpoints import writes
from endpoints.threads import in_thread
from sessions.chat import deliveries, outbox, sending
from sessions.chat.deliveries import Delivery
from sessions.chat.models import Bookmark

# The outbox is looked at this long after a write: open pages come first, and a burst is one look.
REST_SECONDS = 0.25
# For the writes that this process was not told of, such as another process's on SQLite.
SWEEP_SECONDS = 30
RECOVERY_SECONDS = 5
PARTING_SECONDS = 3
MAX_IN_FLIGHT = 20

logger = logging.getLogger(__name__)


def make_round(room: int) -> tuple[list[Delivery], float]:
    """Fill the outbox and claim what is due. Also gives the seconds until the next round."""
    if not Bookmark.objects.exists():  # Most servers have no chat, and this follows every roll.
        return [], SWEEP_SECONDS
    more = [outbox.collect(bookmark) for bookmark in outbox.behind()]
    deliveries.follow_the_clock()
    timetable, now = deliveries.timetable(), timezone.now()
    due = sorted((key for key in timetable if timetable[key] <= now), key=timetable.__getitem__)
    if due:
        with suppress(OSError):  # Sending meets it again, and tells the GM.
            sending.prepare()
    claimed = list(filter(None, map(deliveries.claim, due[:room])))
    waits = [(moment - now).total_seconds() for moment in timetable.values()]
    return claimed, 0 if any(more) else max(0, min([SWEEP_SECONDS, *waits]))


class Worker:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="chat")
        self._wake_up = asyncio.Event()
        self._closing = False
        self._in_flight: set[asyncio.Task[None]] = set()
        self._rounds = asyncio.create_task(self._make_rounds())
        writes.subscribers.append(self._on_write)

    async def close(self) -> None:
        """Give what is on its way a moment to arrive, so that a restart does not repeat it."""
        writes.subscribers.remove(self._on_write)
        self._closing = True
        self._wake_up.set()
        await asyncio.wait([self._rounds], timeout=PARTING_SECONDS)
        self._rounds.cancel()
        for _chance in ("to arrive", "to let go of the destination"):
            if self._in_flight:
                await asyncio.wait(self._in_flight, timeout=PARTING_SECONDS)
            for task in self._in_flight:
                task.cancel()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _on_write(self, topic: str | None) -> None:
        if not self._wake_up.is_set():
            self._loop.call_soon_threadsafe(self._wake_up.set)

    async def _make_rounds(self) -> None:
        while not self._closing:
            self._wake_up.clear()
            try:
                room = MAX_IN_FLIGHT - len(self._in_flight)
                claimed, wait = await in_thread(self._thread, make_round, room)
            except Exception:
                logger.exception("Could not read the chat outbox")
                claimed, wait = [], RECOVERY_SECONDS
            for delivery in claimed:
                task = asyncio.create_task(self._deliver(delivery))
                self._in_flight.add(task)
                task.add_done_callback(self._in_flight.discard)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake_up.wait(), wait)
            if not self._closing:
                await asyncio.sleep(REST_SECONDS)

    async def _deliver(self, delivery: Delivery) -> None:
        outcome = None
        try:
            outcome = await sending.send(delivery)
        finally:
            try:
                await in_thread(self._thread, deliveries.settle, delivery, outcome)
            except Exception:
                logger.exception("Could not note what came of a chat message")
            self._wake_up.set()


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    worker = Worker()
    yield
    await worker.close()
