"""The story: the log without its bookkeeping, oldest first, from where its reader stopped."""

from pydantic import Field

from endpoints.answers import Answer
from endpoints.operations import Call, operation
from sessions.core.access import find_campaign, session_of
from sessions.core.inputs import WhichSession
from sessions.core.journal import head
from sessions.core.log import Log
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.core.visibility import each_once, with_long_changes
from sessions.story.models import Place

STRETCH = 50


class FromWhere(WhichSession):
    after: int | None = Field(default=None, ge=0, description="Where you stopped, if left out.")


class StoppedAt(WhichSession):
    seq: int = Field(ge=0, description="That of the last event that you have read.")


class ShownPlace(Answer):
    place: int = Field(description="You have read the story up to this `seq`.")


class Stretch(ShownPlace):
    results: list[ShownEvent] = Field(description="A roll that a post here carries is only there.")
    after: int | None = Field(description="Ask with this for the rest, if there is more.")


def story_of(campaign_id: str, session_id: str | None) -> Log:
    return Log(campaign_id, session_id, story=True)


def place_in(story: Log, viewer: Viewer) -> int:
    """Whoever has read the whole campaign has read each of its sessions."""
    own = Place.objects.filter(member__campaign=story.journal_id, member__user=viewer.user_id)
    places = own.filter(session_id__in=["", story.session_id or ""])
    return max(places.values_list("seq", flat=True), default=0)


def read_on(story: Log, viewer: Viewer, after: int) -> tuple[list[ShownEvent], int | None]:
    events, more = story.read(viewer, STRETCH, after, forward=True)
    return each_once(events), events[-1].seq if more else None


def back_from(story: Log, viewer: Viewer, before: int | None, count: int) -> int:
    """The `after` from which reading begins with the last `count` events before this one."""
    events, more = story.read(viewer, count, before)
    return events[-1].seq - 1 if more else 0


@operation("GET campaigns/{campaign_id}/story/", page="story", tag="log")
def read_story(call: Call, asked: FromWhere, campaign_id: str) -> Stretch:
    """What happened, oldest first, without bookkeeping or what was undone."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    session_of(campaign, asked.session)
    story = story_of(campaign.id, asked.session)
    place = place_in(story, viewer)
    found, rest = read_on(story, viewer, place if asked.after is None else asked.after)
    events = with_long_changes(found, viewer)
    if len(events) < len(found):
        rest = events[-1].seq
    return Stretch(place=place, results=events, after=rest)


@operation("PUT campaigns/{campaign_id}/story/place/", tag="log")
def mark_place(call: Call, asked: StoppedAt, campaign_id: str) -> ShownPlace:
    """Say where you stopped. It only moves forward, and nobody else is told."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    session_of(campaign, asked.session)
    member, seq = campaign.members.get(user=call.user), min(asked.seq, head(campaign.id))
    place, _new = Place.objects.get_or_create(member=member, session_id=asked.session or "")
    Place.objects.filter(id=place.id, seq__lt=seq).update(seq=seq)
    campaign.members.filter(id=member.id, read__lt=seq).update(read=seq)
    return ShownPlace(place=place_in(story_of(campaign.id, asked.session), viewer))
