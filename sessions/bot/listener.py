"""One bot at work: it polls, and each chat is read and answered by tasks of its own."""

import asyncio
import logging
import time
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Coroutine
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from django.conf import settings
from django.utils import translation

from endpoints.threads import in_thread
from sessions.bot import calling, commands, outgoing, receiving, seen
from sessions.bot.bots import BotToken, note
from sessions.bot.outgoing import Merged
from sessions.chat.messenger import Heard
from sessions.chat.service import FINAL, Failed, printable

RECOVERY_SECONDS = 5
MAX_BACKOFF_SECONDS = 60
# The answer gets this long to leave on the connection that has just brought its command.
HEAD_START_SECONDS = 0.05
PARTING_SECONDS = 3

T = TypeVar("T")
Task = asyncio.Task[None]
logger = logging.getLogger(__name__)


def _menus(token: BotToken) -> dict[str, dict[str, str]]:
    chats = token.destinations().select_related("campaign").order_by("created")
    systems, menus = [each.campaign.rules for each in chats], {}
    for language, _name in settings.LANGUAGES if systems else ():
        with translation.override(language):
            menus[language] = commands.menu(systems)
    return menus


def _backoff(failures: int) -> float:
    return float(min(2 ** min(failures - 1, 10), MAX_BACKOFF_SECONDS))


class Listener:
    def __init__(self, token: BotToken, threads: Executor) -> None:
        self.token, self._threads, self._messenger = token, threads, token.connect()
        self._attempt: int | None = None
        self._polling: Task | None = None
        self._closed = asyncio.Event()
        self._tasks: set[Task] = set()
        self._unread: dict[str, deque[Heard]] = {}
        self._sending: dict[str, Task] = {}
        self._more_to_send: set[str] = set()
        self._sent: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=20))
        self._noticed: dict[tuple[str, str], tuple[str, str]] = {}
        self._menus: dict[str, dict[str, str]] = {}
        self._works = False

    async def attend(self, attempt: int, topics: Collection[str] | None) -> None:
        """Start, or start over for a new attempt, and call those whom these writes concern."""
        if self._attempt is None:
            self._queue(await self._in_thread(receiving.kept, self.token))
            for chat, private in (
                await self._in_thread(outgoing.waiting_chats, self.token)
            ).items():
                self._wake(chat, private)
            topics = None
        if attempt != self._attempt:
            if self._polling:
                self._polling.cancel()
            self._attempt, self._polling = attempt, self._spawn(self._poll())
        if topics is None or topics:
            for chat in await self._in_thread(calling.call, self.token, topics):
                self._wake(chat, True)
            await self._renew_menus()

    async def close(self) -> None:
        """Give what is on its way a moment to arrive."""
        self._closed.set()
        if self._polling:
            self._polling.cancel()
        for _chance in ("to be carried out", "to be answered"):
            if self._tasks:
                await asyncio.wait(self._tasks, timeout=PARTING_SECONDS)
        for task in self._tasks:
            task.cancel()
        await self._messenger.aclose()

    async def _poll(self) -> None:
        failures, known, last = 0, False, None
        self._works = False
        while True:
            began = time.monotonic()
            try:
                if not known:
                    identity, known = await self._messenger.identify(), True
                    await self._insist(note, self.token, **vars(identity))
                batch = await self._messenger.listen(briefly=not self._works)
            except Failed as failure:
                failures, outcome, self._works = failures + 1, failure.outcome, False
                said = printable(outcome.said, self.token.address.secret)
                fields = {"listening": False, "trouble": outcome.trouble, "said": said}
                await self._insist(note, self.token, **fields)
                final = outcome.trouble in FINAL
                await asyncio.sleep(max(outcome.wait, _backoff(failures + 10 * final)))
                continue
            await self._take_in(batch)
            if not self._works:
                failures, self._works = 0, True
                await self._insist(note, self.token, listening=True, trouble="", said="")
                await self._renew_menus()
            # Something on the way may not hold a poll open, and must not be asked without a pause.
            if batch == last:
                await asyncio.sleep(0.5 - (time.monotonic() - began))
            last = batch

    async def _take_in(self, batch: list[Heard]) -> None:
        for heard in batch:
            place, names = (heard.chat, heard.thread), (heard.title, heard.thread_title)
            news = heard.moved_to or heard.standing or self._noticed.get(place) != names
            if heard.chat and not heard.private and news and not heard.press:
                self._noticed[place] = names
                await self._insist(seen.notice, self.token, heard)
        batch = [heard for heard in batch if heard.text or heard.press]
        if len(batch) == 1 and batch[0].chat not in self._unread:
            await self._receive(batch[0])
            if sending := self._sending.get(batch[0].chat):
                await asyncio.wait([sending], timeout=HEAD_START_SECONDS)
        elif batch:
            await self._insist(receiving.keep, self.token, batch)
            self._queue(batch)

    def _queue(self, batch: list[Heard]) -> None:
        for heard in batch:
            if heard.chat not in self._unread:
                self._unread[heard.chat] = deque()
                self._spawn(self._read(heard.chat))
            self._unread[heard.chat].append(heard)

    async def _read(self, chat: str) -> None:
        """One command at a time, so a chat with hundreds takes turns with the others."""
        while self._unread[chat] and not self._closed.is_set():
            await self._receive(self._unread[chat].popleft())
        del self._unread[chat]

    async def _receive(self, heard: Heard) -> None:
        at_once = heard.chat not in self._sending
        # Once a command is carried out, its answer must not be dropped with a cancelled poll.
        await asyncio.shield(self._spawn(self._carry_out(heard, at_once)))

    async def _carry_out(self, heard: Heard, at_once: bool) -> None:
        received = await self._insist(receiving.receive, self.token, heard, at_once)
        first = Merged([received.first]) if received.first else None
        if first and heard.chat in self._sending:
            await self._insist(outgoing.settle, first, outgoing.LATER)
        elif first:
            self._sending[heard.chat] = self._spawn(self._send(heard.chat, heard.private, first))
        for chat, private in received.chats.items():
            self._wake(chat, private)
        if heard.press:
            self._spawn(self._quietly(self._messenger.acknowledge(heard.press, received.toast)))

    def _wake(self, chat: str, private: bool) -> None:
        self._more_to_send.add(chat)
        if chat not in self._sending and not self._closed.is_set():
            self._sending[chat] = self._spawn(self._send(chat, private))

    async def _send(self, chat: str, private: bool, merged: Merged | None = None) -> None:
        failures, sent = 0, self._sent[chat]
        try:
            while merged or (chat in self._more_to_send and not self._closed.is_set()):
                if merged is None:
                    self._more_to_send.discard(chat)
                    merged = await self._insist(outgoing.take, self.token, chat, failures > 0)
                if merged is None:
                    continue
                said = (merged.messages[0].thread, merged.text, merged.keys, merged.reply_to)
                outcome = await self._messenger.say(chat, *said)
                sent.append(now := time.monotonic())
                done = outgoing.is_done(outcome)
                if merged.stored or not done:
                    await self._insist(outgoing.settle, merged, outcome)
                if outcome.moved_to:
                    self._wake(outcome.moved_to, private)
                failures, merged = 0 if done else failures + 1, None
                self._more_to_send.add(chat)
                pause = self._messenger.pause(private, [now - each for each in sent])
                await self._rest(outcome.wait or max(pause, 0 if done else _backoff(failures)))
        finally:
            del self._sending[chat]

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._closed.wait(), seconds)

    async def _renew_menus(self) -> None:
        if self._works and (menus := await self._in_thread(_menus, self.token)) != self._menus:
            self._menus = menus
            self._spawn(self._quietly(self._messenger.set_menu(menus)))

    async def _quietly(self, call: Coroutine[Any, Any, None]) -> None:
        with suppress(Failed):
            await call

    async def _insist(self, work: Callable[..., T], *args: Any, **fields: Any) -> T:
        """Until the database takes it. Going on without it would lose what has been heard."""
        while True:
            try:
                return await self._in_thread(partial(work, *args, **fields))
            except Exception:
                logger.exception("A bot cannot use the database")
                await asyncio.sleep(RECOVERY_SECONDS)

    async def _in_thread(self, work: Callable[..., T], *args: Any) -> T:
        return await in_thread(self._threads, work, *args)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> Task:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
