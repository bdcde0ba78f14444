"""Taking what waits for one chat as a single message, and noting what came of it."""

from dataclasses import dataclass

from endpoints.writes import writing
from sessions.bot.bots import BotToken
from sessions.bot.models import Link, Message
from sessions.chat.messenger import Key
from sessions.chat.service import FINAL, Outcome, length

MAX_KEYS = 60
# For a message that has to wait its turn after all.
LATER = Outcome("slow_down")


@dataclass(frozen=True)
class Merged:
    messages: list[Message]
    # They are still in the database.
    stored: bool = False

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.messages)

    @property
    def keys(self) -> list[Key]:
        return [Key(*key) for message in self.messages for key in message.keys]

    @property
    def reply_to(self) -> str:
        return self.messages[0].reply_to if len(self.messages) == 1 else ""


def waiting_chats(token: BotToken) -> dict[str, bool]:
    """Each, and whether it is private."""
    return dict(Message.objects.filter(sender=token.sender).values_list("chat", "private"))


def take(token: BotToken, chat: str, failing: bool) -> Merged | None:
    """The oldest that fit in one message.

    A service cannot recognise a repeat, and a message that is on its way when the server dies has
    nearly always arrived. So they are deleted before they are sent, unless the chat is `failing`.
    """
    waiting = list(
        Message.objects.filter(sender=token.sender, chat=chat).order_by("at", "id")[:200]
    )
    if not waiting:
        return None
    merged = Merged([waiting[0]], failing)
    for message in (each for each in waiting[1:] if each.thread == waiting[0].thread):
        longer = Merged([*merged.messages, message], failing)
        if length(longer.text) > token.service.limit or len(longer.keys) > MAX_KEYS:
            break
        merged = longer
    # Another worker may have taken them, in the moment when it was taking over.
    return merged if failing or _delete(merged) else None


def _delete(merged: Merged) -> int:
    with writing():
        return Message.objects.filter(id__in=[each.id for each in merged.messages]).delete()[0]


def is_done(outcome: Outcome) -> bool:
    """It has arrived, or the chat has refused it for good."""
    return not outcome.moved_to and (not outcome.trouble or outcome.trouble in FINAL)


def settle(merged: Merged, outcome: Outcome) -> None:
    """Keep only what may yet arrive."""
    with writing():
        if merged.stored:
            _delete(merged)
        if is_done(outcome):
            return
        links = Link.objects.filter(id__in=[message.link_id for message in merged.messages])
        still_linked = {None, *links.values_list("id", flat=True)}
        for message in merged.messages:
            message.chat = outcome.moved_to or message.chat
            if message.link_id in still_linked:
                message.save(force_insert=True)
