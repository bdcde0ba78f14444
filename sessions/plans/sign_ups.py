"""Signing a character up for a game, withdrawing it, and telling those who get a seat."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from endpoints.operations import Call, operation
from rules.refusals import NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Id, Value
from sessions.core.access import SEATS, chosen_seats, refuse_hidden
from sessions.core.journal import record
from sessions.core.models import Seat
from sessions.core.roles import Viewer
from sessions.core.waiting import Tables, Waiting
from sessions.plans.models import Plan, SignUp
from sessions.plans.schedule import (
    PLANS,
    SAME_DAY,
    ShownSignUp,
    lock_plan,
    require_runs,
    reseating,
    runs,
    show_sign_ups,
)

_UNOPENED = SignUp.objects.filter(plan__session=None)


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
    signed, new = plan.sign_ups.get_or_create(character_id=seat.pk)
    if not (new or (signed.promoted and viewer.owns(seat))):
        raise Refusal("already_signed_up", _("The character is already signed up."))
    SignUp.objects.filter(id=signed.id).update(promoted=False)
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
    seat = SEATS.get(pk=character_id)
    if not viewer.owns(seat):
        require_runs(plan, viewer)
    with reseating(plan):
        signed.delete()
    _log(call, plan, seat, viewer, "withdrawn")


def free_seats(seat: Seat) -> None:
    for signed in _UNOPENED.filter(character_id=seat.pk).select_related("plan"):
        with reseating(signed.plan):
            signed.delete()


def seats_come_free(tables: Tables) -> Iterator[Waiting]:
    own = _UNOPENED.filter(promoted=True, character__owner=tables.user, plan__cancelled=False)
    own = own.filter(plan__campaign__in=tables.names, plan__at__gt=timezone.now() - SAME_DAY)
    columns = ("id", "plan", "plan__campaign", "plan__title", "character__name")
    for key, plan, campaign, title, name in own.values_list(*columns):
        text = gettext("%(name)s has got a seat in “%(title)s”") % {"name": name, "title": title}
        url = reverse("campaign", args=[campaign], fragment=f"plan-{plan}")
        yield tables.item("seat", str(key), campaign, text, url)
