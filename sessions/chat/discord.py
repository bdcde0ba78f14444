"""Posting through a Discord webhook."""

import re
from typing import Any
from urllib.parse import parse_qs

from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from sessions.chat.service import (
    JOINER,
    Address,
    Outcome,
    Service,
    ServiceReply,
    pasted_words,
    seconds,
)

USERNAME = "Shirma"
SUPPRESS_EMBEDS = 4

_WEBHOOK = re.compile(
    r"(?:https?://)?(?:(?:www|ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks"
    r"/(?P<id>\d{1,20})/(?P<secret>[\w-]{20,200})(?:/slack|/github)?/?(?:\?(?P<query>[^#]*))?#?",
    re.ASCII | re.IGNORECASE,
)
# A colon with no space after it may begin an emoji or a link. Headings, lists and quotes need the
# start of a line, which is never a user's text.
_MARKUP = re.compile(r"[\\*_~`|<\[]|:(?=\S)")


def read_address(webhook: str) -> Address:
    found = next(filter(None, map(_WEBHOOK.fullmatch, pasted_words(webhook))), None)
    if found is None:
        message = _("Paste the whole webhook URL. It starts with https://discord.com/api/webhooks/")
        raise BadInput("not_a_webhook", message, field="webhook")
    thread = parse_qs(found["query"]).get("thread_id", [""])[-1]
    if not re.fullmatch(r"[0-9]{0,20}", thread):
        raise BadInput("not_a_webhook", _("thread_id must be a number."), field="webhook")
    return Address(found["id"], found["secret"], thread=thread)


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", f"@{JOINER}")


def _request(address: Address, text: str) -> tuple[str, dict[str, Any]]:
    # Without `wait`, Discord reports success even for a message that it did not save.
    path = f"/api/v10/webhooks/{address.sender}/{address.secret}?wait=true"
    if address.thread:
        path += f"&thread_id={address.thread}"
    return path, {
        "content": text,
        "username": USERNAME,
        "allowed_mentions": {"parse": []},
        "flags": SUPPRESS_EMBEDS,
    }


def _outcome(reply: ServiceReply) -> Outcome:
    if reply.foreign or not 200 <= reply.status < 300:
        return reply.failure(reply.body.get("message"), reply.body.get("retry_after"))
    spent = reply.headers.get("x-ratelimit-remaining") == "0"
    return Outcome(wait=seconds(reply.headers.get("x-ratelimit-reset-after")) if spent else 0)


DISCORD = Service(
    title="Discord",
    origin=lambda: "https://discord.com",
    limit=2000,
    pause=2,
    escape=_escape,
    request=_request,
    outcome=_outcome,
)
