from endpoints.operations import operations_in
from sessions.core.actions import EDIT, NOTE
from sessions.core.feature import Feature, Inbox, Region, Stale
from sessions.log.scenes import Written
from sessions.story import pages, posts, reading, waiting

FEATURE = Feature(
    operations=operations_in(posts, reading, waiting),
    pages=pages.urlpatterns,
    regions=[
        Region("event.main", "story/post.html#on_event", pages.on_event),
        Region("log.heading", "story/post.html#over_the_log", pages.over_the_log),
        Region("campaign.side", "story/post.html#on_campaign", order=600),
    ],
    stale={NOTE: Stale([waiting.TOPIC]), EDIT: Stale()},
    inbox=[Inbox(waiting.posts_to_answer, shows=[waiting.TOPIC])],
    results={NOTE: posts.Posted, EDIT: Written},
    bookkeeping=[EDIT],
    # Both are a member's, and the importer is the only one.
    not_archived=["story.Awaited", "story.Place"],
)
