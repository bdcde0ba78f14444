"""What Discord and Telegram have in common."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.refusals import gettext_noop as _
from rules.values import MAX_NAME

# It shows as nothing, and keeps a service from reading "@name" as a mention.
JOINER = "\N{WORD JOINER}"

TROUBLES = {
    "gone": _("%(service)s does not know this webhook or token. Paste a new one."),
    "no_chat": _("The bot cannot write to this chat. Check the chat, and add the bot to it."),
    "refused": _("%(service)s refused the message."),
    "slow_down": _("%(service)s has asked for a pause."),
    "unavailable": _("%(service)s is not working just now."),
    "redirected": _("The answer was a redirect, and redirects are not followed."),
    "unreachable": _(
        "The server cannot reach %(service)s. If it is blocked there, the server needs HTTPS_PROXY."
    ),
    "proxy": _("The server's proxy does not work. Check HTTPS_PROXY on the server."),
    "off": _("Sending to chats is turned off on this server."),
}
LISTENING_TROUBLES = TROUBLES | {
    "gone": _("%(service)s does not know this token. Paste a new one."),
    "unreachable": _(
        "The server cannot reach %(service)s. If it is blocked there, the server needs "
        "HTTPS_PROXY, or a relay in SHIRMA_TELEGRAM_ORIGIN."
    ),
    "other_poller": _(
        "Another program reads this bot's messages, perhaps a copy of this server. "
        "Stop it, or make a new bot."
    ),
    "webhook": _(
        "A webhook hands this bot's messages to another program. Remove it, or make a new bot."
    ),
}
# Trying again by itself would not help, and Discord bans those who keep trying.
FINAL = {"gone", "no_chat", "refused", "off"}


@dataclass(frozen=True)
class Address:
    sender: str  # the id of the webhook or of the bot, which is no secret
    secret: str = field(repr=False)
    chat: str = ""
    thread: str = ""


@dataclass(frozen=True)
class Outcome:
    """What came of one attempt. With no trouble and no move, the message was delivered."""

    trouble: str = ""
    said: str = ""
    wait: float = 0  # seconds that the service asked for
    moved_to: str = ""


class Failed(Exception):
    """A call that came to nothing. It holds no address, and so no secret."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome.trouble)
        self.outcome = outcome


@dataclass(frozen=True)
class ServiceReply:
    status: int
    headers: dict[str, str]
    body: dict[str, Any]
    # It has a body that is not JSON, such as a block page.
    foreign: bool = False

    def failure(self, said: object, retry_after: object) -> Outcome:
        """What a status that is not a success means in either service."""
        words = f"{self.status} {said if isinstance(said, str) else ''}"
        if self.status == 429:
            wait = seconds(retry_after) or seconds(self.headers.get("retry-after"))
            return Outcome("slow_down", words, wait)
        if self.status in (401, 404):
            return Outcome("gone", words)
        if 300 <= self.status < 400:
            return Outcome("redirected", words)
        # A 4xx that is not JSON comes from something on the way, such as a block page.
        return Outcome(
            "refused" if 400 <= self.status < 500 and self.body else "unavailable", words
        )


@dataclass(frozen=True)
class Service:
    title: str
    origin: Callable[[], str]
    limit: int  # of a message, by `length`
    pause: float  # seconds between messages
    # Makes text show as it was typed. No character may come out longer than 2.
    escape: Callable[[str], str]
    # The path, which holds the secret, and the JSON.
    request: Callable[[Address, str], tuple[str, dict[str, Any]]]
    outcome: Callable[[ServiceReply], Outcome]


def printable(said: str, secret: str) -> str:
    """A service's own words, fit to be stored and shown."""
    line = "".join(filter(str.isprintable, " ".join(said.split())))
    return line.replace(secret, "…")[:MAX_NAME]


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that a service counts."""
    return len(text.encode("utf-16-le")) // 2


def seconds(value: Any) -> float:
    """A wait that a service named, of a day at most, or 0 if it makes no sense."""
    try:
        return min(float(value), 24 * 60 * 60) if float(value) > 0 else 0
    except (TypeError, ValueError, OverflowError):
        return 0


def pasted_words(pasted: str) -> Iterator[str]:
    """Copying brings along quotes, invisible marks and the sentence around."""
    visible = "".join(letter for letter in pasted if unicodedata.category(letter) != "Cf")
    for word in re.split(r"""[\s"'`<>«»“”()\[\]]+""", visible):
        yield word.rstrip(".,;")
