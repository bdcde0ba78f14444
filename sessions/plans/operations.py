"""Announcing a game, changing it, calling it off, and opening it as a session."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

from django.utils import timezone
from django.utils.translation import gettext
from pydantic import AfterValidator, AwareDatetime, Field, create_model

from characters.markup import Markdown
from endpoints.answers import Listing
from endpoints.operations import Call, operation
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.values import MAX_ITEMS, Id, LongText, Name, Value
from sessions.core.access import SEATS, find_campaign
from sessions.core.changes import differences
from sessions.core.journal import lock_campaign, record
from sessions.core.models import Campaign, GameSession
from sessions.core.roles import Viewer
from sessions.game_sessions.operations import OPEN, OWN_FIELDS, ShownSession, begin, show_session
from sessions.gm_notes.operations import NoteEdit, ShownNote, move_notes, read_notes, write_note
from sessions.plans.models import Plan
from sessions.plans.schedule import (
    PLANS,
    SAME_DAY,
    ShownPlan,
    find_plan,
    lock_plan,
    mirror_next,
    require_runs,
    reseating,
    show_plan,
    to_come,
    unopened,
)

MAX_PLANS = 200
MAX_PITCH = 2000


def _in_reach(moment: datetime) -> datetime:
    if not 2000 <= moment.year <= 9000:
        raise BadInput("invalid", _("This value is not allowed."))
    return moment


Moment = Annotated[AwareDatetime, Field(strict=False), AfterValidator(_in_reach)]
Pitch = Annotated[Markdown, Field(max_length=MAX_PITCH)]
Seats = Annotated[int, Field(ge=1, le=MAX_ITEMS)]


class NewPlan(Value):
    title: Name
    at: Moment
    pitch: Pitch = ""
    kind: Id | None = Field(default=None, description="As a session's, if the system has kinds.")
    seats: Seats | None = Field(default=None, description="No limit if left out.")
    notes: LongText = Field(default="", description="Your GM's note. It becomes the session's.")


class PlanEdit(Value):
    title: Name | None = None
    at: Moment | None = None
    pitch: Pitch | None = None
    kind: Id | None = None
    seats: Annotated[int, Field(ge=0, le=MAX_ITEMS)] | None = Field(
        default=None, description="0 lifts the limit. Whoever is past the last seat waits."
    )


class Beginning(Value):
    open: bool = Field(default=False, description=OPEN)


if TYPE_CHECKING:
    PlanOpening = Beginning
else:
    PlanOpening = create_model("PlanOpening", __base__=Beginning, **OWN_FIELDS)


def terms_of(plan: Plan) -> dict[str, Any]:
    """What an undo puts back."""
    same = {name: getattr(plan, name) for name in ("title", "pitch", "kind", "seats", "cancelled")}
    return same | {"at": plan.at.astimezone(UTC).isoformat()}


def amend(plan: Plan, fields: dict[str, Any]) -> None:
    at, cancelled = plan.at, plan.cancelled
    with reseating(plan):
        for name, value in fields.items():
            setattr(plan, name, value)
        plan.revision += 1
        plan.save()
    if plan.cancelled != cancelled:
        plan.sign_ups.update(news="cancelled" if plan.cancelled else "restored")
    elif plan.at != at and not plan.cancelled:
        plan.sign_ups.exclude(news__in=["seat", "no_seat"]).update(news="moved")
    mirror_next(plan.campaign)


def _change(call: Call, plan: Plan, viewer: Viewer, what: str, **fields: Any) -> ShownPlan:
    before = terms_of(plan)
    amend(plan, fields)
    if changes := differences("plan", plan.id, before, terms_of(plan)):
        result = {"title": plan.title, "at": terms_of(plan)["at"]}
        action = f"plan.{what}"
        record(plan.campaign_id, action, call.user, by_gm=True, result=result, changes=changes)
    return show_plan(PLANS.get(id=plan.id), viewer)


def _check_terms(campaign: Campaign, kind: str | None, at: datetime | None) -> None:
    if at and at < timezone.now() - SAME_DAY:
        raise BadInput("invalid", _("This time has passed. Check the date."), field="at")
    if kind and kind not in (kinds := campaign.rules.session_kinds):
        message = _("Choose one of these: %(expected)s.") if kinds else _("There is no such field.")
        raise BadInput("invalid", message, field="kind", expected=", ".join(kinds))


@operation("GET campaigns/{campaign_id}/plans/", page="campaign", tag="plans")
def list_plans(call: Call, campaign_id: str) -> Listing[ShownPlan]:
    """The games to come, soonest first. One is listed until 12 hours past its time."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    return Listing(results=[show_plan(plan, viewer) for plan in to_come(unopened(campaign.id))])


@operation("POST campaigns/{campaign_id}/plans/", status=201, tag="plans")
def create_plan(call: Call, asked: NewPlan, campaign_id: str) -> ShownPlan:
    """Announce a game, with you as its GM. GM only."""
    campaign, viewer = lock_campaign(call.user, campaign_id)
    viewer.require_gm()
    _check_terms(campaign, asked.kind, asked.at)
    if unopened(campaign.id).count() >= MAX_PLANS:
        message = _("A campaign has at most %(limit)s plans. Open some, or call some off.")
        raise Refusal("too_many_plans", message, limit=MAX_PLANS)
    # It starts as called off, so that announcing it is a change like any other.
    plan = campaign.plans.create(gm=call.user, cancelled=True, **asked.given("notes"))
    if asked.notes:
        write_note(call, NoteEdit(text=asked.notes), campaign.id, plan.id, viewer)
    return _change(call, plan, viewer, "announced", cancelled=False)


@operation("GET plans/{plan_id}/", page="campaign")
def get_plan(call: Call, plan_id: str) -> ShownPlan:
    """A plan, even one that has been opened or called off."""
    return show_plan(*find_plan(call.user, plan_id))


@operation("PATCH plans/{plan_id}/")
def edit_plan(call: Call, asked: PlanEdit, plan_id: str) -> ShownPlan:
    """Change a plan. More seats go to those who wait. GM only."""
    plan, viewer = lock_plan(call.user, plan_id)
    require_runs(plan, viewer)
    _check_terms(plan.campaign, asked.kind, asked.at)
    fields = asked.given() | ({"seats": None} if asked.seats == 0 else {})
    return _change(call, plan, viewer, "edited", **fields)


@operation("DELETE plans/{plan_id}/")
def call_off_plan(call: Call, plan_id: str) -> None:
    """Call a game off. Undoing that brings it back with its sign-ups. GM only."""
    plan, viewer = lock_plan(call.user, plan_id)
    require_runs(plan, viewer)
    _change(call, plan, viewer, "cancelled", cancelled=True)


@operation("POST plans/{plan_id}/open/", status=201)
def open_plan(call: Call, asked: PlanOpening, plan_id: str) -> ShownSession:
    """Open its session, with those who have seats and with its GM notes. GM only."""
    plan, viewer = lock_plan(call.user, plan_id)
    require_runs(plan, viewer)
    ids = [each.character_id for each in plan.sign_ups.all()][: plan.seats]
    seats = SEATS.in_bulk(ids)
    title = plan.title or gettext("Session")
    session = GameSession(campaign=plan.campaign, title=title, open=asked.open)
    own = ({"kind": plan.kind} if plan.kind else {}) | asked.given("open")
    begin(call, viewer, session, own, [seats[each] for each in ids])
    if plan.gm and plan.campaign.members.filter(user=plan.gm, gm=True).exists():
        session.gms.add(plan.gm)
    _become(plan, session)
    return show_session(session.id, viewer)


def _become(plan: Plan, session: GameSession) -> None:
    plan.session = session
    plan.save(update_fields=["session"])
    move_notes(plan.campaign_id, plan.id, session.id)
    mirror_next(session.campaign)


def take_as_planned(session: GameSession, viewer: Viewer) -> None:
    """A session that is opened by hand on its day stands for a plan that nobody signed up for."""
    due = unopened(session.campaign_id).filter(at__lt=timezone.now() + SAME_DAY, sign_ups=None)
    own = to_come(due).filter(gm=viewer.user_id)
    if plan := due.filter(standing=True).first() or own.first():
        _become(plan, session)


@operation("GET plans/{plan_id}/gm-notes/", page="campaign", tag="GM notes")
def list_plan_notes(call: Call, plan_id: str) -> Listing[ShownNote]:
    """Your note on a plan, and those that other GMs have shared. GM only."""
    plan, viewer = find_plan(call.user, plan_id)
    require_runs(plan, viewer)
    return Listing(results=read_notes(plan.campaign_id, plan.id, viewer))


@operation("PATCH plans/{plan_id}/gm-notes/", tag="GM notes", logged=True)
def write_plan_note(call: Call, asked: NoteEdit, plan_id: str) -> ShownNote:
    """Write or share your preparation for a game. It becomes the session's note. GM only."""
    plan, viewer = lock_plan(call.user, plan_id)
    require_runs(plan, viewer)
    return write_note(call, asked, plan.campaign_id, plan.id, viewer)
