"""A campaign's one standing plan, for programs that know of no others."""

from endpoints.operations import Call, operation
from rules.values import Line, Value
from sessions.core.journal import lock_campaign, record
from sessions.core.shown import ShownCampaign
from sessions.core.visibility import show_campaign
from sessions.plans.operations import Moment, amend
from sessions.plans.schedule import unopened


class Plan(Value):
    at: Moment
    title: Line = ""


@operation("POST campaigns/{campaign_id}/next-session/", tag="sessions")
def plan_session(call: Call, asked: Plan, campaign_id: str) -> ShownCampaign:
    """Make a plan, or replace the one that this route has made. GM only.

    Opening a session on that day or later clears it.
    """
    return _plan(call, campaign_id, asked)


@operation("DELETE campaigns/{campaign_id}/next-session/", tag="sessions")
def cancel_plan(call: Call, campaign_id: str) -> ShownCampaign:
    """Call off the plan that this route has made. GM only."""
    return _plan(call, campaign_id, None)


def _plan(call: Call, campaign_id: str, asked: Plan | None) -> ShownCampaign:
    campaign, viewer = lock_campaign(call.user, campaign_id)
    viewer.require_gm()
    plan = unopened(campaign.id).filter(standing=True).first()
    if asked and plan is None:
        plan = campaign.plans.create(gm=call.user, at=asked.at, standing=True)
    if plan:
        plan.campaign = campaign
        amend(plan, dict(asked) if asked else {"cancelled": True})
    result = {"at": asked and asked.at.isoformat(), "title": asked.title if asked else ""}
    record(campaign.id, "campaign.planned", call.user, by_gm=True, result=result)
    return show_campaign(campaign, gm=True)
