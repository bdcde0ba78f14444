"""Setting a bot up: its checks, and the chats that it has seen."""

from dataclasses import replace
from datetime import timedelta
from typing import Literal

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext
from pydantic import Field

from endpoints.answers import Answer, Listing
from endpoints.operations import Call, operation
from endpoints.writes import writing
from rules.refusals import BadInput, NotFound
from rules.refusals import gettext_noop as _
from rules.values import Line, Value
from sessions.bot.bots import BotToken, call_now, in_words, tokens_in_use
from sessions.bot.models import Bot, SeenChat, SetUp
from sessions.chat.operations import NewDestination, Pasted, ShownDestination, connect, lock_for
from sessions.chat.telegram.posting import read_token
from sessions.core.access import find_campaign

ONE = "campaigns/{campaign_id}/telegram/bots/{bot_id}/"
SETTING_UP = timedelta(minutes=30)

Step = Literal["reach", "token", "webhook", "poller", "privacy"]
# In the order in which they are found out. Any other trouble is on the way there.
_STEP_OF: dict[str, Step] = {"gone": "token", "webhook": "webhook", "other_poller": "poller"}
_STEPS: list[Step] = ["reach", "token", "webhook", "poller"]


class BotToSetUp(Value):
    token: Pasted = Field(description="From @BotFather.")


class WhichChat(NewDestination):
    chat: Line = Field(description="The `id` of one of the bot's `chats`.")


class Check(Answer):
    step: Step
    state: Literal["passed", "failed", "waiting"]
    detail: str = Field(description="What is wrong, and what to do, if it has failed.")
    said: str = Field(description="The service's own status and words, if any.")


class ShownSeenChat(Answer):
    id: str
    title: str
    topic: str | None
    connected: bool = Field(description="The bot listens there for this campaign.")


class ShownBot(Answer):
    id: str
    username: str | None
    listening: bool
    setting_up: bool = Field(description="Unless a chat is connected, it stops in half an hour.")
    checks: list[Check]
    chats: list[ShownSeenChat] = Field(description="The groups and topics that it has seen.")


def _checks(token: BotToken, bot: Bot, admin: bool) -> list[Check]:
    failed = _STEP_OF.get(bot.trouble, "reach") if bot.trouble else None
    passed = (
        _STEPS.index(failed) if failed else len(_STEPS) if bot.listening else 2 * bool(bot.username)
    )
    checks = [
        Check(step=step, state="passed" if place < passed else "waiting", detail="", said="")
        for place, step in enumerate(_STEPS)
    ]
    if failed:
        detail = in_words(bot.trouble, token.service)
        checks[passed] = Check(step=failed, state="failed", detail=detail, said=bot.said)
    state = "waiting" if not bot.username else "passed" if bot.hears_all or admin else "failed"
    advice = gettext(
        "Privacy mode is on, so the bot may miss a plain /r. Make it an admin of the group. "
        "Or send /setprivacy to @BotFather, choose Disable, and add the bot to the group again."
    )
    return [
        *checks,
        Check(step="privacy", state=state, detail=advice * (state == "failed"), said=""),
    ]


def _show(token: BotToken, campaign_id: str) -> ShownBot:
    bot = Bot.objects.filter(id=token.id).first() or Bot(id=token.id)
    own = token.destinations().filter(campaign=campaign_id)
    places = {(chat.lower(), thread) for chat, thread in own.values_list("chat", "thread")}
    # A direct message leaves a row too, with no title.
    seen = list(SeenChat.objects.filter(bot=token.id).exclude(title="").order_by("-id"))
    names = {chat for chat, _thread in places}
    ours = [each for each in seen if names & {each.chat, each.alias.lower()}] if places else seen
    admin = bool(ours) and {each.chat for each in ours} <= {e.chat for e in ours if e.admin}
    setting_up = SetUp.objects.filter(campaign=campaign_id).first()
    return ShownBot(
        id=token.id,
        username=bot.username or None,
        listening=bot.listening,
        setting_up=setting_up is not None and BotToken.of(setting_up) == token,
        checks=_checks(token, bot, admin),
        chats=[
            ShownSeenChat(
                id=f"{each.chat}_{each.thread}".rstrip("_"),
                title=each.title,
                topic=each.thread_title or each.thread or None,
                connected=bool(
                    places & {(n, each.thread) for n in (each.chat, each.alias.lower())}
                ),
            )
            for each in seen
        ],
    )


def bots_of(campaign_id: str) -> list[ShownBot]:
    return [_show(token, campaign_id) for token in tokens_in_use(campaign=campaign_id)]


def _find_bot(call: Call, campaign_id: str, bot_id: str) -> BotToken:
    _campaign, viewer = find_campaign(call.user, campaign_id)
    viewer.require_gm()
    for token in tokens_in_use(campaign=campaign_id):
        if token.id == bot_id:
            return token
    raise NotFound


def _check_again(token: BotToken) -> None:
    afresh = {"username": "", "listening": False, "trouble": "", "said": ""}
    Bot.objects.filter(id=token.id).update(attempt=F("attempt") + 1, **afresh)
    token.redraw_pages()


@operation("GET campaigns/{campaign_id}/telegram/bots/", page="chat", tag="chats")
def list_bots(call: Call, campaign_id: str) -> Listing[ShownBot]:
    """The bots that listen or are being set up, with what each check has found. GM only."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    viewer.require_gm()
    return Listing(results=bots_of(campaign.id))


@operation("POST campaigns/{campaign_id}/telegram/bots/", status=202, tag="chats")
def set_up_bot(call: Call, asked: BotToSetUp, campaign_id: str) -> ShownBot:
    """Start reading a bot's messages, to check it and to find its chats. GM only."""
    campaign = lock_for(call, campaign_id, None)
    address = read_token(asked.token)
    fields = {"service": "telegram", "sender": address.sender, "secret": address.secret}
    until = timezone.now() + SETTING_UP
    row, _new = SetUp.objects.update_or_create(
        campaign=campaign, defaults=fields | {"until": until}
    )
    return _show(BotToken.of(row), campaign.id)


@operation(f"POST {ONE}check/", status=202, tag="chats")
def check_bot(call: Call, campaign_id: str, bot_id: str) -> ShownBot:
    """Run a bot's checks again. GM only."""
    _check_again(token := _find_bot(call, campaign_id, bot_id))
    return _show(token, campaign_id)


@operation(f"DELETE {ONE}webhook/", credentials=True, tag="chats")
def remove_bot_webhook(call: Call, campaign_id: str, bot_id: str) -> None:
    """Remove a bot's webhook. The program behind it gets nothing more. GM only."""
    token = _find_bot(call, campaign_id, bot_id)
    call_now(token, lambda bot: bot.take_over())
    with writing():
        _check_again(token)


@operation(f"POST {ONE}chats/", status=201, tag="chats")
def connect_seen_chat(
    call: Call, asked: WhichChat, campaign_id: str, bot_id: str
) -> ShownDestination:
    """Post and listen in a chat that the bot has seen. GM only."""
    campaign = lock_for(call, campaign_id, asked.session)
    token = _find_bot(call, campaign_id, bot_id)
    chat, _mark, thread = asked.chat.partition("_")
    if (
        not SeenChat.objects.filter(bot=token.id, chat=chat, thread=thread)
        .exclude(title="")
        .exists()
    ):
        raise BadInput("not_a_chat", _("The bot has not seen this chat."), field="chat")
    SetUp.objects.filter(campaign=campaign).delete()
    address = replace(token.address, chat=chat, thread=thread)
    return connect(campaign, asked.session, token.service_name, address, commands=True)


@operation(f"DELETE {ONE}", tag="chats")
def stop_bot(call: Call, campaign_id: str, bot_id: str) -> None:
    """Stop listening with a bot, or setting it up. Its chats still get the rolls. GM only."""
    campaign = lock_for(call, campaign_id, None)
    token = _find_bot(call, campaign_id, bot_id)
    for destination in token.destinations().filter(campaign=campaign):
        lock_for(call, campaign_id, destination.session_id)
        destination.commands = False
        destination.save(update_fields=["commands"])
    SetUp.objects.filter(campaign=campaign, sender=token.sender).delete()
