"""The chats that a bot has been in, for a GM to choose from."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from endpoints.writes import writing
from rules.values import MAX_NAME
from sessions.bot.bots import BotToken
from sessions.bot.models import Bot, SeenChat
from sessions.chat.messenger import Heard

MAX_SEEN = 100


def notice(token: BotToken, heard: Heard) -> None:
    """Note a group, a change of the bot's standing in it, or its move to another id."""
    chats = SeenChat.objects.filter(bot=token.id, chat=heard.chat)
    with writing():
        if not Bot.objects.filter(id=token.id).exists():
            return
        if heard.moved_to:
            token.destinations().filter(chat=heard.chat).update(chat=heard.moved_to)
            chats.delete()
            _see(token, heard.but(chat=heard.moved_to))
        elif heard.standing == "gone":
            chats.delete()
        elif not _see(token, heard) and not heard.standing:
            return
        if heard.standing:
            chats.update(admin=heard.standing == "admin")
        token.redraw_pages()


def _see(token: BotToken, heard: Heard) -> bool:
    """Says whether anything is new."""
    place: dict[str, Any] = {"bot_id": token.id, "chat": heard.chat, "thread": heard.thread}
    names = {"title": heard.title[:MAX_NAME], "alias": heard.alias[:40]}
    names |= {"thread_title": heard.thread_title[:MAX_NAME]} if heard.thread_title else {}
    if SeenChat.objects.filter(**place, **names).exists():
        return False
    SeenChat.objects.update_or_create(**place, defaults=names)
    seen = SeenChat.objects.filter(bot=token.id)
    seen.exclude(id__in=seen.order_by("-id").values("id")[:MAX_SEEN]).delete()
    return True


def first_to_be_late(token: BotToken, heard: Heard, sent: datetime) -> bool:
    """Whether the chat has yet to be told that commands of this age were not carried out."""
    chat, _new = SeenChat.objects.get_or_create(bot_id=token.id, chat=heard.chat, thread="")
    untold = SeenChat.objects.filter(id=chat.id, told_late__lt=sent)
    return bool(untold.update(told_late=timezone.now()))
