from endpoints.operations import operations_in
from sessions.core.feature import Feature, Inbox, Region
from sessions.plans import (
    calendars,
    next_session,
    operations,
    pages,  # noqa: F401  It has replies, and no page of its own.
    regions,
    sign_ups,
)
from sessions.plans.archive import PlanSection
from sessions.plans.models import Plan
from sessions.plans.search import notes_found
from sessions.plans.undo import PLAN

FEATURE = Feature(
    operations=operations_in(operations, sign_ups, calendars, next_session),
    path_ids={"plan_id": (Plan, "campaign_id")},
    pages=calendars.urlpatterns,
    regions=[
        Region("campaign.plans", "plans/plans.html#list", regions.plans),
        Region("campaign.planning", "plans/plans.html#new"),
        Region("account", "plans/feed.html#panel", regions.on_account),
    ],
    inbox=[Inbox(sign_ups.news_of_plans)],
    on_leaving=sign_ups.free_seats,
    on_opening=operations.take_as_planned,
    entries={"plan": "plans/entries.html"},
    bookkeeping=["plan.signed_up", "plan.withdrawn"],
    undo={"plan": PLAN},
    search=[notes_found],
    archive=[PlanSection],
    not_archived=[
        *("plans.Plan.campaign", "plans.Plan.revision", "plans.CalendarFeed"),
        "plans.SignUp",  # A plan's row lists its characters.
    ],
)
