"""Scene headings among the rolls."""

from endpoints.operations import Call, operation
from rules.values import LongText, Name, Value
from sessions.core.access import open_session_for
from sessions.core.answers import Logged
from sessions.core.inputs import InSession
from sessions.core.journal import lock_campaign, record
from sessions.core.models import Event
from sessions.core.visibility import show_own


class Heading(InSession):
    text: Name


class Written(Value):
    """The result of a heading's event, or of a note's edit."""

    text: LongText


@operation("POST campaigns/{campaign_id}/scenes/", status=201, tag="log", logged=True)
def add_scene(call: Call, asked: Heading, campaign_id: str) -> Logged:
    """Begin a scene with a heading in the log. GM only."""
    campaign, viewer = lock_campaign(call.user, campaign_id)
    session_id = open_session_for(campaign, viewer, asked.session)
    viewer.require_gm(session_id)
    event = record(
        campaign.id,
        "log.scene",
        call.user,
        kind=Event.Kind.NOTE,
        by_gm=True,
        session_id=session_id,
        result={"text": asked.text},
    )
    return Logged(event=show_own(event, viewer))
