"""Plans in iCalendar: a file for one, and a user's private feed."""

from collections.abc import Iterable
from datetime import UTC, timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe
from icalendar import Calendar, Event
from pydantic import Field

from accounts.models import digest
from endpoints.answers import Answer
from endpoints.files import Download, Gives
from endpoints.operations import Call, operation
from endpoints.writes import hold, notify, writing
from sessions.core.links import url_of
from sessions.plans.models import CalendarFeed, Plan
from sessions.plans.schedule import PLANS, find_plan, is_waiting

CONTENT_TYPE = "text/calendar; charset=utf-8"
# A plan has no end, and a calendar draws a game with none as a moment.
LENGTH = timedelta(hours=3)
KEPT_FOR = timedelta(days=60)


class FeedState(Answer):
    active: bool


class NewFeed(FeedState):
    url: str = Field(description="Shown only this once. Whoever has it reads your plans.")


def _places(plan: Plan, user_id: str) -> list[int]:
    signed = enumerate(plan.sign_ups.all())
    return [place for place, each in signed if each.character.owner_id == user_id]


def _event(plan: Plan, user_id: str, request: HttpRequest | None) -> Event:
    places, start = _places(plan, user_id), plan.at.astimezone(UTC)
    status = "TENTATIVE" if places and is_waiting(plan, places[0]) else "CONFIRMED"
    event = Event()
    for name, value in {
        "uid": f"{plan.id}@shirma",
        "sequence": plan.revision,
        "dtstamp": timezone.now().replace(microsecond=0),
        "dtstart": start,
        "dtend": start + LENGTH,
        "summary": " · ".join(filter(None, [plan.title, plan.campaign.name])),
        "description": plan.pitch,
        "status": "CANCELLED" if plan.cancelled else status,
        "url": url_of(request, reverse("campaign", args=[plan.campaign_id])),
    }.items():
        event.add(name, value)
    return event


def _calendar(plans: Iterable[Plan], user_id: str, request: HttpRequest | None) -> Calendar:
    calendar = Calendar()
    calendar.add("prodid", "-//Shirma//Plans//EN")
    calendar.add("version", "2.0")
    for plan in plans:
        calendar.add_component(_event(plan, user_id, request))
    return calendar


@operation("GET plans/{plan_id}/calendar/", page="campaign", gives=Gives(("text/calendar",)))
def download_plan(call: Call, plan_id: str) -> Download:
    """A plan as an iCalendar file."""
    plan, _viewer = find_plan(call.user, plan_id)
    content = _calendar([plan], call.user.id, call.actor.request).to_ical()
    return Download(content, CONTENT_TYPE, f"{plan.title or plan.campaign.name}.ics")


@operation("GET me/calendar/", page="account", tag="plans")
def get_calendar_feed(call: Call) -> FeedState:
    """Whether you have a calendar feed."""
    return FeedState(active=CalendarFeed.objects.filter(user=call.user).exists())


@operation("POST me/calendar/", status=201, credentials=True, tag="plans")
def create_calendar_feed(call: Call) -> NewFeed:
    """Make the address of your calendar feed. An earlier one stops working.

    It has the plans that you run or have signed up for, and those with no limit on seats.
    """
    with writing():
        hold(call.user.id)
        CalendarFeed.objects.filter(user=call.user).delete()
        secret = CalendarFeed(user=call.user).issue()
    return NewFeed(active=True, url=url_of(call.actor.request, reverse("calendar", args=[secret])))


@operation("DELETE me/calendar/", tag="plans")
def revoke_calendar_feed(call: Call) -> None:
    """Stop your calendar feed."""
    CalendarFeed.objects.filter(user=call.user).delete()
    notify(call.user.id)


@require_safe
def feed(request: HttpRequest, code: str) -> HttpResponse:
    if (found := CalendarFeed.objects.filter(digest=digest(code)).first()) is None:
        raise Http404
    user_id = found.user_id
    plans = PLANS.filter(campaign__members__user=user_id, at__gt=timezone.now() - KEPT_FOR)
    own = (
        plan
        for plan in plans.select_related("campaign").order_by("at", "id")
        if plan.seats is None or plan.gm_id == user_id or _places(plan, user_id)
    )
    calendar = _calendar(own, user_id, request)
    calendar.add("x-wr-calname", gettext("Shirma"))
    return HttpResponse(calendar.to_ical(), CONTENT_TYPE, headers={"Cache-Control": "no-store"})


urlpatterns = [path("calendar/<slug:code>.ics", feed, name="calendar")]
