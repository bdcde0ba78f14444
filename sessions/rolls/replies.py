"""A request as the GM watches it: who has answered, and how."""

from django.db.models import Q

from endpoints.answers import Answer
from sessions.core.models import Campaign, GameSession, Prompt
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.core.visibility import show_event


class Reply(Answer):
    character: str
    name: str
    declined: bool
    roll: ShownEvent | None


class ShownRequest(Answer):
    id: str
    event: ShownEvent
    replies: list[Reply]


def open_requests(
    campaign: Campaign, viewer: Viewer, session: GameSession | None
) -> list[ShownRequest]:
    """What the GM is waiting for or has not yet put away, newest first."""
    prompts = Prompt.objects.filter(closed=False, character__seat__campaign=campaign)
    prompts = prompts.filter(event__session__ended=None)
    if session:
        # What its characters were asked before it opened is still waited for.
        came = Q(event__session=None, character__in=session.attendance.values("character"))
        prompts = prompts.filter(Q(event__session=session) | came)
    by_event: dict[str, list[Prompt]] = {}
    related = prompts.select_related("event__actor", "answer__actor")
    for prompt in related.order_by("-event__seq", "id"):
        by_event.setdefault(prompt.event_id, []).append(prompt)
    shown = (show_request(group, viewer) for group in by_event.values())
    return [request for request in shown if request]


def show_request(prompts: list[Prompt], viewer: Viewer) -> ShownRequest | None:
    asking = prompts[0].event
    event = show_event(asking, viewer) if viewer.runs(asking.session_id) else None
    if event is None:
        return None
    names = dict(zip(event.characters, event.character_names, strict=True))
    replies = [
        Reply(
            character=prompt.character_id,
            name=names[prompt.character_id],
            declined=prompt.declined,
            roll=show_event(prompt.answer, viewer) if prompt.answer else None,
        )
        for prompt in prompts
        if prompt.character_id in names
    ]
    return ShownRequest(id=event.id, event=event, replies=replies)
