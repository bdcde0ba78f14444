"""Posting a plan, or a session's recap, to the group's chats."""

from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from pydantic import AfterValidator, Field

from endpoints.answers import Answer
from endpoints.operations import Call, operation
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Name, Value
from sessions.chat.models import Line
from sessions.chat.outbox import chats_of, in_parts
from sessions.chat.service import JOINER
from sessions.core.event_text import lines_of
from sessions.core.journal import lock_session
from sessions.core.links import shared_url
from sessions.core.models import Campaign
from sessions.game_sessions.recap import recap
from sessions.plans.schedule import lock_plan, require_runs, show_plan

# In characters. The rest is on the page that the post links to.
MAX_POST = 6000


def _known_zone(name: str) -> str:
    if name not in available_timezones():
        raise BadInput("invalid", _("Name a time zone, such as Europe/Moscow."))
    return name


class InZone(Value):
    zone: Annotated[Name, AfterValidator(_known_zone)] = Field(
        default="UTC", description="A chat has no zone of its own, so the time is told in this one."
    )


class Posted(Answer):
    chats: int = Field(description="How many it is on its way to.")


def _post(call: Call, campaign: Campaign, session_id: str | None, html: str, page: str) -> Posted:
    destinations = chats_of(session_id, list(campaign.destinations.all()))
    if not destinations:
        raise Refusal("no_chat", _("No chat is connected. Connect one in the campaign's settings."))
    text = "\n".join(lines_of(html))
    lines = (text if len(text) <= MAX_POST else f"{text[:MAX_POST]}…").splitlines()
    for destination in destinations:
        parts = (part for line in lines for part in in_parts(line, destination.service))
        # At the start of a line, a user's `#` or `>` would be Discord's heading or quote.
        texts = [part if part[0].isalpha() else JOINER + part for part in parts]
        texts += filter(None, [shared_url(call.actor.request, page)])
        Line.objects.bulk_create(Line(destination=destination, text=text) for text in texts)
    return Posted(chats=len(destinations))


@operation("POST plans/{plan_id}/post/", status=202, tag="chats")
def post_plan(call: Call, asked: InZone, plan_id: str) -> Posted:
    """Tell the campaign's chats of a plan: its time, its pitch and its seats. GM only."""
    plan, viewer = lock_plan(call.user, plan_id)
    require_runs(plan, viewer)
    campaign = plan.campaign
    context = {"plan": show_plan(plan, viewer), "campaign": campaign, "zone": asked.zone}
    with translation.override(campaign.language), timezone.override(ZoneInfo(asked.zone)):
        html = render_to_string("chat/posts.html#plan", context)
    return _post(call, campaign, None, html, reverse("campaign", args=[campaign.id]))


@operation("POST sessions/{session_id}/recap/post/", status=202, tag="chats")
def post_recap(call: Call, session_id: str) -> Posted:
    """Send the session's chats its recap, without all that any player may not see. GM only."""
    session, viewer = lock_session(call.user, session_id)
    viewer.require_gm(session.id)
    assert viewer.roster is not None
    with translation.override(session.campaign.language):
        told = recap(session, viewer.roster.onlooker())
        html = render_to_string("chat/posts.html#recap", {"recap": told})
    return _post(call, session.campaign, session.id, html, reverse("recap", args=[session.id]))
