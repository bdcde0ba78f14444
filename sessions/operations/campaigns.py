"""Making a campaign and setting its house rules."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from doors.answers import Answer, AnyOf, Listing
from doors.operations import Call, operation
from rules.refusals import BadInput, Forbidden
from rules.refusals import gettext_noop as _
from rules.systems import SYSTEMS
from rules.values import Line, Name, Value, refuse_stale
from sessions.access import find_campaign
from sessions.journal import lock_campaign, record
from sessions.models import Campaign, Journal, Member


def _known(key: str) -> str:
    if key not in SYSTEMS:
        raise BadInput(
            "invalid", _("Choose one of these: %(expected)s."), expected=", ".join(SYSTEMS)
        )
    return key


SystemKey = Annotated[str, Field(json_schema_extra={"enum": [*SYSTEMS]}), AfterValidator(_known)]
AnyHouseRules = Annotated[dict[str, Any], AnyOf(s.house_rules for s in SYSTEMS.values())]
Role = Literal["gm", "player"]


class NewCampaign(Value):
    name: Name
    system: SystemKey
    house_rules: AnyHouseRules | None = None


class CampaignEdit(Value):
    name: Name | None = None
    base: Line | None = Field(default=None, description="The name that the edit started from.")
    house_rules: AnyHouseRules | None = Field(default=None, description="Those to change.")
    hand_rolls: bool | None = Field(default=None, description="Players may enter real dice.")


class ShownCampaign(Answer):
    id: str
    name: str
    system: str
    role: Role = Field(description="Yours.")
    house_rules: AnyHouseRules
    hand_rolls: bool
    invite_code: str | None = Field(description="The newest invite. Only a GM sees it.")


def show_campaign(campaign: Campaign, gm: bool) -> ShownCampaign:
    invite = campaign.invites.order_by("created").last() if gm else None
    return ShownCampaign(
        id=campaign.id,
        name=campaign.name,
        system=campaign.system,
        role="gm" if gm else "player",
        house_rules=campaign.read_house_rules().model_dump(mode="json"),
        hand_rolls=campaign.hand_rolls,
        invite_code=invite.code if invite else None,
    )


@operation("GET campaigns/", page="home")
def list_campaigns(call: Call) -> Listing[ShownCampaign]:
    """The campaigns that you are a member of."""
    members = Member.objects.filter(user=call.user).select_related("campaign").order_by("-id")
    return Listing(results=[show_campaign(member.campaign, member.gm) for member in members])


@operation("POST campaigns/", status=201)
def create_campaign(call: Call, asked: NewCampaign) -> ShownCampaign:
    """Make a campaign, with you as its GM and a first invite."""
    if call.user.guest:
        raise Forbidden("guest", _("Set a password before making a campaign of your own."))
    rules = call.parse(SYSTEMS[asked.system].house_rules, asked.house_rules or {}, "house_rules")
    campaign = Campaign.objects.create(
        name=asked.name, system=asked.system, house_rules=rules.model_dump(mode="json")
    )
    Journal.objects.create(id=campaign.id)
    campaign.members.create(user=call.user, gm=True)
    campaign.invites.create()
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
    wanted = asked.given("base", "house_rules")
    if asked.house_rules:
        given = call.parse(campaign.rules.house_rules, asked.house_rules, "house_rules")
        switches = given.model_dump(mode="json", exclude_unset=True)
        wanted["house_rules"] = campaign.house_rules | switches
    changed = {name: value for name, value in wanted.items() if value != getattr(campaign, name)}
    if changed:
        before = {name: getattr(campaign, name) for name in changed}
        Campaign.objects.filter(id=campaign.id).update(**changed)
        campaign.refresh_from_db()
        result = {"system": campaign.system, "before": before, "after": changed}
        record(campaign.id, "campaign.edited", call.user, by_gm=True, result=result)
    return show_campaign(campaign, gm=True)
