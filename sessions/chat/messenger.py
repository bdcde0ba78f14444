"""What the bot needs of a service that it listens on, in no service's own terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from rules.values import Value
from sessions.chat.service import Outcome


class Heard(Value):
    """A message, a press of a button, or news of a chat."""

    id: str
    chat: str = ""
    # What else a GM may have called the chat, such as its @name.
    alias: str = ""
    title: str = ""
    thread: str = ""
    thread_title: str = ""
    private: bool = False
    # Empty for someone who cannot be told from others, such as an anonymous admin.
    account: str = ""
    name: str = ""
    language: str = ""

    # A command that is this bot's to answer, or anything that is said in private.
    text: str = ""
    # It names this bot, or was said in private.
    addressed: bool = False
    sent: float | None = None
    message: str = ""

    # A press is answered by this id, and only its presser sees that.
    press: str = ""
    button: str = ""

    moved_to: str = ""
    # The bot's new standing in the chat: "admin", "member" or "gone".
    standing: str = ""


class Key(NamedTuple):
    """A button under a message."""

    label: str
    id: str


@dataclass(frozen=True)
class Identity:
    username: str
    # If not, it gets only the commands that name it, unless it is the chat's admin.
    hears_all: bool


class Messenger(Protocol):
    """One bot's connection. All but `say` raise `Failed`."""

    async def identify(self) -> Identity: ...

    async def listen(self, *, briefly: bool) -> list[Heard]:
        """Wait for news. Calling it again tells the service that the last has been stored."""

    async def say(
        self, chat: str, thread: str, text: str, keys: Sequence[Key], reply_to: str
    ) -> Outcome: ...

    async def acknowledge(self, press: str, text: str) -> None: ...

    async def set_menu(self, by_language: Mapping[str, Mapping[str, str]]) -> None: ...

    async def take_over(self) -> None:
        """Stop the service from handing this bot's news to another program."""

    async def aclose(self) -> None: ...

    @staticmethod
    def pause(private: bool, ago: Sequence[float]) -> float:
        """Seconds until a chat may get another message, from how long ago it got each."""

    @staticmethod
    def start_url(username: str, code: str) -> str:
        """Opens the bot, and sends it `/start CODE`."""
