"""Signing a character up for a game, withdrawing it, and telling its owner what becomes of it."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from endpoints.operations import Call, operation
from rules.refusals import NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Id, Value
from sessions.core.access import chosen_seats, read_seat, refuse_hidden
from sessions.core.journal import lock, record
from sessions.core.models import Seat
from sessions.core.roles import Viewer
from sessions.core.waiting import Tables, Waiting
from sessions.plans.models import Plan, SignUp
from sessions.plans.schedule import (
    PLANS,
    SAME_DAY,
    ShownSignUp,
    find_plan,
    lock_plan,
    require_runs,
    reseating,
    runs,
    show_sign_ups,
)

_UNOPENED = SignUp.objects.filter(plan__session=None)

_NEWS = {
    "seat": _("%(name)s has got a seat in “%(title)s”"),
    "no_seat": _("%(name)s has lost the seat in “%(title)s”, and waits"),
    "moved": _("%(name)s: “%(title)s” has a new time"),
    "cancelled": _("%(name)s: “%(title)s” is called off"),
    "restored": _("%(name)s: “%(title)s” is on again"),
}


class Entrant(Value):
    character: Id


def _log(call: Call, plan: Plan, seat: Seat, viewer: Viewer, what: str, **told: bool) -> None:
    fields = {"by_gm": runs(plan, viewer), "result": {"title": plan.title, **told}}
    record(plan.campaign_id, f"plan.{what}", call.user, [seat], **fields)


@operation("POST plans/{plan_id}/sign-ups/", status=201)
def sign_up_for_plan(call: Call, asked: Entrant, plan_id: str) -> ShownSignUp:
    """Sign up a character of yours, or as the GM any. Past the last seat it waits."""
    plan, viewer = lock_plan(call.user, plan_id)
    [seat] = chosen_seats(plan.campaign_id, viewer, [asked.character], "character")
    if not viewer.owns(seat):
        require_runs(plan, viewer)
    refuse_hidden(seat)
    _signed, new = plan.sign_ups.get_or_create(character_id=seat.pk)
    if not new:
        raise Refusal("already_signed_up", _("The character is already signed up."))
    everyone = show_sign_ups(PLANS.get(id=plan.id), viewer)
    [shown] = (each for each in everyone if each.character == seat.pk)
    _log(call, plan, seat, viewer, "signed_up", waiting=shown.waiting)
    return shown


@operation("DELETE plans/{plan_id}/sign-ups/{character_id}/")
def withdraw_from_plan(call: Call, plan_id: str, character_id: str) -> None:
    """Withdraw a character of yours, or as the GM any. The first who waits gets its seat."""
    plan, viewer = lock_plan(call.user, plan_id)
    signed = SignUp.objects.filter(plan=plan, character_id=character_id).first()
    if signed is None:
        raise NotFound
    seat = read_seat(character_id)
    if not viewer.owns(seat):
        require_runs(plan, viewer)
    with reseating(plan):
        signed.delete()
    _log(call, plan, seat, viewer, "withdrawn")


@operation("POST plans/{plan_id}/acknowledge/")
def acknowledge_plan(call: Call, plan_id: str) -> None:
    """Take the news of a plan that you have signed up for out of your inbox."""
    plan, _viewer = find_plan(call.user, plan_id)
    lock(plan.campaign_id)
    SignUp.objects.filter(plan=plan, character__owner=call.user).update(news="")


def free_seats(seat: Seat) -> None:
    for signed in _UNOPENED.filter(character_id=seat.pk).select_related("plan"):
        with reseating(signed.plan):
            signed.delete()


def with_news(user_id: str) -> QuerySet[SignUp]:
    own = _UNOPENED.filter(character__owner=user_id, plan__at__gt=timezone.now() - SAME_DAY)
    return own.exclude(news="")


def in_words(news: str, name: str, title: str) -> str:
    return gettext(_NEWS[news]) % {"name": name, "title": title}


def news_of_plans(tables: Tables) -> Iterator[Waiting]:
    own = with_news(tables.user.id).filter(plan__campaign__in=tables.names)
    columns = ("id", "plan__campaign", "news", "character__name", "plan__title")
    for key, campaign, *told in own.values_list(*columns):
        url = reverse("campaign", args=[campaign], fragment="sessions")
        yield tables.item("plan", f"{key}-{told[0]}", campaign, in_words(*told), url)
