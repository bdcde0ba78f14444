"""Acting on what a bot has heard, once: the effect and the note of it are one transaction."""

import logging
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from django.core.cache import cache
from django.db import InterfaceError, OperationalError
from django.utils import timezone, translation
from django.utils.translation import gettext

from endpoints.errors import TooFast
from endpoints.limits import Limit
from endpoints.writes import writing
from rules.refusals import gettext_noop as _
from sessions.bot import commands, linking, seen
from sessions.bot.bots import BotToken
from sessions.bot.models import Button, Link, Message, Update
from sessions.bot.talk import Order, Talk, in_messages
from sessions.chat.messenger import Heard
from sessions.chat.models import Destination
from sessions.core.models import Campaign, Member

TOO_OLD = timedelta(minutes=10)
COMMANDS = Limit("commands", 300, 60, _("Too fast: the limit is %(limit)s commands a minute."))

logger = logging.getLogger(__name__)


@dataclass
class Received:
    # The chats that now have something to be sent, and whether each is private.
    chats: dict[str, bool] = field(default_factory=dict)
    # An answer that is to go at once, and so has not been stored.
    first: Message | None = None
    toast: str = ""


def keep(token: BotToken, batch: list[Heard]) -> None:
    """Store what must wait its turn, so that the service can be told that it has arrived."""
    rows = [Update(sender=token.sender, number=each.id, heard=each.model_dump()) for each in batch]
    with writing():
        Update.objects.bulk_create(rows, ignore_conflicts=True)


def kept(token: BotToken) -> list[Heard]:
    waiting = Update.objects.filter(sender=token.sender, heard__isnull=False).order_by("id")
    return [Heard.model_validate(heard) for heard in waiting.values_list("heard", flat=True)]


def receive(token: BotToken, heard: Heard, at_once: bool = False) -> Received:
    try:
        with writing():
            talk = _talk_for(token, heard) if _is_new(token, heard) else None
            return _store(talk, at_once) if talk else Received()
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        # Trying it again would only hold up the chat's other commands.
        logger.exception("Could not carry out a command from a chat")
        with writing():
            _is_new(token, heard)
        return Received()


def _is_new(token: BotToken, heard: Heard) -> bool:
    update, made = Update.objects.get_or_create(sender=token.sender, number=heard.id)
    waiting = Update.objects.filter(id=update.id, heard__isnull=False)
    return made or bool(waiting.update(heard=None))


def _store(talk: Talk, at_once: bool) -> Received:
    messages = [part for each in talk.messages for part in in_messages(each, talk.token)]
    first = next((each for each in messages if each.chat == talk.heard.chat), None)
    first = first if at_once else None
    Message.objects.bulk_create(each for each in messages if each is not first)
    return Received({each.chat: each.private for each in messages}, first, talk.toast)


def _talk_for(token: BotToken, heard: Heard) -> Talk | None:
    """Carry it out, and give what is to be said."""
    if not (heard.press or heard.addressed or commands.is_a_command(heard.text)):
        return None
    destinations = _destinations(token, heard)
    if not destinations:
        return None
    link = _link(token, heard)
    button = Button.objects.filter(id=heard.button).first() if heard.press else None
    words = heard.text.split()
    starting = len(words) == 2 and words[0].lower() == "/start"
    new = linking.redeem(token, heard, words[1]) if starting else None
    link = new or link
    campaign = _campaign(destinations, heard, link, button)
    talk = Talk(token, heard, link, destinations, campaign)
    with translation.override(_language(talk)):
        if heard.press:
            _press(talk, button)
        elif starting:
            _welcome(talk, linked=new is not None)
        elif _in_time(talk) and _within_the_limit(talk):
            commands.obey(talk, Order(text=_as_a_command(heard.text)))
    return talk


def _as_a_command(text: str) -> str:
    """To the bot itself, people leave the slash out."""
    return text if text[0] == "/" else f"/r {text}" if re.search(r"[0-9+]", text) else "/help"


def _destinations(token: BotToken, heard: Heard) -> list[Destination]:
    listening = list(token.destinations().select_related("campaign").order_by("-created"))
    names = (heard.chat, heard.alias.lower())
    return [each for each in listening if heard.private or each.chat.lower() in names]


def _link(token: BotToken, heard: Heard) -> Link | None:
    which = {"service": token.service_name, "sender": token.sender, "account": heard.account}
    return next(iter(Link.objects.filter(**which).select_related("user")), None)


def _campaign(
    destinations: list[Destination], heard: Heard, link: Link | None, button: Button | None
) -> Campaign:
    """Of several that share a chat or a bot: the topic's, and then the user's own."""
    campaigns = {each.campaign_id: each.campaign for each in destinations}
    if button and button.campaign_id in campaigns:
        return campaigns[button.campaign_id]
    if len(campaigns) == 1:
        return destinations[0].campaign
    members = Member.objects.filter(user=link.user_id if link else "")
    own = set(members.values_list("campaign", flat=True))

    def fit(each: Destination) -> tuple[bool, ...]:
        here = [] if heard.private else [each.thread == heard.thread, not each.thread]
        return (*here, each.campaign_id in own, bool(link and link.campaign == each.campaign_id))

    return max(destinations, key=fit).campaign


def _language(talk: Talk) -> str:
    """The group's own, or in private the reader's."""
    if not talk.heard.private:
        return talk.campaign.language
    return talk.link.language if talk.link else "ru" if talk.heard.language == "ru" else "en"


def _press(talk: Talk, button: Button | None) -> None:
    if button is None or button.campaign_id != talk.campaign.id:
        talk.toast = gettext("This button has been used, or is too old. Type the command.")
    elif talk.link is None or button.link_id != talk.link.id:
        talk.toast = gettext("This button is for another player.")
    elif commands.obey(talk, Order.model_validate(button.order)):
        Button.objects.filter(group=button.group).delete()


def _welcome(talk: Talk, *, linked: bool) -> None:
    if not linked or talk.link is None:
        message = gettext("This code has been used, or is too old. Make a new one on your sheet.")
        return talk.reply(message)
    names = {"name": talk.link.user.name, "campaign": talk.campaign.name}
    linked_as = talk.escape(gettext("Linked: you are %(name)s in “%(campaign)s”.") % names)
    advice = gettext("Roll in the group. /me shows your tracks, and /help the rest.")
    return talk.reply(f"{linked_as}\n{advice}", ours=True)


def _in_time(talk: Talk) -> bool:
    sent = talk.heard.sent and datetime.fromtimestamp(talk.heard.sent, UTC)
    if not sent or timezone.now() - sent <= TOO_OLD:
        return True
    if seen.first_to_be_late(talk.token, talk.heard, sent):
        talk.say(gettext("I was away, so the commands over 10 minutes old were not carried out."))
    return False


def _within_the_limit(talk: Talk) -> bool:
    who = f"{talk.token.sender}:{talk.heard.chat}"
    try:
        COMMANDS.spend(who)
    except TooFast as refusal:
        if cache.add(f"told:{who}", True, COMMANDS.seconds):
            talk.refuse(refusal)
        return False
    return True
