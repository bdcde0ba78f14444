"""Each worker's bots. Of several workers, only the one that holds a bot's lease polls it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress

from endpoints import writes
from endpoints.threads import in_thread
from rules.values import new_id
from sessions.bot import bots
from sessions.bot.bots import BotToken
from sessions.bot.listener import RECOVERY_SECONDS, Listener
from sessions.chat import sending
from sessions.chat.worker import REST_SECONDS, SWEEP_SECONDS

RENEW_SECONDS = bots.LEASE.total_seconds() / 3
# For what time alone changes, and the writes that this process was not told of.
TIDY_SECONDS = 300

logger = logging.getLogger(__name__)


class Worker:
    def __init__(self) -> None:
        self._id, self._loop = new_id(), asyncio.get_running_loop()
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="bot")
        self._listeners: dict[BotToken, Listener] = {}
        self._topics: set[str | None] = set()
        self._wake_up = asyncio.Event()
        self._tidied = time.monotonic()
        self._rounds = asyncio.create_task(self._make_rounds())
        writes.subscribers.append(self._on_write)

    async def close(self) -> None:
        writes.subscribers.remove(self._on_write)
        self._rounds.cancel()
        await asyncio.gather(*(listener.close() for listener in self._listeners.values()))
        if self._listeners:
            # If this fails, the lease runs out by itself.
            with suppress(Exception):
                await asyncio.wait_for(in_thread(self._threads, bots.let_go, self._id), 3)
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _on_write(self, topic: str | None) -> None:
        # An ordinary roll changes neither the bots nor anybody's inbox.
        if topic is None or not topic.endswith(writes.LOGGED):
            self._loop.call_soon_threadsafe(self._note, topic and topic.removesuffix(writes.INBOX))

    def _note(self, topic: str | None) -> None:
        self._topics.add(topic)
        self._wake_up.set()

    async def _make_rounds(self) -> None:
        while True:
            self._wake_up.clear()
            try:
                wait = RENEW_SECONDS if await self._make_round() else SWEEP_SECONDS
            except Exception:
                logger.exception("Could not look after the bots")
                self._topics.add(None)
                wait = RECOVERY_SECONDS
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake_up.wait(), wait)
            await asyncio.sleep(REST_SECONDS)

    async def _make_round(self) -> bool:
        """Says whether there are any bots, this worker's or another's."""
        written, self._topics = self._topics, set()
        if time.monotonic() - self._tidied > TIDY_SECONDS:
            self._tidied, written = time.monotonic(), {None}
            await in_thread(self._threads, bots.forget_the_old)
        held, any_at_all = await in_thread(self._threads, bots.claim, self._id)
        lost = [self._listeners.pop(token) for token in self._listeners.keys() - held.keys()]
        await asyncio.gather(*(listener.close() for listener in lost))
        for token, attempt in held.items():
            if token not in self._listeners:
                with suppress(OSError):  # Polling meets it again, and tells the GM.
                    await in_thread(self._threads, sending.prepare)
                self._listeners[token] = Listener(token, self._threads)
            topics = None if None in written else set(filter(None, written))
            await self._listeners[token].attend(attempt, topics)
        return any_at_all


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    worker = Worker()
    yield
    await worker.close()
