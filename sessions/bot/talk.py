"""One command's circumstances, and its answers. What the group may not know goes in private."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from textwrap import wrap

from django.utils.translation import gettext

from endpoints.errors import one_sentence
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Visibility
from rules.values import Value, new_id
from sessions.bot.bots import BotToken
from sessions.bot.models import Button, Link, Message
from sessions.chat.messenger import Heard, Key
from sessions.chat.models import Destination
from sessions.core.links import shared_url
from sessions.core.models import Campaign, Seat
from sessions.core.roles import Roster, Viewer

MAX_LABEL = 60
MAX_BUTTONS = 24


class Order(Value):
    """A command, as it was typed or as a button holds it."""

    text: str
    # Whom it is for, if not the usual character. It is "" for the user themselves.
    character: str | None = None
    visibility: Visibility = "table"
    # The player has been warned of what it costs.
    confirmed: bool = False
    # The id of the roll that it follows, or of the request that it answers.
    about: str = ""
    # The character was picked for this, and stays the usual one.
    chooses: bool = False


Offer = tuple[str, Order]


def direct_message(token: BotToken, link: Link, text: str, keys: Sequence[Key] = ()) -> Message:
    where = {"sender": token.sender, "chat": link.account}
    return Message(**where, link=link, private=True, text=text, keys=list(keys))


def make_keys(
    link: Link, campaign_id: str, offers: Iterable[Offer], *, one_of: bool = True
) -> list[Key]:
    """With `one_of`, pressing one spends them all."""
    group, keys, buttons = new_id(), [], []
    for label, order in list(offers)[:MAX_BUTTONS]:
        fields = {"order": order.model_dump(), "group": group if one_of else new_id()}
        buttons.append(button := Button(link=link, campaign_id=campaign_id, **fields))
        keys.append(Key(label[:MAX_LABEL], button.id))
    Button.objects.bulk_create(buttons)
    return keys


def in_messages(message: Message, token: BotToken) -> list[Message]:
    """One that is too long goes on in others, and the last has its buttons."""
    width = token.service.limit // 2
    if len(message.text) <= width:
        return [message]
    same = {
        name: getattr(message, name) for name in ("sender", "chat", "thread", "link", "private")
    }
    lines = (part for line in message.text.split("\n") for part in wrap(line, width))
    parts = [Message(**same, text=line) for line in lines]
    parts[-1].keys = message.keys
    return parts


@dataclass
class Talk:
    token: BotToken
    heard: Heard
    link: Link | None
    # The bot's chats: this one, or all of them for a direct message.
    destinations: list[Destination]
    campaign: Campaign
    messages: list[Message] = field(default_factory=list)
    # For the one who pressed a button, alone.
    toast: str = ""
    # Whom the command is for, once that is known.
    seat: Seat | None = None

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.campaign.id)

    @cached_property
    def viewer(self) -> Viewer | None:
        """None for a visitor, and for someone who has left the campaign."""
        member = self.link is not None and self.link.user_id in self.roster.is_gm
        return Viewer(self.link.user_id, self.roster) if self.link and member else None

    @property
    def sheet_is_open(self) -> bool:
        onlooker = self.roster.onlooker()
        return self.seat is None or (onlooker.sees(self.seat) and onlooker.reads(self.seat))

    def require_link(self) -> Viewer:
        if self.viewer is None:
            message = _("This needs your sheet. Open it, and press “Play from Telegram”.")
            raise Refusal("not_linked", message)
        return self.viewer

    def on_sheet(self) -> tuple[Seat, Viewer]:
        viewer = self.require_link()
        if self.seat is None:
            raise Refusal("no_character", _("This needs a character. Choose one with /char."))
        return self.seat, viewer

    def escape(self, text: str) -> str:
        return self.token.service.escape(text)

    def keys(self, offers: Iterable[Offer], *, one_of: bool = True) -> list[Key]:
        return make_keys(self.link, self.campaign.id, offers, one_of=one_of) if self.link else []

    def say(self, text: str, keys: Sequence[Key] = (), *, ours: bool = False) -> None:
        """Where the command came from. Text that is all `ours` keeps its commands tappable."""
        heard = self.heard
        self.messages.append(
            Message(
                sender=self.token.sender,
                chat=heard.chat,
                thread=heard.thread,
                private=heard.private,
                link=self.link if heard.private else None,
                text=text if ours else self.escape(text),
                keys=list(keys),
                reply_to="" if heard.private else heard.message,
            )
        )

    def reply(self, text: str, keys: Sequence[Key] = (), *, ours: bool = False) -> None:
        """For the one who asked. In a group it is merged with others, so it names them."""
        if self.heard.press and not keys:
            self.toast = text
        else:
            name = "" if self.heard.private else self.escape(self.heard.name)
            whole = ": ".join(filter(None, [name, text if ours else self.escape(text)]))
            self.say(whole, keys, ours=True)

    def confide(self, text: str, keys: Sequence[Key] = ()) -> None:
        """For the one who asked, and nobody else."""
        if self.heard.private or self.link is None:
            return self.say(text, keys)
        self.messages.append(direct_message(self.token, self.link, self.escape(text), keys))
        return self.reply(gettext("The answer is in a direct message from me."))

    def tell_of_sheet(self, text: str, keys: Sequence[Key] = ()) -> None:
        (self.say if self.sheet_is_open else self.confide)(text, keys)

    def refuse(self, refusal: Refusal, keys: Sequence[Key] = ()) -> None:
        """A reason may tell of a sheet: that it has no points left, or what its powers are."""
        reason = one_sentence(refusal)
        if self.heard.press and not keys:
            self.toast = reason
            return
        rule = refusal.extra.get("rule")
        reason = "\n".join(filter(None, [reason, rule and shared_url(None, rule)]))
        (self.reply if self.sheet_is_open else self.confide)(reason, keys)
