"""Sending each linked user what newly waits for them, by direct message."""

from collections.abc import Collection

from django.utils import translation
from django.utils.translation import gettext

from endpoints.writes import writing
from sessions.bot.bots import BotToken
from sessions.bot.models import Link, Message
from sessions.bot.talk import Order, direct_message, in_messages, make_keys
from sessions.core.links import shared_url
from sessions.core.models import Member
from sessions.core.waiting import Tables, Waiting

# At one time. The rest are on the home page.
MAX_CALLS = 10


def call(token: BotToken, topics: Collection[str] | None) -> list[str]:
    """After writes to these campaigns or users, or to any. Gives the chats that were called."""
    members = Member.objects.filter(campaign__in=token.destinations().values("campaign"))
    pairs = [
        pair
        for pair in members.values_list("user", "campaign")
        if topics is None or not set(pair).isdisjoint(topics)
    ]
    links = Link.objects.filter(service=token.service_name, sender=token.sender, calls=True)
    users = {link.user_id: link for link in links.select_related("user")} if pairs else {}
    called = []
    for user_id, campaign_id in pairs:
        if link := users.get(user_id):
            with translation.override(link.language):
                called += [link.account] * _call_one(token, link, campaign_id)
    return called


def _call_one(token: BotToken, link: Link, campaign_id: str) -> bool:
    waiting, told = Tables(link.user, campaign_id).waiting(), link.called.get(campaign_id, [])
    if (ids := [item.id for item in waiting]) == told:
        return False
    new = [item for item in waiting if item.id not in told][:MAX_CALLS]
    link.called[campaign_id] = ids
    with writing():
        if Link.objects.filter(id=link.id).update(called=link.called):
            messages = (_message(token, link, item) for item in new)
            Message.objects.bulk_create([p for each in messages for p in in_messages(each, token)])
    return bool(new)


def _message(token: BotToken, link: Link, item: Waiting) -> Message:
    text = token.service.escape(f"{item.campaign_name} · {item.text}")
    offers = []
    if item.request:
        order = Order(text="/answer", character=item.character, about=item.request)
        offers = [(gettext("Roll"), order), (gettext("Decline"), order.but(text="/decline"))]
    whole = "\n".join(filter(None, [text, shared_url(None, item.url)]))
    return direct_message(token, link, whole, make_keys(link, item.campaign, offers))
