"""A table's Telegram group, with the listener's work done by hand in this process."""

from dataclasses import dataclass

from sessions.bot import calling, receiving
from sessions.bot.bots import claim, tokens_in_use
from sessions.bot.models import Bot, Message
from sessions.chat.service import JOINER
from sessions.chat.telegram.updates import read_update
from tests.sessions.bot import telegram
from tests.sessions.chat.chatting import Chat
from tests.sessions.chat.mocks import GROUP

VISITOR = telegram.user(77, "Vera")


@dataclass
class Answers:
    messages: list
    toast: str = ""

    def to(self, chat):
        return "\n".join(m.text for m in self.messages if m.chat == str(chat)).replace(JOINER, "")

    @property
    def group(self):
        return self.to(GROUP)

    @property
    def labels(self):
        return [label for message in self.messages for label, _id in message.keys]

    def key(self, label):
        return next(id for each in self.messages for text, id in each.keys if label in text)


class Group:
    def __init__(self, table, **fields):
        self.table, self.accounts = table, {}
        self.chat = Chat(table, "telegram", commands=True, **fields)
        claim("a worker")
        Bot.objects.update(username=telegram.USERNAME)
        self.token = tokens_in_use(campaign=table.id)[0]

    def hear(self, update):
        received = receiving.receive(self.token, read_update(update, telegram.USERNAME))
        return self._answers(received.toast)

    def _answers(self, toast=""):
        messages = list(Message.objects.order_by("id"))
        Message.objects.all().delete()
        return Answers(messages, toast)

    def account(self, person):
        if isinstance(person, dict):
            return person
        number = 100 + len(self.accounts)
        return self.accounts.setdefault(person.id, telegram.user(number, f"Tg{number}"))

    def dm(self, person):
        return self.account(person)["id"]

    def code(self, person, **fields):
        return person.post(self.table.path("telegram/links/"), 201, **fields)["code"]

    def link(self, person, **fields):
        return self.whisper(person, f"/start {self.code(person, **fields)}")

    def say(self, person, text, **more):
        return self.hear(telegram.message(self.account(person), text, **more))

    def whisper(self, person, text):
        return self.say(person, text, chat=self.dm(person))

    def press(self, person, key, chat=GROUP):
        return self.hear(telegram.press(self.account(person), key, chat))

    def calls(self):
        calling.call(self.token, None)
        return self._answers()

    def last(self):
        return self.table.gm.events(self.table.id)[-1]
