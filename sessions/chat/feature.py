from endpoints.operations import operations_in
from sessions.chat import operations, pages, regions, worker
from sessions.core.feature import Feature, Region

FEATURE = Feature(
    operations=operations_in(operations),
    pages=pages.urlpatterns,
    regions=[
        Region("settings.side", "chat/link.html", order=20),
        Region("dashboard.board", "chat/trouble.html", regions.on_dashboard, order=2),
    ],
    # A webhook is a secret, and a copy of a campaign must not post to the original's chat.
    not_archived=["chat.Bookmark", "chat.Destination", "chat.Line"],
    services=[worker.running],
)
