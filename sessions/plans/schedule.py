"""Finding and showing plans, and keeping what follows from them in step."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Literal

from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from pydantic import Field

from accounts.models import User
from endpoints.answers import Answer
from rules.refusals import Forbidden, NotFound, Refusal
from rules.refusals import gettext_noop as _
from sessions.core.journal import lock
from sessions.core.models import Campaign
from sessions.core.roles import Roster, Viewer
from sessions.core.shown import Named
from sessions.plans.models import Plan, SignUp

# A game that starts late is still the one that was planned.
SAME_DAY = timedelta(hours=12)

_SIGN_UPS = SignUp.objects.select_related("character").only(
    "plan", "news", "character__name", "character__owner"
)
PLANS = Plan.objects.select_related("gm").prefetch_related(Prefetch("sign_ups", _SIGN_UPS))


News = Literal["seat", "no_seat", "moved", "cancelled", "restored"]


class ShownSignUp(Answer):
    character: str
    name: str
    owner: str
    waiting: bool = Field(description="It is past the last seat.")
    news: News | None = Field(description="What has happened to yours, until you acknowledge it.")


class ShownPlan(Answer):
    id: str
    campaign: str
    title: str
    at: datetime
    pitch: str
    kind: str | None
    seats: int | None = Field(description="Null for no limit.")
    gm: Named | None
    sign_ups: list[ShownSignUp]
    cancelled: bool
    session: str | None = Field(description="The session that it became.")
    may_run: bool = Field(description="You may edit it, open it and call it off.")


def unopened(campaign_id: str) -> QuerySet[Plan]:
    return PLANS.filter(campaign=campaign_id, cancelled=False, session=None).order_by("at", "id")


def to_come(plans: QuerySet[Plan]) -> QuerySet[Plan]:
    return plans.filter(at__gt=timezone.now() - SAME_DAY)


def is_waiting(plan: Plan, place: int) -> bool:
    return plan.seats is not None and place >= plan.seats


def runs(plan: Plan, viewer: Viewer) -> bool:
    """Any GM does, but one who has signed up for another GM's game is a player in it."""
    if not viewer.gm or plan.gm_id == viewer.user_id:
        return viewer.gm
    assert viewer.roster is not None
    plays = any(each.character.owner_id == viewer.user_id for each in plan.sign_ups.all())
    return not (plays and viewer.roster.is_gm.get(plan.gm_id or ""))


def require_runs(plan: Plan, viewer: Viewer) -> None:
    if not runs(plan, viewer):
        raise Forbidden("gm_only", _("Only the GM can do this."))


def show_sign_ups(plan: Plan, viewer: Viewer) -> list[ShownSignUp]:
    return [
        ShownSignUp(
            character=each.character_id,
            name=each.character.name,
            owner=each.character.owner_id,
            waiting=is_waiting(plan, place),
            news=(each.character.owner_id == viewer.user_id and each.news) or None,
        )
        for place, each in enumerate(plan.sign_ups.all())
    ]


def show_plan(plan: Plan, viewer: Viewer) -> ShownPlan:
    return ShownPlan(
        **{name: getattr(plan, name) for name in ("id", "title", "at", "pitch", "seats")},
        campaign=plan.campaign_id,
        kind=plan.kind or None,
        gm=Named(id=plan.gm.id, name=plan.gm.name) if plan.gm else None,
        sign_ups=show_sign_ups(plan, viewer),
        cancelled=plan.cancelled,
        session=plan.session_id,
        may_run=runs(plan, viewer),
    )


def find_plan(user: User, plan_id: str) -> tuple[Plan, Viewer]:
    if (plan := PLANS.filter(id=plan_id).first()) is None:
        raise NotFound
    return plan, Roster(plan.campaign_id).viewer(user.id)


def require_unopened(plan: Plan) -> None:
    if plan.session_id:
        raise Refusal("plan_opened", _("This game has already begun."))


def lock_plan(user: User, plan_id: str) -> tuple[Plan, Viewer]:
    """One that is still to be played. Under its lock, two never take the same last seat."""
    plan, viewer = find_plan(user, plan_id)
    if lock(plan.campaign_id):
        plan, viewer = find_plan(user, plan_id)
    require_unopened(plan)
    if plan.cancelled:
        raise Refusal("plan_cancelled", _("This game has been called off."))
    return plan, viewer


@contextmanager
def reseating(plan: Plan) -> Iterator[None]:
    """Marks whoever gets or loses a seat by what is done inside, so that their inbox tells them."""

    def waiting() -> set[int]:
        ids = SignUp.objects.filter(plan=plan).values_list("id", flat=True)
        return {each for place, each in enumerate(ids) if is_waiting(plan, place)}

    before = waiting()
    yield
    if plan.cancelled:
        return
    after = waiting()
    SignUp.objects.filter(id__in=before - after).update(news="seat")
    SignUp.objects.filter(id__in=after - before).update(news="no_seat")


def mirror_next(campaign: Campaign) -> None:
    """The campaign's own row names its soonest plan, or an overdue one that `next-session/` set."""
    plans = unopened(campaign.id).prefetch_related(None)
    soonest = to_come(plans).first() or plans.filter(standing=True).first()
    campaign.planned, campaign.planned_title = (
        (soonest.at, soonest.title) if soonest else (None, "")
    )
    campaign.save(update_fields=["planned", "planned_title"])
