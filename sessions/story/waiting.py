"""The posts that wait for a user."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext

from endpoints.operations import Call, operation
from endpoints.writes import notify
from sessions.core.access import find_campaign, session_of
from sessions.core.event_text import what_happened, who
from sessions.core.inputs import WhichSession
from sessions.core.models import Event, GameSession, Member
from sessions.core.roles import Viewer
from sessions.core.visibility import sees_outcome, show_event
from sessions.core.waiting import Tables, Waiting
from sessions.story.models import Awaited

TOPIC = "posts"

_UNANSWERED = Awaited.objects.filter(
    Q(answer=None) | Q(answer__undone=True), post__undone=False, post__session__ended=None
)


def wait_for(members: list[Member], post: Event) -> None:
    Awaited.objects.bulk_create(Awaited(post=post, member=member) for member in members)


def answer_with(post: Event, author: Viewer) -> None:
    """A post answers those of its session that waited for its author, if their own can read it."""
    here = Q(post__session=post.session_id) | Q(post__session=None)
    awaited = _UNANSWERED.filter(
        here, member__user=author.user_id, member__campaign=post.journal_id
    )
    for row, asker in awaited.values_list("id", "post__actor"):
        if asker is None or sees_outcome(post, Viewer(asker, author.roster)):
            Awaited.objects.filter(id=row).update(answer=post)


def still_awaited(viewer: Viewer, campaign_id: str, session: GameSession | None) -> dict[str, str]:
    """The names, by id, of those who owe an answer to a post that they and the viewer can read."""
    awaited = _UNANSWERED.filter(member__campaign=campaign_id).select_related(
        "post", "member__user"
    )
    return {
        row.member.user_id: row.member.user.name
        for row in (awaited.filter(post__session=session) if session else awaited).order_by("id")
        if sees_outcome(row.post, viewer)
        and sees_outcome(row.post, Viewer(row.member.user_id, viewer.roster))
    }


def posts_to_answer(tables: Tables) -> Iterator[Waiting]:
    """One for each session: the newest."""
    # Most tables never wait for a post, and this is far cheaper to ask.
    if not Awaited.objects.filter(member__user=tables.user).exists():
        return
    awaited = _UNANSWERED.filter(member__user=tables.user, member__campaign__in=tables.names)
    posts = (row.post for row in awaited.select_related("post__actor").order_by("post__seq"))
    seen = (post for post in posts if sees_outcome(post, tables.viewers[post.journal_id]))
    for post in {(post.journal_id, post.session_id): post for post in seen}.values():
        shown = show_event(post, tables.viewers[post.journal_id], nested=True)
        assert shown is not None
        several = GameSession.objects.filter(campaign=post.journal_id, ended=None).count() > 1
        query = {"session": post.session_id} if several and post.session_id else None
        text = gettext("%(name)s waits for your post") % {"name": who(shown) or gettext("GM")}
        text += f": {Truncator(what_happened(shown).partition(' · ')[0]).chars(60)}"
        url = reverse("story", args=[post.journal_id], query=query)
        yield tables.item("post", post.id, post.journal_id, text, url)


@operation("POST campaigns/{campaign_id}/story/pass/", tag="log")
def pass_on_posts(call: Call, asked: WhichSession, campaign_id: str) -> None:
    """Take the posts that wait for you out of your inbox, without answering them."""
    campaign, _viewer = find_campaign(call.user, campaign_id)
    awaited = Awaited.objects.filter(member__user=call.user, member__campaign=campaign)
    if session := session_of(campaign, asked.session):
        awaited = awaited.filter(post__session=session)
    if awaited.delete()[0]:
        notify(campaign.id)
