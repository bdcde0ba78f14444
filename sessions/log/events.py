"""One event: reading it, copying it, undoing and revealing it."""

from django.urls import reverse
from pydantic import Field

from accounts.models import User
from endpoints.answers import Answer
from endpoints.joins import Join
from endpoints.operations import Call, operation
from rules.refusals import NotFound
from sessions.core.actions import REVEAL
from sessions.core.answers import Logged
from sessions.core.event_text import as_bbcode, as_text
from sessions.core.journal import lock, record
from sessions.core.links import url_of
from sessions.core.models import Campaign, Event
from sessions.core.reversibility import reveal_refusal
from sessions.core.roles import Roster, Viewer
from sessions.core.shown import ShownCharacter, ShownEvent
from sessions.core.visibility import show_character, show_event, show_own
from sessions.engine.undo import undo
from sessions.log.proofs import proof_path

_EVENT = Join(Event, actor=Join(User), member=Join(User))


class Undone(Logged):
    character: ShownCharacter | None = Field(description="If the undo changed exactly one.")


class Copies(Answer):
    url: str = Field(description="The event's permanent page.")
    text: str
    bbcode: str
    public: bool = Field(default=False, description="`url` is its proof, which needs no login.")


def find_event(user: User, event_id: str) -> tuple[Event, Viewer]:
    event = _EVENT.one(id=event_id)
    if event is None:
        raise NotFound
    if Campaign.objects.filter(id=event.journal_id).exists():
        viewer = Roster(event.journal_id).viewer(user.id)
    elif any(character["owner"] == user.id for character in event.cast):
        viewer = Viewer(user.id, None)
    else:
        raise NotFound
    if show_event(event, viewer) is None:
        raise NotFound
    return event, viewer


def lock_event(user: User, event_id: str) -> tuple[Event, Viewer]:
    event, viewer = find_event(user, event_id)
    return find_event(user, event_id) if lock(event.journal_id) else (event, viewer)


def copies_of(call: Call, event: ShownEvent, campaign: Campaign | None) -> Copies:
    proof = proof_path(event, campaign)
    url = url_of(call.actor.request, proof or reverse("event", args=[event.id]))
    return Copies(url=url, text=as_text(event), bbcode=as_bbcode(event, url), public=bool(proof))


@operation("GET events/{event_id}/", page="event", tag="log")
def get_event(call: Call, event_id: str) -> ShownEvent:
    """One event."""
    return show_own(*find_event(call.user, event_id))


@operation("GET events/{event_id}/text/", page="event", tag="log")
def copy_event(call: Call, event_id: str) -> Copies:
    """An event as one line of text and as BBCode, in your language."""
    event, viewer = find_event(call.user, event_id)
    campaign = Campaign.objects.filter(id=event.journal_id).first()
    return copies_of(call, show_own(event, viewer), campaign)


@operation("POST events/{event_id}/undo/", status=201, tag="log")
def undo_event(call: Call, event_id: str) -> Undone:
    """Take an event back with all its effects. It stays in the log, marked as undone.

    If a later event has changed the same fields, the refusal names it in `event` and `seq`.
    """
    event, viewer = lock_event(call.user, event_id)
    undoing, changed = undo(event, call.user, viewer)
    known = [seat for seat in changed if viewer.sees(seat)]
    character = show_character(known[0], viewer) if len(known) == 1 else None
    return Undone(event=show_own(undoing, viewer), character=character)


@operation("POST events/{event_id}/reveal/", status=201, tag="log")
def reveal_event(call: Call, event_id: str) -> Logged:
    """Show a secret roll or note to the whole table, with its difficulty. GM only."""
    event, viewer = lock_event(call.user, event_id)
    if refusal := reveal_refusal(event, viewer):
        raise refusal
    event.revealed = True
    event.save(update_fields=["revealed"])
    revealing = record(
        event.journal_id,
        REVEAL,
        call.user,
        by_gm=True,
        kind=event.kind,
        cast=event.cast,
        session_id=event.session_id,
        cause=event,
    )
    return Logged(event=show_own(revealing, viewer))
