"""Posting as a Telegram bot."""

import re
from dataclasses import replace
from typing import Any

from django.conf import settings

from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from sessions.chat.service import JOINER, Address, Outcome, Service, ServiceReply, pasted_words

_FLAGS = re.ASCII | re.IGNORECASE
_TOKEN = re.compile(
    r"(?:(?:https?://)?api\.telegram\.org/|[a-z_]+[:=])?(?:bot)?"
    r"(?P<id>\d{1,20}):(?P<secret>[\w-]{20,200})(?:/.*)?",
    _FLAGS,
)
_NAME = r"(?P<name>[a-z]\w{3,31})"
_SITE = r"(?:https?://)?(?:www\.)?(?:t|telegram)\.me/"
_WEB_APP = r"(?:(?:https?://)?web\.telegram\.org/\w+/#)?"
# A link to a message ends with the message's number. In a forum the topic's comes before it, or
# after it as `?thread=`.
_MESSAGE = r"(?:(?:/(?P<topic>\d{1,10}))?/\d+)?/?(?:\?(?P<query>.*))?"
_CHATS = [
    re.compile(pattern, _FLAGS)
    for pattern in (
        rf"{_WEB_APP}(?P<id>-?[1-9]\d{{0,18}})(?:_(?P<topic>\d{{1,10}}))?",
        rf"{_WEB_APP}@{_NAME}",
        rf"{_SITE}c/(?P<supergroup>\d{{1,15}}){_MESSAGE}",
        rf"{_SITE}(?:s/)?(?!joinchat\b){_NAME}{_MESSAGE}",
    )
]
_THREAD = re.compile(r"(?:^|&)thread=(\d{1,10})(?:&|$)", _FLAGS)
_SUPERGROUPS = -(10**12)  # The Bot API counts their ids down from here.
_GENERAL_TOPIC = "1"  # The Bot API wants it left out.
# Telegram finds mentions, commands and tags even in plain text.
_MARKUP = re.compile(r"@|(?<![\w/])[/#$](?=[^\W\d])")


def read_address(token: str, chat: str) -> Address:
    bot, (chat, thread) = read_token(token), _read_chat(chat)
    return replace(bot, chat=chat, thread=thread)


def read_token(token: str) -> Address:
    found = next(filter(None, map(_TOKEN.fullmatch, pasted_words(token))), None)
    if found is None:
        message = _("Paste the whole token from @BotFather: digits, a colon, and a long code.")
        raise BadInput("not_a_token", message, field="token")
    return Address(found["id"], found["secret"])


def _read_chat(pasted: str) -> tuple[str, str]:
    words = pasted_words(re.sub(r"[-−–—]\s*(?=\d)", "-", pasted))
    found = [match for word in words for shape in _CHATS if (match := shape.fullmatch(word))]
    # Of two numbers, a guess could send the rolls to a stranger.
    if len(found) == 1:
        parts = found[0].groupdict("")
        thread = _THREAD.search(parts.get("query", ""))
        topic = parts.get("topic") or (thread[1] if thread else "")
        topic = "" if topic == _GENERAL_TOPIC else topic
        if name := parts.get("name"):
            return f"@{name}", topic
        number = int(parts["id"]) if "id" in parts else _SUPERGROUPS - int(parts["supergroup"])
        if abs(number) < 2**63:
            return str(number), topic
    message = _(
        "Paste a link to any message in the chat, its @name, or its id, such as -1001234567890. "
        "An invite link will not do."
    )
    raise BadInput("not_a_chat", message, field="chat")


def _escape(text: str) -> str:
    return _MARKUP.sub(rf"\g<0>{JOINER}", text)


def _request(address: Address, text: str) -> tuple[str, dict[str, Any]]:
    body = {
        "chat_id": address.chat if address.chat.startswith("@") else int(address.chat),
        "text": text,
        "link_preview_options": {"is_disabled": True},
    }
    if address.thread:
        body["message_thread_id"] = int(address.thread)
    return path_of(address, "sendMessage"), body


def path_of(address: Address, method: str) -> str:
    return f"/bot{address.sender}:{address.secret}/{method}"


def _outcome(reply: ServiceReply) -> Outcome:
    if reply.body.get("ok") is True:
        return Outcome()
    given = reply.body.get("parameters")
    parameters = given if isinstance(given, dict) else {}
    if isinstance(supergroup := parameters.get("migrate_to_chat_id"), int):
        return Outcome(moved_to=str(supergroup))
    failure = reply.failure(reply.body.get("description"), parameters.get("retry_after"))
    if failure.trouble == "refused" and (reply.status == 403 or "chat not found" in failure.said):
        return replace(failure, trouble="no_chat")
    return failure


TELEGRAM = Service(
    title="Telegram",
    origin=lambda: settings.TELEGRAM_ORIGIN or "https://api.telegram.org",
    limit=4096,
    pause=3,  # A group takes about 20 messages a minute.
    escape=_escape,
    request=_request,
    outcome=_outcome,
)
