from endpoints.operations import operations_in
from sessions.core.feature import Feature, Region, Stale
from sessions.log import (
    events,
    exports,
    latest,
    listing,
    pages,
    proofs,
    reading,
    regions,
    scenes,
    streams,
)
from sessions.log.search import events_found

FEATURE = Feature(
    operations=operations_in(listing, streams, events, proofs, scenes, reading, exports),
    pages=pages.urlpatterns,
    regions=[
        Region("dashboard.boxes", "log/regions.html#note", order=20),
        Region("dashboard.feed", "log/regions.html#latest", regions.on_dashboard, order=1000),
        Region("sheet.side", "log/regions.html#on_sheet", regions.on_sheet),
        Region("sheet.unread", "log/regions.html#unread", regions.unread_on_sheet),
        Region("home.campaign", "log/regions.html#on_home", regions.unread_on_home, order=20),
        Region("log.feed", "log/regions.html#page"),
        Region("log.links", "log/regions.html#download"),
        Region("campaign.exports", "log/regions.html#export"),
    ],
    search=[events_found],
    stale={"log.scene": Stale()},
    redraw={latest.LATEST: latest.redraw},
    entries={"log": "log/own_entries.html"},
    results={"log.scene": scenes.Written},
)
