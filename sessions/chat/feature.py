from endpoints.operations import operations_in
from sessions.chat import operations, pages, posts, regions, worker
from sessions.core.feature import Feature, Region

FEATURE = Feature(
    operations=operations_in(operations, posts),
    pages=pages.urlpatterns,
    regions=[
        Region("settings.side", "chat/link.html", order=20),
        Region("dashboard.board", "chat/trouble.html", regions.on_dashboard, order=2),
        Region("campaign.plan", "chat/posts.html#post_plan", regions.for_posting),
        Region("recap.tools", "chat/posts.html#post_recap", regions.for_posting),
    ],
    # A webhook is a secret, and a copy of a campaign must not post to the original's chat.
    not_archived=["chat.Answered", "chat.Bookmark", "chat.Destination", "chat.Line"],
    services=[worker.running],
)
