from endpoints.operations import operations_in
from sessions.campaigns import deleting, invites, members, operations, pages, regions, undo
from sessions.core.feature import Feature, Region
from sessions.core.models import Invite

FEATURE = Feature(
    operations=operations_in(operations, invites, members, deleting),
    path_ids={"code": (Invite, "campaign_id")},
    pages=pages.urlpatterns,
    regions=[
        Region("home", "campaigns/home.html", regions.on_home, order=10),
        Region("campaign.lead", "campaigns/people.html#inviting", regions.inviting, order=10),
        Region("settings.main", "campaigns/people.html#invites", regions.invites, order=10),
        Region("settings.main", "campaigns/people.html#members", regions.members, order=30),
        Region("dashboard.board", "campaigns/people.html#playing", regions.on_dashboard, order=3),
        Region("settings.side", "campaigns/settings.html", regions.settings, order=30),
        Region("settings.side", "campaigns/deleting.html", order=1000),
    ],
    entries={"campaign": "campaigns/entries.html", "member": "campaigns/member_entries.html"},
    bookkeeping=["campaign.edited", "member"],
    undo={"campaign": undo.SETTINGS, "lore": undo.LORE},
    # The importer is the only member, and invites the rest anew.
    not_archived=["play.Member", "play.Invite"],
)
