"""Which bots should listen, which worker polls each, and how that is going."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Self, TypeVar

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as translate

from accounts.models import digest
from endpoints.writes import notify, writing
from rules.refusals import Refusal
from sessions.bot.models import Bot, Button, Message, SetUp, Update
from sessions.chat.messenger import Messenger
from sessions.chat.models import LONG_AGO, Destination
from sessions.chat.outbox import SERVICES
from sessions.chat.service import LISTENING_TROUBLES, Address, Failed, Service
from sessions.chat.telegram.listening import TelegramBot

T = TypeVar("T")

MESSENGERS = {"telegram": TelegramBot}
LEASE = timedelta(seconds=9)
# Longer than a service keeps an update that is not confirmed.
REMEMBERED = timedelta(days=2)
BUTTON_LIFE = timedelta(days=7)
ANSWER_LIFE = timedelta(days=1)
# For a call that somebody's request waits on.
PATIENCE_SECONDS = 8


@dataclass(frozen=True)
class BotToken:
    service_name: str
    address: Address

    @classmethod
    def of(cls, row: Destination | SetUp) -> Self:
        return cls(row.service, Address(row.sender, row.secret))

    @property
    def id(self) -> str:
        return digest(f"{self.service_name} {self.sender}:{self.address.secret}")[:20]

    @property
    def sender(self) -> str:
        return self.address.sender

    @property
    def service(self) -> Service:
        return SERVICES[self.service_name]

    def connect(self) -> Messenger:
        return MESSENGERS[self.service_name](self.address)

    def _using(self) -> dict[str, str]:
        # By the secret too: anyone can paste a bot's id, with a made-up secret after it.
        return {"service": self.service_name, "sender": self.sender, "secret": self.address.secret}

    def destinations(self) -> QuerySet[Destination]:
        """The chats that it listens in."""
        return Destination.objects.filter(commands=True, **self._using())

    def redraw_pages(self) -> None:
        using = (self.destinations(), SetUp.objects.filter(**self._using()))
        for campaign_id in {row.campaign_id for rows in using for row in rows}:
            notify(campaign_id)


def tokens_in_use(**where: str) -> list[BotToken]:
    setting_up = SetUp.objects.filter(until__gt=timezone.now(), **where)
    listening = Destination.objects.filter(commands=True, **where).order_by("created")
    rows: list[Destination | SetUp] = [*listening, *setting_up]
    return list(dict.fromkeys(map(BotToken.of, rows)))


def claim(holder: str) -> tuple[dict[BotToken, int], bool]:
    """The bots that this worker polls, with each one's `attempt`, and whether there are any."""
    tokens, now = {token.id: token for token in tokens_in_use()}, timezone.now()
    if not tokens:
        return {}, False
    bots = Bot.objects.filter(id__in=tokens)
    # One that is held for longer than a lease was taken before the clock was put back.
    free = Q(held_until__lte=now) | Q(held_until__gt=now + 2 * LEASE)
    due = bots.filter(free | Q(holder=holder, held_until__lt=now + LEASE * 0.75))
    if due.exists() or bots.count() < len(tokens):
        with writing():
            Bot.objects.bulk_create([Bot(id=each) for each in tokens], ignore_conflicts=True)
            due.update(holder=holder, held_until=now + LEASE)
    held = bots.filter(holder=holder).values_list("id", "attempt")
    return {tokens[bot_id]: attempt for bot_id, attempt in held}, True


def let_go(holder: str) -> None:
    with writing():
        Bot.objects.filter(holder=holder).update(holder="", held_until=LONG_AGO)


def forget_the_old() -> None:
    now = timezone.now()
    old: list[QuerySet[Any]] = [
        SetUp.objects.filter(until__lte=now),
        Bot.objects.exclude(id__in=[token.id for token in tokens_in_use()]),
        Update.objects.filter(at__lt=now - REMEMBERED),
        Button.objects.filter(at__lt=now - BUTTON_LIFE),
        Message.objects.filter(at__lt=now - ANSWER_LIFE),
    ]
    for rows in old:
        if rows.exists():
            with writing():
                rows.delete()


def note(token: BotToken, **fields: object) -> None:
    """Store what has been learnt of a bot. Only news redraws its campaigns' pages."""
    changed = Bot.objects.filter(id=token.id).exclude(**fields)
    if changed.exists():
        with writing():
            changed.update(**fields)
            token.redraw_pages()


def in_words(trouble: str, service: Service) -> str:
    return translate(LISTENING_TROUBLES[trouble]) % {"service": service.title}


def call_now(token: BotToken, call: Callable[[Messenger], Awaitable[T]]) -> T:
    """For a request that cannot do without the service's answer. Hold no lock while it waits."""

    async def once() -> T:
        async with aclosing(token.connect()) as messenger, asyncio.timeout(PATIENCE_SECONDS):
            return await call(messenger)

    try:
        return asyncio.run(once())
    except (Failed, TimeoutError) as error:
        trouble = error.outcome.trouble if isinstance(error, Failed) else "unreachable"
        reason = in_words(trouble, token.service)
        raise Refusal("bot_trouble", "%(reason)s", reason=reason) from None
