"""A stand-in for the Bot API that can be polled, and updates shaped as its specification says."""

import threading
import time
from collections import defaultdict
from contextlib import suppress
from itertools import count

from tests.sessions.chat.mocks import GROUP, TOKEN, Chats, Service, eventually

USERNAME = "shirma_dice_bot"
_numbers = count(1000)


def user(number, name="Anna"):
    return {"id": number, "is_bot": False, "first_name": name, "language_code": "en"}


def chat_of(chat, sender):
    if chat > 0:
        return {"id": chat, "type": "private", "first_name": sender["first_name"]}
    return {"id": chat, "type": "supergroup", "title": f"Group {str(chat)[-2:]}"}


def message(sender, text, chat=GROUP, kind="message", **more):
    said = {"message_id": next(_numbers), "from": sender, "date": int(time.time()), "text": text}
    return {"update_id": next(_numbers), kind: said | {"chat": chat_of(chat, sender)} | more}


def press(sender, data, chat=GROUP):
    under = {"message_id": 1, "date": int(time.time()), "chat": chat_of(chat, sender)}
    query = {"id": str(next(_numbers)), "from": sender, "message": under, "chat_instance": "1"}
    return {"update_id": next(_numbers), "callback_query": query | {"data": data}}


def joined(sender, status="member", chat=GROUP):
    bot = user(2002) | {"is_bot": True}
    change = {"chat": chat_of(chat, sender), "from": sender, "date": int(time.time())}
    change |= {"old_chat_member": {"status": "left", "user": bot}}
    change |= {"new_chat_member": {"status": status, "user": bot}}
    return {"update_id": next(_numbers), "my_chat_member": change}


def refusal(status, description, **parameters):
    body = {"ok": False, "error_code": status, "description": description}
    return status, body | ({"parameters": parameters} if parameters else {})


class _BotApi(Service):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # The server that polls has been killed.
            super().handle()

    def post(self, body):
        mock = self.server
        token, _slash, method = self.path.removeprefix("/bot").partition("/")
        if not self.path.startswith("/bot"):
            return super().post(body)
        mock.calls[method].append(body)
        if token != TOKEN:
            return self.answer(*refusal(401, "Unauthorized"))
        if method != "sendMessage":
            return self.answer(*getattr(mock, method, mock.done)(**body))
        mock.on_message(body)
        if failure := mock.failing.get(body["chat_id"]):
            return self.answer(*failure)
        for row in body.get("reply_markup", {}).get("inline_keyboard", []):
            assert all(0 < len(key["callback_data"].encode()) <= 64 for key in row)
        return super().post(body)


class Telegram(Chats):
    def __init__(self):
        super().__init__(handler=_BotApi)
        self.calls, self.failing = defaultdict(list), {}
        self.updates, self.webhook, self.privacy, self.rival = [], "", False, False
        self.conflicts = 0
        self.on_message = lambda body: None
        self._changed, self._poller = threading.Condition(), None

    def __exit__(self, *error):
        with self._changed:
            self._poller = None
            self._changed.notify_all()
        super().__exit__(*error)

    def done(self, **body):
        return 200, {"ok": True, "result": True}

    def getMe(self):  # noqa: N802
        me = {"id": 2002, "is_bot": True, "first_name": "Dice", "username": USERNAME}
        return 200, {"ok": True, "result": me | {"can_read_all_group_messages": not self.privacy}}

    def deleteWebhook(self):  # noqa: N802
        self.webhook = ""
        return self.done()

    def getUpdates(self, offset=0, timeout=0, limit=100, allowed_updates=()):  # noqa: N802
        if self.webhook:
            return refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        with self._changed:
            self._poller = own = object()
            self._changed.notify_all()
            self.updates = [each for each in self.updates if each["update_id"] >= offset]
            self._changed.wait_for(
                lambda: self.updates or self.rival or self._poller is not own, timeout
            )
            if self.rival or self._poller is not own:
                self.conflicts += 1
                return refusal(409, "Conflict: terminated by other getUpdates request")
            return 200, {"ok": True, "result": self.updates[:limit]}

    def push(self, *updates):
        with self._changed:
            self.updates += updates
            self._changed.notify_all()

    def said(self, chat=GROUP):
        taken = (post.body for post in self.posts if post.status == 200)
        return [body for body in taken if body.get("chat_id") == chat]

    def told(self, chat=GROUP):
        return [line for body in self.said(chat) for line in body["text"].split("\n")]

    def ask(self, update, where=GROUP):
        """The next message to that chat."""
        before = len(self.said(where))
        self.push(update)
        return eventually(lambda: self.said(where)[before:])[0]


def key_of(body, label):
    keys = (key for row in body["reply_markup"]["inline_keyboard"] for key in row)
    return next(key["callback_data"] for key in keys if label in key["text"])
