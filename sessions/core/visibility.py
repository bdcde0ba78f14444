"""What a viewer may see of an event, a character or a campaign. Every way out goes through here."""

from typing import Any

from rules.results import Sight
from rules.systems import ACTIONS, SYSTEMS
from sessions.core.actions import EDIT, NOTE, REVEAL, UNDO
from sessions.core.changes import is_stub, of_a_character
from sessions.core.contests import reply_to
from sessions.core.feature import features, merged
from sessions.core.models import Campaign, Event, Seat
from sessions.core.posts import PEOPLE, enclosures_of
from sessions.core.reversibility import reveal_refusal
from sessions.core.revisions import rebuild, rebuilt_runs, with_undone
from sessions.core.roles import Viewer
from sessions.core.shown import (
    Named,
    Planned,
    ShownCampaign,
    ShownChange,
    ShownCharacter,
    ShownEvent,
    ShownPost,
    ShownSeat,
)
from sessions.core.standing import may_undo
from sessions.core.table_actions import cast_tells_of_sheets


def sees_outcome(event: Event, viewer: Viewer) -> bool:
    return _cast_seen(event, viewer) is not None and not _blind_to(event, viewer)


def _blind_to(event: Event, viewer: Viewer) -> bool:
    blind = event.kind == Event.Kind.ROLL and event.visibility == "blind" and event.concealed
    return blind and not viewer.runs(event.session_id)


def _about(event: Event) -> Event | None:
    return event.cause if event.action in (UNDO, REVEAL, EDIT) else None


def _is_for_spectators(event: Event) -> bool:
    event = _about(event) or event
    if event.kind in (Event.Kind.ROLL, Event.Kind.NOTE):
        return event.scope == Event.Scope.TABLE
    return any(event.action.partition(".")[0] in feature.spectated for feature in features())


def _cast_seen(event: Event, viewer: Viewer) -> list[dict[str, Any]] | None:
    """The event's characters that the viewer may know of, or None if the event is hidden."""
    session_id = event.session_id
    if not viewer.knows(event.secret_id, session_id):
        return None
    if viewer.spectator and not _is_for_spectators(event):
        return None
    cast = [character for character in event.cast if viewer.knows(character["secret"], session_id)]
    if cast_tells_of_sheets(event):
        readable = readable_in(event, viewer)
        cast = [character for character in cast if character["id"] in readable]
    if viewer.runs(session_id):
        return cast
    if event.scope == Event.Scope.GM:
        return None
    if not event.concealed:
        return cast
    # A whisper goes by whom it names, and not by whose character speaks.
    if (note := _about(event) or event).action == NOTE:
        hears = viewer.user_id in (note.actor_id, *note.result.get("to", ()))
        return cast if hears or not note.concealed else None
    own = [character for character in cast if character["owner"] == viewer.user_id]
    if not own and viewer.user_id not in (event.actor_id, event.member_id):
        return None
    # Both sides of a contest know each other; those asked for a secret roll do not.
    return cast if event.kind == Event.Kind.ROLL else own


def readable_in(event: Event, viewer: Viewer) -> set[str]:
    """The event's characters whose sheets the viewer may read."""
    return {
        character["id"]
        for character in event.cast
        if viewer.knows(character["secret"], event.session_id)
        and viewer.reads_past_of(character["id"], character["owner"], event.session_id)
    }


def _result_seen(event: Event, viewer: Viewer, readable: set[str]) -> dict[str, Any]:
    closed = frozenset(character["id"] for character in event.cast) - readable
    difficulty = not event.hidden_difficulty or event.revealed or viewer.runs(event.session_id)
    result: dict[str, Any] = event.result
    if difficulty and not closed:
        return result
    if seen := merged("seen").get(event.action):
        known = {character["id"] for character in _cast_seen(event, viewer) or ()}
        ids = (character["id"] for character in event.cast)
        return dict(seen(result, [each in readable if each in known else None for each in ids]))
    if typed := event.read_result():
        sheet = not event.cast or event.cast[0]["id"] in readable
        return typed.seen(Sight(sheet, closed, difficulty)).model_dump(mode="json")
    if not difficulty:
        hidden = SYSTEMS[result["system"]].difficulty
        return result | {"input": {k: v for k, v in result["input"].items() if k not in hidden}}
    return result


def _action_seen(event: Event, viewer: Viewer) -> str:
    """That a blind roll was tried again would tell that it failed, so it passes for a plain one."""
    action = ACTIONS.get(event.action)
    if action and action.follows and event.cause and _blind_to(event.cause, viewer):
        system = SYSTEMS[event.action.partition(".")[0]]
        return system.key_of(system.check)
    return event.action


def _post_seen(note: Event, viewer: Viewer) -> ShownPost:
    enclosed = enclosures_of(note)
    edit, names = enclosed.last_edit, enclosed.names
    rolls = (show_event(roll, viewer, nested=True) for roll in enclosed.rolls)
    people = {
        field: [Named(id=pk, name=names[pk]) for pk in note.result.get(field, ()) if pk in names]
        for field in PEOPLE
    }
    return ShownPost(
        text=(edit or note).result["text"],
        edited=edit.at if edit else None,
        rolls=[roll.model_copy(update={"changes": []}) for roll in rolls if roll],
        may_edit=note.actor_id == viewer.user_id and not note.undone,
        **people,
    )


def show_event(event: Event, viewer: Viewer, *, nested: bool = False) -> ShownEvent | None:
    """Long changes, which no page draws, are left out unless the event has been rebuilt."""
    cast = _cast_seen(event, viewer)
    if cast is None:
        return None
    readable = readable_in(event, viewer)
    if event.scope == Event.Scope.SHEET and len(readable) < len(event.cast):
        return None
    outcome = not _blind_to(event, viewer)
    about = None if nested else _about(event)
    result = _result_seen(event, viewer, readable) if outcome else None
    post = _post_seen(event, viewer) if event.action == NOTE and outcome else None
    if post and result and "rolls" in result:
        result = result | {"rolls": [roll.seq for roll in post.rolls]}
    return ShownEvent(
        id=event.id,
        seq=event.seq,
        at=event.at,
        actor=event.actor_id,
        actor_name=event.actor.name if event.actor else "",
        by_gm=event.by_gm,
        member=Named(id=event.member.id, name=event.member.name) if event.member else None,
        characters=[character["id"] for character in cast],
        character_names=[character["name"] for character in cast],
        session=event.session_id,
        kind=event.kind,
        visibility=event.visibility,
        revealed=event.revealed,
        hidden=event.secret_id is not None,
        hidden_difficulty=event.hidden_difficulty and not event.revealed,
        action=event.action if outcome else _action_seen(event, viewer),
        label=event.label,
        dice=event.dice if outcome else None,
        hand_rolled=event.hand_rolled,
        result=result,
        changes=[
            ShownChange(character=change["of"], **change)
            for change in event.changes
            if of_a_character(change) and change["of"] in readable and not is_stub(change)
        ],
        undone=event.undone,
        about=show_event(about, viewer, nested=True) if about else None,
        may_undo=may_undo(event, viewer),
        may_reveal=reveal_refusal(event, viewer) is None,
        reply=reply_to(event, viewer) if outcome else None,
        post=post,
    )


def show_own(event: Event, viewer: Viewer) -> ShownEvent:
    """An event that the viewer is known to see, such as one that they have just made."""
    rebuild(with_undone(event))
    shown = show_event(event, viewer)
    assert shown is not None
    return shown


def each_once(shown: list[ShownEvent]) -> list[ShownEvent]:
    """Without a roll that one of these posts carries, or the reveal of what is here itself."""
    carried = {roll.id for event in shown if event.post for roll in event.post.rolls}
    ids = {event.id for event in shown} | carried
    return [e for e in shown if e.id not in carried and not (e.about and e.about.id in ids)]


def with_long_changes(shown: list[ShownEvent], viewer: Viewer) -> list[ShownEvent]:
    """A page of the log for the API. It is cut short if its changes come to megabytes."""
    changing = Event.objects.filter(id__in=[event.id for event in shown]).exclude(changes=[])
    events = list(changing.select_related("actor", "member", "cause__actor").order_by("seq"))
    run = next(rebuilt_runs(events), [])
    if len(run) < len(events):
        shown = [event for event in shown if event.seq < events[len(run)].seq]
    whole = {event.id: show_own(event, viewer) for event in run}
    return [whole.get(event.id, event) for event in shown]


def show_seat(seat: Seat, viewer: Viewer) -> ShownSeat:
    character = seat.character
    return ShownSeat(
        id=character.id,
        name=character.name,
        system=character.system,
        owner=character.owner_id,
        owner_name=character.owner.name,
        campaign=seat.campaign_id,
        session=seat.session_id,
        approved=seat.approved,
        sent_back=seat.sent_back if seat.sent_back and viewer.can_edit(seat) else None,
        archived=character.archived,
        open=seat.open,
        described=seat.described,
        npc=seat.npc,
        group=seat.group if seat.group and viewer.controls(seat) else None,
        hidden=seat.secret_id is not None,
        shared=viewer.is_shared(seat.secret_id),
        portrait=character.portrait or None,
    )


def show_character(seat: Seat, viewer: Viewer) -> ShownCharacter:
    character, reads = seat.character, viewer.reads(seat)
    return ShownCharacter(
        **dict(show_seat(seat, viewer)),
        counters=character.read_counters() if reads else None,
        saved_rolls=character.read_saved_rolls() if reads else None,
        description=character.description if reads or seat.described else None,
        notes=character.notes if reads else None,
        sheet=character.read_sheet().model_dump(mode="json") if reads else None,
    )


def show_campaign(campaign: Campaign, gm: bool) -> ShownCampaign:
    invite = campaign.invites.order_by("created").last() if gm else None
    return ShownCampaign(
        id=campaign.id,
        name=campaign.name,
        system=campaign.system,
        role="gm" if gm else "player",
        house_rules=campaign.read_house_rules().model_dump(mode="json"),
        lore=campaign.read_lore().model_dump(mode="json"),
        hand_rolls=campaign.hand_rolls,
        approvals=campaign.approvals,
        proofs=campaign.proofs,
        language=campaign.language,
        next_session=Planned(at=campaign.planned, title=campaign.planned_title)
        if campaign.planned
        else None,
        invite_code=invite.code if invite else None,
    )
