"""A Telegram bot that listens, by long polling, so that it needs no address of its own."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sessions.chat.messenger import Heard, Identity, Key
from sessions.chat.sending import Connection
from sessions.chat.service import Address, Failed, Outcome, length
from sessions.chat.telegram.posting import TELEGRAM, path_of
from sessions.chat.telegram.updates import KINDS, read_update

LONG_POLL, BRIEF_POLL = 25, 1
MAX_TOAST = 200
# A group takes 20 messages a minute: this many a second apart, and the rest further apart.
BURST, SLOW_PAUSE = 10, 5


class TelegramBot:
    def __init__(self, address: Address) -> None:
        self._address, self._connection = address, Connection(TELEGRAM)
        self._username = ""
        self._offset: int | None = None
        self._confirmed: int | None = None
        self._repeated = False

    async def _call(self, method: str, patience: float = 0, **body: Any) -> Any:
        reply = await self._connection.post(path_of(self._address, method), body, patience)
        outcome = TELEGRAM.outcome(reply)
        if reply.status == 409:
            rival = "webhook" if "webhook" in outcome.said.lower() else "other_poller"
            raise Failed(replace(outcome, trouble=rival))
        if outcome.trouble:
            raise Failed(outcome)
        return reply.body.get("result")

    async def identify(self) -> Identity:
        # Polling starts over, and what it last got may not have been stored.
        self._offset = self._confirmed = None
        me = await self._call("getMe")
        if not (isinstance(me, dict) and re.fullmatch(r"\w{1,64}", str(me.get("username", "")))):
            raise Failed(Outcome("unavailable", "getMe"))
        self._username = me["username"]
        return Identity(self._username, me.get("can_read_all_group_messages") is True)

    async def listen(self, *, briefly: bool) -> list[Heard]:
        # After an idle week the ids start anywhere, and an old offset would throw away those
        # below it. So an offset is used once, in a call that does not wait.
        offset = {} if self._offset is None else {"offset": self._offset}
        wait = 0 if offset and not self._repeated else BRIEF_POLL if briefly else LONG_POLL
        found = await self._call("getUpdates", wait, timeout=wait, allowed_updates=KINDS, **offset)
        if not isinstance(found, list):
            raise Failed(Outcome("unavailable", "getUpdates"))
        updates = [u for u in found if isinstance(u, dict) and type(u.get("update_id")) is int]
        if updates:
            following = updates[-1]["update_id"] + 1
            # A relay that forgets what was confirmed would serve it again without end.
            self._repeated = following == self._confirmed
            self._offset = self._confirmed = following
        elif not self._repeated:
            self._offset = None
        return [read_update(update, self._username) for update in updates]

    async def say(
        self, chat: str, thread: str, text: str, keys: Sequence[Key], reply_to: str
    ) -> Outcome:
        path, body = TELEGRAM.request(replace(self._address, chat=chat, thread=thread), text)
        if keys:
            buttons = [{"text": key.label, "callback_data": key.id} for key in keys]
            wide = 1 if any(len(key.label) > 18 for key in keys) else 2
            rows = [buttons[start : start + wide] for start in range(0, len(buttons), wide)]
            body["reply_markup"] = {"inline_keyboard": rows}
        if reply_to:
            reply = {"message_id": int(reply_to), "allow_sending_without_reply": True}
            body["reply_parameters"] = reply
        try:
            return TELEGRAM.outcome(await self._connection.post(path, body))
        except Failed as failure:
            return failure.outcome

    async def acknowledge(self, press: str, text: str) -> None:
        while length(text) > MAX_TOAST:
            text = f"{text[: min(len(text), MAX_TOAST) - 2]}…"
        told: dict[str, Any] = {"text": text, "show_alert": True} if text else {}
        await self._call("answerCallbackQuery", callback_query_id=press, **told)

    async def set_menu(self, by_language: Mapping[str, Mapping[str, str]]) -> None:
        for language, menu in by_language.items():
            commands = [{"command": name, "description": about} for name, about in menu.items()]
            # English is for everyone whose language has no menu of its own.
            code = "" if language == "en" else language
            await self._call("setMyCommands", commands=commands, language_code=code)

    async def take_over(self) -> None:
        await self._call("deleteWebhook")

    async def aclose(self) -> None:
        await self._connection.aclose()

    @staticmethod
    def pause(private: bool, ago: Sequence[float]) -> float:
        crowded = not private and sum(seconds < 60 for seconds in ago) >= BURST
        return max(0, (SLOW_PAUSE if crowded else 1) - min(ago)) if ago else 0

    @staticmethod
    def start_url(username: str, code: str) -> str:
        return f"https://t.me/{username}?start={code}"
