"""Writing a post, and editing it."""

from datetime import datetime
from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from pydantic import AfterValidator, Field, StringConstraints

from characters.markup import refuse_large_tables
from endpoints.answers import Answer, Listing
from endpoints.operations import Call, operation
from rules.refusals import BadInput, Forbidden, NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.values import MAX_ITEMS, MAX_TEXT, Id, Ids, LongText, Value, refuse_stale
from sessions.archive.rows import Key, Seq
from sessions.core.access import chosen_members, chosen_seats, open_session_for, refuse_hidden
from sessions.core.actions import EDIT, NOTE, REVEAL
from sessions.core.answers import Logged
from sessions.core.inputs import InSession
from sessions.core.journal import head, lock_campaign, record
from sessions.core.models import Attendance, Event, GameSession, Member, Seat
from sessions.core.posts import enclosures_of
from sessions.core.roles import Viewer
from sessions.core.visibility import show_own
from sessions.log.events import find_event, lock_event
from sessions.story.waiting import answer_with, wait_for

RECENT_ROLLS = 20
# In events. So that a long log costs a page no more than a short one.
RECENT = 1000
MAX_EDITS = 100

Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT),
    AfterValidator(refuse_large_tables),
]


class Note(InSession):
    text: Text
    visibility: Literal["table", "private"] = "table"
    character: Id | None = Field(default=None, description="Who speaks, in its own session.")
    to: Ids | None = Field(
        default=None, description="Users who hear it, beside the GM. It is then `private`."
    )
    rolls: Ids = Field(default=[], description="Events: your recent rolls that no post carries.")
    waits_for: Ids = Field(default=[], description="Users. It is in their inbox until they post.")


class PostEdit(Value):
    text: Text
    base: LongText | None = Field(default=None, description="The text that the edit started from.")


def _is_empty(items: list[Any]) -> bool:
    return not items


People = Annotated[list[Key], Field(max_length=MAX_ITEMS, exclude_if=_is_empty)]


class Posted(Value):
    """The result of a note's event. Rolls go by their `seq`, as they do all through an archive."""

    text: LongText
    to: People = []
    waits_for: People = []
    rolls: list[Seq] = Field(default=[], max_length=RECENT_ROLLS, exclude_if=_is_empty)


class Wording(Answer):
    text: str
    written: datetime


def rolls_to_carry(campaign_id: str, user_id: str) -> tuple[list[Event], int]:
    """The user's recent rolls that no post carries, oldest first, and their last post's `seq`."""
    recent = Event.objects.filter(journal_id=campaign_id, seq__gt=head(campaign_id) - RECENT)
    own = recent.filter(actor=user_id, undone=False).order_by("-seq")
    thrown = (
        own.filter(kind=Event.Kind.ROLL).exclude(action=REVEAL).select_related("actor", "session")
    )
    if not (rolls := list(thrown[:RECENT_ROLLS])):
        return [], 0
    since = own.filter(kind=Event.Kind.NOTE, action=NOTE, seq__gt=rolls[-1].seq)
    posts = dict(since.values_list("seq", "result__rolls"))
    carried = {seq for seqs in posts.values() for seq in seqs or ()}
    return [roll for roll in rolls[::-1] if roll.seq not in carried], max(posts, default=0)


def _carried(campaign_id: str, viewer: Viewer, ids: list[str]) -> list[int]:
    rolls = rolls_to_carry(campaign_id, viewer.user_id)[0] if ids else []
    seqs = [roll.seq for roll in rolls if roll.id in ids]
    if len(seqs) != len(ids):
        message = _("A post can carry only your own recent rolls, and each of them once.")
        raise BadInput("not_recent", message, field="rolls")
    return seqs


def _speakers(campaign_id: str, viewer: Viewer, character_id: str | None) -> list[Seat]:
    seats = chosen_seats(campaign_id, viewer, [character_id], "character") if character_id else []
    for seat in seats:
        viewer.require_can_edit(seat)
        refuse_hidden(seat)
    return seats


def paused_with(campaign_id: str) -> QuerySet[Attendance]:
    paused = {"session__campaign": campaign_id, "session__state": GameSession.State.PAUSED}
    return Attendance.objects.filter(left=False, **paused).order_by("session__opened")


def _session_of(speaker: Seat) -> str | None:
    paused = paused_with(speaker.journal_id).filter(character=speaker.pk)
    return speaker.session_id or paused.values_list("session", flat=True).last()


def _require_hearing(awaited: list[Member], to: list[str], author: Viewer, at: str | None) -> None:
    for member in awaited:
        if member.user_id not in to and not Viewer(member.user_id, author.roster).runs(at):
            message = _("%(name)s will not hear this whisper, so it cannot wait for them.")
            raise BadInput("cannot_hear", message, field="waits_for", name=member.user.name)


@operation("POST campaigns/{campaign_id}/notes/", status=201, tag="log", logged=True)
def add_note(call: Call, asked: Note, campaign_id: str) -> Logged:
    """Write in the log, as yourself or in character: for the table, or in a whisper.

    A `private` one with no `to` is for yourself and the GM.
    """
    campaign, viewer = lock_campaign(call.user, campaign_id)
    speakers = _speakers(campaign.id, viewer, asked.character)
    where = asked.session or next(map(_session_of, speakers), None)
    session_id = open_session_for(campaign, viewer, where)
    to = [member.user_id for member in chosen_members(campaign.id, asked.to or [], "to")]
    others = [user for user in asked.waits_for if user != call.user.id]
    awaited = chosen_members(campaign.id, others, "waits_for")
    if whisper := asked.to is not None or asked.visibility == "private":
        _require_hearing(awaited, to, viewer, session_id)
    rolls = _carried(campaign.id, viewer, asked.rolls)
    event = record(
        campaign.id,
        NOTE,
        call.user,
        speakers,
        kind=Event.Kind.NOTE,
        by_gm=viewer.runs(session_id),
        session_id=session_id,
        visibility="private" if whisper else "table",
        result=Posted(text=asked.text, to=to, waits_for=others, rolls=rolls).model_dump(),
    )
    answer_with(event, viewer)
    wait_for(awaited, event)
    return Logged(event=show_own(event, viewer))


def _require_a_post(event: Event) -> None:
    if event.action != NOTE:
        raise NotFound


@operation("PATCH notes/{event_id}/", tag="log", logged=True)
def edit_note(call: Call, asked: PostEdit, event_id: str) -> Logged:
    """Change the text of your note. It is marked, and its earlier text stays readable."""
    note, _viewer = lock_event(call.user, event_id)
    _require_a_post(note)
    if note.actor_id != call.user.id:
        raise Forbidden("author_only", _("Only its author can edit a post."))
    if note.undone:
        raise Refusal("already_undone", _("This has already been undone."))
    if asked.text != (text := (enclosures_of(note).last_edit or note).result["text"]):
        refuse_stale(asked.base, text)
        if note.effects.filter(action=EDIT).count() >= MAX_EDITS:
            message = _("A post can be edited %(limit)s times. Write a new one.")
            raise Refusal("too_many_edits", message, limit=MAX_EDITS)
        record(
            note.journal_id,
            EDIT,
            call.user,
            cause=note,
            by_gm=note.by_gm,
            session_id=note.session_id,
            visibility="private" if note.concealed else "table",
            result={"text": asked.text},
        )
    return Logged(event=show_own(*find_event(call.user, event_id)))


def wordings_of(note: Event) -> list[Wording]:
    edits = note.effects.filter(action=EDIT).order_by("-seq")
    return [Wording(text=each.result["text"], written=each.at) for each in [*edits, note]]


@operation("GET notes/{event_id}/versions/", page="event", tag="log")
def list_wordings(call: Call, event_id: str) -> Listing[Wording]:
    """Every text that a note has had, newest first."""
    note, _viewer = find_event(call.user, event_id)
    _require_a_post(note)
    return Listing(results=wordings_of(note))
