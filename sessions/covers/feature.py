from endpoints.operations import operations_in
from sessions.archive.checks import columns_of
from sessions.core.feature import Feature, Part, Region, Stale
from sessions.covers import operations, regions
from sessions.covers.archive import CoverRow, CoverSection

COVER = Part(
    lambda campaign_id, fields, viewer: operations.store(campaign_id, **fields),
    of="campaign",
    check=columns_of(CoverRow, "pitch"),
)

FEATURE = Feature(
    operations=operations_in(operations),
    regions=[
        Region("home.campaign", "covers/cover.html#on_home", regions.on_home, order=10),
        Region("campaign.cover", "covers/cover.html#picture", regions.cover),
        Region("campaign.main", "covers/cover.html#pitch", regions.cover, 10, shows=["pitch"]),
        Region("settings.side", "covers/cover.html#edit", regions.cover, 10, shows=["pitch"]),
    ],
    stale={"cover.pitched": Stale(["pitch"])},
    entries={"cover": "covers/cover.html"},
    bookkeeping=["cover"],
    undo={"cover": COVER},
    archive=[CoverSection],
    # The image goes as a file of its own.
    not_archived=["covers.Cover.campaign", "covers.Cover.image"],
)
