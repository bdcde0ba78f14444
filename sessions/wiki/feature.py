from endpoints.operations import operations_in
from sessions.core.feature import Feature, Inbox, Region
from sessions.wiki import handouts, links, operations, pages, pictures, pins, regions, search
from sessions.wiki.archive import PageSection
from sessions.wiki.models import Page

FEATURE = Feature(
    operations=operations_in(operations, pictures, pins, handouts),
    path_ids={"page_id": (Page, "campaign_id")},
    pages=pages.urlpatterns,
    regions=[
        Region("campaign.side", "wiki/regions.html#on_campaign", regions.on_campaign, order=500),
        Region("campaign.plan", "wiki/regions.html#on_plan", regions.on_plans, order=10),
        Region("dashboard.tools", "wiki/regions.html#tool", regions.on_dashboard, order=60),
        Region("sheet.notes", "wiki/regions.html#backlinks", regions.on_sheet, order=60),
        Region("sheet.closed", "wiki/regions.html#backlinks", regions.on_sheet, order=200),
    ],
    inbox=[Inbox(handouts.pages_shown)],
    search=[search.pages_found, search.notes_found],
    on_renaming=links.follow_character,
    archive=[PageSection],
    not_archived=[
        # A page's row lists its pins and pictures, and the rest is made from its texts.
        *("wiki.Link", "wiki.Pin", "wiki.Picture", "wiki.Page.key", "wiki.Page.words"),
        # The importer is the only member, and a removed page is left behind.
        *("wiki.Showing", "wiki.Page.chosen", "wiki.Page.removed", "wiki.Page.campaign"),
    ],
)
