"""How far a member has read the log, and how much of the story lies past that."""

from itertools import islice, takewhile

from pydantic import Field

from endpoints.answers import Answer
from endpoints.operations import Call, operation
from rules.values import Value
from sessions.core.access import find_campaign, session_of
from sessions.core.bookkeeping import is_bookkeeping
from sessions.core.inputs import WhichSession
from sessions.core.journal import head
from sessions.core.log import Log
from sessions.core.models import Member
from sessions.core.roles import Viewer

MOST = 99
# So that a long absence costs a page no more than a short one.
LOOKED_AT = 300


class ReadUpTo(Value):
    seq: int = Field(ge=0, description="That of the last event that you have read.")


class ReadPosition(Answer):
    seq: int = Field(description="You have read up to this event.")
    head: int = Field(description="The count goes up to this one.")
    unread: int = Field(description=f"Others' events, bookkeeping aside. At most {MOST}.")


def position_in(log: Log, viewer: Viewer) -> ReadPosition:
    member = Member.objects.filter(campaign_id=log.journal_id, user_id=viewer.user_id)
    read, last = member.values_list("read", flat=True).first() or 0, head(log.journal_id)
    newest_first = log.walk(viewer, last + 1, size=min(last - read, MOST)) if last > read else ()
    since = takewhile(lambda found: found[0].seq > read, islice(newest_first, LOOKED_AT))
    news = (e for _event, e in since if e.actor != viewer.user_id and not is_bookkeeping(e.action))
    return ReadPosition(seq=read, head=last, unread=len(list(islice(news, MOST))))


@operation("GET campaigns/{campaign_id}/read-position/", page="sheet", tag="log")
def get_read_position(call: Call, asked: WhichSession, campaign_id: str) -> ReadPosition:
    """How far you have read the log, and how much you have not."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    session_of(campaign, asked.session)
    return position_in(Log(campaign.id, asked.session), viewer)


@operation("PUT campaigns/{campaign_id}/read-position/", tag="log")
def mark_read(call: Call, asked: ReadUpTo, campaign_id: str) -> ReadPosition:
    """Say how far you have read. It only moves forward, and nobody else is told."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    seq = min(asked.seq, head(campaign.id))
    campaign.members.filter(user=call.user, read__lt=seq).update(read=seq)
    return position_in(Log(campaign.id), viewer)
