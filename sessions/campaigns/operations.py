"""Making a campaign and setting its house rules."""

from datetime import datetime
from typing import Annotated, Literal

from django.utils.translation import get_language
from pydantic import AfterValidator, AwareDatetime, Field

from endpoints.answers import Listing
from endpoints.operations import Call, operation
from endpoints.writes import INBOX, notify
from rules.refusals import BadInput, Forbidden
from rules.refusals import gettext_noop as _
from rules.systems import SYSTEMS
from rules.values import Line, Name, Value, refuse_stale
from sessions.core.access import find_campaign
from sessions.core.actions import CAMPAIGN_EDITED
from sessions.core.changes import differences
from sessions.core.inputs import SystemKey
from sessions.core.journal import lock_campaign, record
from sessions.core.models import Campaign, Journal, Member
from sessions.core.quotas import require_room_for_a_campaign
from sessions.core.visibility import AnyHouseRules, ShownCampaign, show_campaign


def _in_reach(moment: datetime) -> datetime:
    if not 2000 <= moment.year <= 9000:
        raise BadInput("invalid", _("This value is not allowed."))
    return moment


Language = Literal["ru", "en"]
Moment = Annotated[AwareDatetime, Field(strict=False), AfterValidator(_in_reach)]


class NewCampaign(Value):
    name: Name
    system: SystemKey
    house_rules: AnyHouseRules | None = None


class CampaignEdit(Value):
    name: Name | None = None
    base: Line | None = Field(default=None, description="The name that the edit started from.")
    house_rules: AnyHouseRules | None = Field(default=None, description="Those to change.")
    hand_rolls: bool | None = Field(default=None, description="Players may enter real dice.")
    language: Language | None = Field(default=None, description="That of its chat messages.")


class Plan(Value):
    at: Moment
    title: Line = ""


@operation("GET campaigns/", page="home", tokens="trimmed")
def list_campaigns(call: Call) -> Listing[ShownCampaign]:
    """The campaigns that you are a member of."""
    members = Member.objects.filter(user=call.user).select_related("campaign").order_by("-id")
    return Listing(results=[show_campaign(member.campaign, member.gm) for member in members])


@operation("POST campaigns/", status=201)
def create_campaign(call: Call, asked: NewCampaign) -> ShownCampaign:
    """Make a campaign, with you as its GM and a first invite."""
    if call.user.guest:
        raise Forbidden("guest", _("Set a password before making a campaign of your own."))
    require_room_for_a_campaign(call.user)
    rules = call.parse(SYSTEMS[asked.system].house_rules, asked.house_rules or {}, "house_rules")
    campaign = Campaign(name=asked.name, system=asked.system, language=get_language())
    campaign.write_house_rules(rules.model_dump(mode="json"))
    campaign.save()
    Journal.objects.create(id=campaign.id)
    campaign.members.create(user=call.user, gm=True)
    campaign.invites.create()
    notify(call.user.id + INBOX)
    return show_campaign(campaign, gm=True)


@operation("GET campaigns/{campaign_id}/", page="campaign")
def get_campaign(call: Call, campaign_id: str) -> ShownCampaign:
    """A campaign and its house rules."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    return show_campaign(campaign, viewer.gm)


@operation("PATCH campaigns/{campaign_id}/")
def edit_campaign(call: Call, asked: CampaignEdit, campaign_id: str) -> ShownCampaign:
    """Rename a campaign or change its rules. GM only."""
    campaign, viewer = lock_campaign(call.user, campaign_id)
    viewer.require_gm()
    refuse_stale(asked.base, campaign.name)
    campaign.write_house_rules(campaign.chosen_house_rules)  # To compare in one format.
    wanted = asked.given("base", "house_rules")
    if asked.house_rules:
        given = call.parse(campaign.rules.house_rules, asked.house_rules, "house_rules")
        switches = given.model_dump(mode="json", exclude_unset=True)
        wanted["house_rules"] = campaign.house_rules | switches
    changed = {name: value for name, value in wanted.items() if value != getattr(campaign, name)}
    if changed:
        before = {name: getattr(campaign, name) for name in changed}
        for name, value in changed.items():
            setattr(campaign, name, value)
        campaign.save()
        result = {"system": campaign.system, "before": before, "after": changed}
        changes = differences("campaign", campaign.id, before, changed)
        record(campaign.id, CAMPAIGN_EDITED, call.user, by_gm=True, result=result, changes=changes)
    return show_campaign(campaign, gm=True)


@operation("POST campaigns/{campaign_id}/next-session/", tag="sessions")
def plan_session(call: Call, asked: Plan, campaign_id: str) -> ShownCampaign:
    """Say when the next session is. Opening a session on that day or later clears it. GM only."""
    return _plan(call, campaign_id, asked.at, asked.title)


@operation("DELETE campaigns/{campaign_id}/next-session/", tag="sessions")
def cancel_plan(call: Call, campaign_id: str) -> ShownCampaign:
    """Call off the planned session. GM only."""
    return _plan(call, campaign_id, None, "")


def _plan(call: Call, campaign_id: str, at: datetime | None, title: str) -> ShownCampaign:
    campaign, viewer = lock_campaign(call.user, campaign_id)
    viewer.require_gm()
    campaign.planned, campaign.planned_title = at, title
    campaign.save(update_fields=["planned", "planned_title"])
    result = {"at": at and at.isoformat(), "title": title}
    record(campaign.id, "campaign.planned", call.user, by_gm=True, result=result)
    return show_campaign(campaign, gm=True)
