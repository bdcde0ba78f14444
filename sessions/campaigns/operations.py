"""Making a campaign and setting its house rules."""

from typing import Literal

from django.utils.translation import get_language
from pydantic import Field

from endpoints.answers import Listing
from endpoints.operations import Call, operation
from endpoints.writes import INBOX, notify
from rules.refusals import Forbidden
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
from sessions.core.shown import AnyHouseRules, ShownCampaign
from sessions.core.visibility import show_campaign

Language = Literal["ru", "en"]


class NewCampaign(Value):
    name: Name
    system: SystemKey
    house_rules: AnyHouseRules | None = None


class CampaignEdit(Value):
    name: Name | None = None
    base: Line | None = Field(default=None, description="The name that the edit started from.")
    house_rules: AnyHouseRules | None = Field(default=None, description="Those to change.")
    hand_rolls: bool | None = Field(default=None, description="Players may enter real dice.")
    approvals: bool | None = Field(
        default=None, description="A player's new sheet, and changes to its build, wait for a GM."
    )
    proofs: bool | None = Field(
        default=None, description="Anyone may open a public roll by its link, with no login."
    )
    language: Language | None = Field(default=None, description="That of its chat messages.")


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
