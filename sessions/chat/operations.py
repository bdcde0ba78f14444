"""Connecting a campaign to its chats, and seeing how the sending goes."""

from dataclasses import asdict
from datetime import datetime
from typing import Annotated, Literal

from django.db.models import Count, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as translate
from pydantic import Field

from endpoints.answers import Answer, Listing
from endpoints.operations import Call, operation
from rules.refusals import BadInput, NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Id, Value
from sessions.chat import discord
from sessions.chat.models import Bookmark, Destination
from sessions.chat.outbox import SERVICES, collect
from sessions.chat.service import TROUBLES, Address
from sessions.chat.telegram import posting as telegram
from sessions.core.access import find_campaign
from sessions.core.journal import head, lock_campaign
from sessions.core.models import Campaign

ONE = "campaigns/{campaign_id}/chats/{destination_id}/"
GREETING = _("A test from Shirma. The public rolls of “%(name)s” will appear here.")

Pasted = Annotated[str, Field(min_length=1, max_length=2000)]
State = Literal["untested", "working", "retrying", "stopped"]


class NewDestination(Value):
    session: Id | None = Field(default=None, description="Send only this session's rolls here.")


class NewWebhook(NewDestination):
    webhook: Pasted = Field(description="Its URL, with `?thread_id=` for a thread.")


class NewBot(NewDestination):
    token: Pasted = Field(description="From @BotFather.")
    chat: Pasted | int = Field(description="Its id, its @name, or a link to a message in it.")
    commands: bool = Field(default=False, description="The bot also listens there.")


class Listening(Value):
    commands: bool


class Trouble(Answer):
    code: str = Field(json_schema_extra={"enum": [*TROUBLES]})
    detail: str
    said: str = Field(description="The service's own status and words, if any.")


class ShownDestination(Answer):
    id: str
    service: str = Field(json_schema_extra={"enum": [*SERVICES]})
    session: str | None
    session_title: str | None
    sender: str = Field(description="The id of the webhook or bot. Its secret is never shown.")
    chat: str | None = Field(description="Telegram's chat.")
    thread: str | None = Field(description="Discord's thread, or Telegram's topic.")
    commands: bool = Field(default=False, description="The bot listens there.")
    state: State
    trouble: Trouble | None
    waiting: int = Field(description="Lines in the outbox.")
    testing: bool = Field(description="A test is among them.")
    delivered: datetime | None = Field(description="When a message last arrived.")
    next_try: datetime | None


def _counted() -> QuerySet[Destination]:
    return Destination.objects.select_related("session").annotate(
        waiting=Count("lines"), tests=Count("lines", filter=Q(lines__test=True))
    )


def _state(destination: Destination) -> State:
    if destination.trouble:
        return "stopped" if destination.stopped else "retrying"
    return "working" if destination.delivered else "untested"


def _show(destination: Destination) -> ShownDestination:
    trouble, state, counts = None, _state(destination), vars(destination)
    if code := destination.trouble:
        detail = translate(TROUBLES[code]) % {"service": SERVICES[destination.service].title}
        trouble = Trouble(code=code, detail=detail, said=destination.said)
    return ShownDestination(
        id=destination.id,
        service=destination.service,
        session=destination.session_id,
        session_title=destination.session.title if destination.session else None,
        sender=destination.sender,
        chat=destination.chat or None,
        thread=destination.thread or None,
        commands=destination.commands,
        state=state,
        trouble=trouble,
        waiting=counts["waiting"],
        testing=counts["tests"] > 0,
        delivered=destination.delivered,
        next_try=destination.due if state == "retrying" and counts["waiting"] else None,
    )


def _show_afresh(destination: Destination) -> ShownDestination:
    return _show(_counted().get(id=destination.id))


def destinations_of(campaign: Campaign) -> list[ShownDestination]:
    return [_show(each) for each in _counted().filter(campaign=campaign).order_by("created")]


@operation("GET campaigns/{campaign_id}/chats/", page="chat", tag="chats")
def list_chats(call: Call, campaign_id: str) -> Listing[ShownDestination]:
    """Where the campaign's public rolls are sent, and how that is going. GM only."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    viewer.require_gm()
    return Listing(results=destinations_of(campaign))


@operation("POST campaigns/{campaign_id}/discord/", status=201, tag="chats")
def connect_discord(call: Call, asked: NewWebhook, campaign_id: str) -> ShownDestination:
    """Send public rolls to a webhook from now on, in place of any earlier one. GM only."""
    campaign = lock_for(call, campaign_id, asked.session)
    return connect(campaign, asked.session, "discord", discord.read_address(asked.webhook))


@operation("POST campaigns/{campaign_id}/telegram/", status=201, tag="chats")
def connect_telegram(call: Call, asked: NewBot, campaign_id: str) -> ShownDestination:
    """Send public rolls to a Telegram chat from now on, in place of any earlier one. GM only."""
    campaign = lock_for(call, campaign_id, asked.session)
    address = telegram.read_address(asked.token, str(asked.chat))
    return connect(campaign, asked.session, "telegram", address, commands=asked.commands)


@operation(f"PATCH {ONE}", tag="chats")
def edit_chat(
    call: Call, asked: Listening, campaign_id: str, destination_id: str
) -> ShownDestination:
    """Have a Telegram chat's bot listen for commands, or stop it. GM only."""
    destination = _lock_destination(call, campaign_id, destination_id)
    if asked.commands and not destination.chat:
        raise Refusal("cannot_listen", _("A webhook can only post. Commands need a bot."))
    destination.commands = asked.commands
    destination.save(update_fields=["commands"])
    return _show_afresh(destination)


@operation(f"POST {ONE}test/", status=202, tag="chats")
def send_chat_test(call: Call, campaign_id: str, destination_id: str) -> ShownDestination:
    """Put a test in the outbox, and try again if sending had failed. GM only."""
    destination = _lock_destination(call, campaign_id, destination_id)
    campaign = destination.campaign
    with translation.override(campaign.language):
        text = translate(GREETING)
    name = destination.session.title if destination.session else campaign.name
    destination.lines.get_or_create(test=True, defaults={"text": text % {"name": name}})
    return _resume(destination)


@operation(f"POST {ONE}retry/", status=202, tag="chats")
def retry_chat(call: Call, campaign_id: str, destination_id: str) -> ShownDestination:
    """Try again to send what is waiting. GM only."""
    return _resume(_lock_destination(call, campaign_id, destination_id))


@operation(f"DELETE {ONE}outbox/", tag="chats")
def discard_outbox(call: Call, campaign_id: str, destination_id: str) -> ShownDestination:
    """Send none of what is waiting, and go on with new rolls. GM only."""
    destination = _lock_destination(call, campaign_id, destination_id)
    destination.lines.all().delete()
    return _resume(destination)


@operation(f"DELETE {ONE}", tag="chats")
def disconnect_chat(call: Call, campaign_id: str, destination_id: str) -> None:
    """Stop sending to a chat, and forget its secret and what is waiting. GM only."""
    _lock_destination(call, campaign_id, destination_id).delete()
    if not Destination.objects.filter(campaign_id=campaign_id).exists():
        Bookmark.objects.filter(pk=campaign_id).delete()


def lock_for(call: Call, campaign_id: str, session_id: str | None) -> Campaign:
    campaign, viewer = lock_campaign(call.user, campaign_id)
    viewer.require_gm(session_id)
    if session_id and not campaign.sessions.filter(id=session_id).exists():
        raise BadInput("unknown_session", _("The campaign has no such session."), field="session")
    # What was rolled before this change goes where it was meant to go.
    bookmark = Bookmark.objects.select_for_update().filter(pk=campaign_id).first()
    while bookmark and collect(bookmark):
        pass
    return campaign


def _lock_destination(call: Call, campaign_id: str, destination_id: str) -> Destination:
    row = Destination.objects.filter(id=destination_id, campaign_id=campaign_id)
    lock_for(call, campaign_id, row.values_list("session_id", flat=True).first())
    if destination := row.select_for_update(no_key=True).first():
        return destination
    raise NotFound


def connect(
    campaign: Campaign,
    session_id: str | None,
    service: str,
    address: Address,
    *,
    commands: bool = False,
) -> ShownDestination:
    Bookmark.objects.get_or_create(campaign=campaign, defaults={"seq": head(campaign.id)})
    # The row stays, so that what waited for a deleted webhook goes to the new one.
    fields = asdict(address) | {"commands": commands, "delivered": None}
    destination, _new = campaign.destinations.update_or_create(
        session_id=session_id, service=service, defaults=fields
    )
    return _resume(destination)


def _resume(destination: Destination) -> ShownDestination:
    # A pause that the service has asked for is not the GM's to skip.
    if destination.trouble not in ("", "slow_down"):
        destination.due, destination.failures, destination.stopped = timezone.now(), 0, False
        destination.trouble, destination.said, destination.delivered = "", "", None
        destination.timed = max(destination.timed, destination.due)
        destination.save()
    return _show_afresh(destination)
