from endpoints.operations import operations_in
from sessions.core.feature import Feature, Region
from sessions.spectators import links, pages, screen

FEATURE = Feature(
    operations=operations_in(links, screen),
    pages=pages.urlpatterns,
    regions=[
        Region("settings.side", "spectators/links.html#panel", pages.on_settings, order=25),
        Region("campaign.side", "spectators/links.html#watched", pages.on_campaign, order=900),
        Region("sheet.foot", "spectators/links.html#watched", pages.on_sheet, order=5),
    ],
    entries={"spectators": "spectators/links.html"},
    bookkeeping=["spectators.revoked"],
    # A link is a secret, and opens one campaign.
    not_archived=["play.SpectatorLink"],
)
