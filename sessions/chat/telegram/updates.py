"""Reading the Bot API's updates."""

import re
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from sessions.chat.messenger import Heard
from sessions.chat.service import JOINER

KINDS = ["message", "callback_query", "my_chat_member"]

_MENTION = re.compile(r"(?P<command>/[^\s@]+)@(?P<bot>[A-Za-z0-9_]+)")
_STANDINGS = {"administrator": "admin", "creator": "admin", "left": "gone", "kicked": "gone"}


class _User(BaseModel):
    id: int
    is_bot: bool = False
    first_name: str = ""
    last_name: str = ""
    language_code: str = ""


class _Chat(BaseModel):
    id: int
    type: str = ""
    title: str = ""
    username: str = ""


class _Topic(BaseModel):
    name: str


class _Message(BaseModel):
    message_id: int = 0
    date: int | None = None
    chat: _Chat
    sender: _User | None = Field(default=None, alias="from")
    sender_chat: _Chat | None = None
    author_signature: str = ""
    text: str = ""
    message_thread_id: int | None = None
    forward_origin: Any = None
    forward_date: Any = None
    forum_topic_created: _Topic | None = None
    reply_to_message: "_Message | None" = None
    migrate_to_chat_id: int | None = None
    is_topic_message: bool = False


class _Press(BaseModel):
    id: str
    sender: _User = Field(alias="from")
    message: _Message | None = None
    data: str = ""


class _Member(BaseModel):
    status: str


class _Membership(BaseModel):
    chat: _Chat
    new_chat_member: _Member


class _Update(BaseModel):
    message: _Message | None = None
    callback_query: _Press | None = None
    my_chat_member: _Membership | None = None


def read_update(update: dict[str, Any], username: str) -> Heard:
    """One that is of no use, such as an edit, has only its id."""
    fields: dict[str, Any] = {}
    try:
        read = _Update.model_validate(update)
    except ValidationError:
        read = _Update()
    if message := read.message:
        fields = _place(message) | _speaker(message) | _words(message, username)
    elif press := read.callback_query:
        place = _place(press.message) if press.message else {}
        fields = place | _person(press.sender) | {"press": press.id, "button": press.data}
    elif change := read.my_chat_member:
        standing = _STANDINGS.get(change.new_chat_member.status, "member")
        fields = _chat(change.chat) | {"standing": standing}
    # Postgres stores no NUL. The joiner comes back with whatever is copied from our messages.
    tidy: dict[str, Any] = {
        name: value.replace("\0", "").replace(JOINER, "") if isinstance(value, str) else value
        for name, value in fields.items()
    }
    return Heard(id=str(update["update_id"]), **tidy)


def _chat(chat: _Chat) -> dict[str, Any]:
    alias = f"@{chat.username}" if chat.username else ""
    private = chat.type == "private"
    return {"chat": str(chat.id), "alias": alias, "title": chat.title, "private": private}


def _place(message: _Message) -> dict[str, Any]:
    # Outside a forum, a reply has a thread too, and nothing can be sent to that.
    replied = message.reply_to_message
    in_topic = message.is_topic_message or not replied
    opening = message.forum_topic_created or (replied and replied.forum_topic_created)
    return _chat(message.chat) | {
        "thread": str(message.message_thread_id or "") if in_topic else "",
        "thread_title": opening.name if opening else "",
    }


def _person(user: _User) -> dict[str, Any]:
    name = f"{user.first_name} {user.last_name}".strip()
    return {"account": str(user.id), "name": name, "language": user.language_code[:2]}


def _speaker(message: _Message) -> dict[str, Any]:
    # An anonymous admin's `from` is one made-up user for all of them.
    if message.sender_chat:
        return {"name": message.author_signature or message.sender_chat.title}
    return _person(message.sender) if message.sender else {}


def _words(message: _Message, username: str) -> dict[str, Any]:
    if message.migrate_to_chat_id:
        return {"moved_to": str(message.migrate_to_chat_id)}
    text, addressed = message.text.strip(), message.chat.type == "private"
    a_bot = message.sender is not None and message.sender.is_bot and not message.sender_chat
    if message.forward_origin or message.forward_date or a_bot:
        return {}
    if mention := _MENTION.match(text):
        if mention["bot"].lower() != username.lower():
            return {}
        text, addressed = mention["command"] + text[mention.end() :], True
    if not (addressed or text.startswith("/")):
        return {}
    sent = float(message.date) if message.date else None
    return {"text": text, "addressed": addressed, "sent": sent, "message": str(message.message_id)}
