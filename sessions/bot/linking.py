"""Tying a chat account to a user by a one-use code, and undoing that."""

from datetime import timedelta
from typing import Any

from django.utils import timezone, translation
from django.utils.translation import gettext
from pydantic import Field

from accounts.models import digest
from endpoints.answers import Answer, Listing
from endpoints.operations import Call, operation
from endpoints.writes import hold, notify, writing
from rules.refusals import NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.values import MAX_NAME, Id, Value
from sessions.bot.bots import MESSENGERS, BotToken, call_now
from sessions.bot.models import Bot, Link, LinkCode
from sessions.bot.talk import Order, Talk
from sessions.chat.messenger import Heard
from sessions.chat.outbox import chats_of
from sessions.core.access import chosen_seats, find_campaign
from sessions.core.links import qr_of

CODE_LIFE = timedelta(hours=1)
MAX_CODES = 20


class WhichCharacter(Value):
    character: Id | None = Field(default=None, description="The one to roll as.")


class NewLink(Answer):
    code: str = Field(description="Send `/start CODE` to the bot. It works once, within an hour.")
    url: str = Field(description="Opens the bot in Telegram, and sends that.")
    qr: str = Field(description="The URL's QR code, as a data: URI of an SVG.")
    bot: str = Field(description="Its username.")


class ShownLink(Answer):
    id: str
    bot: str = Field(description="Its username.")
    name: str = Field(description="Of the Telegram account.")
    calls: bool = Field(description="Your inbox's items come by direct message.")


class Calls(Value):
    calls: bool


def _show(link: Link) -> ShownLink:
    return ShownLink(id=link.id, bot=link.bot_name, name=link.name, calls=link.calls)


@operation(
    "POST campaigns/{campaign_id}/telegram/links/", status=201, credentials=True, tag="chats"
)
def link_telegram(call: Call, asked: WhichCharacter, campaign_id: str) -> NewLink:
    """Make a code that ties a Telegram account to you, wherever the campaign's bot listens."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    session_id = None
    for seat in chosen_seats(
        campaign.id, viewer, [asked.character] if asked.character else [], "character"
    ):
        viewer.require_can_edit(seat)
        session_id = seat.session_id
    listening = list(campaign.destinations.filter(commands=True).order_by("created"))
    if not listening:
        raise Refusal(
            "not_listening", _("No bot listens for this campaign. Its GM can set one up.")
        )
    token = BotToken.of((chats_of(session_id, listening) or listening)[0])
    username = Bot.objects.filter(id=token.id).values_list("username", flat=True).first()
    username = username or call_now(token, lambda bot: bot.identify()).username
    with writing():
        hold(call.user.id)
        own = LinkCode.objects.filter(user=call.user)
        own.exclude(
            id__in=list(own.order_by("-created").values_list("id", flat=True)[:MAX_CODES])
        ).delete()
        fields = {"character": asked.character or "", "language": translation.get_language()}
        code = LinkCode(user=call.user, campaign=campaign, **fields).issue()
    url = MESSENGERS[token.service_name].start_url(username, code)
    return NewLink(code=code, url=url, qr=qr_of(url), bot=username)


@operation("GET me/telegram/", page="account", tag="chats")
def list_telegram_links(call: Call) -> Listing[ShownLink]:
    """The Telegram accounts that act as you, one for each bot."""
    return Listing(results=[_show(link) for link in Link.objects.filter(user=call.user)])


def _own_link(call: Call, link_id: str) -> Link:
    if (link := Link.objects.filter(id=link_id, user=call.user).first()) is None:
        raise NotFound
    notify(call.user.id)
    return link


@operation("PATCH me/telegram/{link_id}/", tag="chats")
def edit_telegram_link(call: Call, asked: Calls, link_id: str) -> ShownLink:
    """Have what waits for you sent by direct message, or not."""
    link = _own_link(call, link_id)
    link.calls = asked.calls
    link.save(update_fields=["calls"])
    return _show(link)


@operation("DELETE me/telegram/{link_id}/", tag="chats")
def unlink_telegram(call: Call, link_id: str) -> None:
    """Stop a Telegram account from acting as you."""
    _own_link(call, link_id).delete()


def redeem(token: BotToken, heard: Heard, secret: str) -> Link | None:
    """The new link. A code that has been said is spent, even by someone who cannot be linked."""
    campaigns = token.destinations().values("campaign")
    codes = LinkCode.objects.filter(digest=digest(secret), campaign__in=campaigns)
    if (code := codes.select_for_update().first()) is None:
        return None
    codes.delete()
    member = code.campaign.members.filter(user=code.user_id).exists()
    if not (heard.account and member) or timezone.now() - code.created > CODE_LIFE:
        return None
    bot: dict[str, Any] = {"service": token.service_name, "sender": token.sender}
    links = Link.objects.filter(**bot)
    for replaced in links.filter(account=heard.account).exclude(user=code.user_id):
        notify(replaced.user_id)
        replaced.delete()
    links.filter(user=code.user_id).exclude(account=heard.account).delete()
    link, _new = Link.objects.get_or_create(**bot, account=heard.account, user_id=code.user_id)
    link.name, link.language, link.campaign = heard.name[:MAX_NAME], code.language, code.campaign_id
    link.bot_name = Bot.objects.filter(id=token.id).values_list("username", flat=True).first() or ""
    link.playing |= {code.campaign_id: code.character} if code.character else {}
    link.save()
    notify(link.user_id)
    return link


def call_me(calls: bool, talk: Talk, order: Order) -> None:
    assert talk.link is not None
    talk.link.calls = calls
    talk.link.save(update_fields=["calls"])
    notify(talk.link.user_id)
    on = gettext("What waits for you will come by direct message.")
    talk.reply(on if calls else gettext("I will not call you. /unmute undoes that."), ours=True)


def unlink(talk: Talk, order: Order) -> None:
    if link := talk.link:
        notify(link.user_id)
        link.delete()
        talk.link = None
    talk.reply(gettext("This account is not linked now. Its rolls are plain dice."))
