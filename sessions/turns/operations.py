"""Taking turns: starting an order, passing the turn, and changing who is in it."""

from collections.abc import Sequence
from itertools import chain
from typing import Annotated, Any, Literal

from django.db.models import Q
from pydantic import Field

from endpoints.operations import Call, operation
from endpoints.sql import run
from rules.dice import Dice, FairDice
from rules.refusals import BadInput, NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Id, Ids, Line, Value, added, replaced
from sessions.core.access import (
    SEATS,
    chosen_seats,
    find_campaign,
    only_session,
    open_session_for,
    session_of,
    usual_session,
)
from sessions.core.changes import change
from sessions.core.inputs import InSession
from sessions.core.journal import lock_campaign, record
from sessions.core.models import Campaign, Seat
from sessions.core.roles import Viewer
from sessions.engine.dashboard import watched
from sessions.turns.initiative import Throws
from sessions.turns.models import TurnOrder
from sessions.turns.order import ShownTurns, Turn, Turns

Number = Annotated[int, Field(ge=-9999, le=9999)]


class MayThrow(InSession):
    initiative: bool = Field(default=False, description="Throw for places, as the system says.")


class Fight(MayThrow):
    characters: Ids | None = Field(default=None, description="All on the dashboard, if left out.")


class NewTurn(MayThrow):
    character: Id | None = None
    name: Line = Field(default="", description="For someone with no sheet.")
    number: Number | None = None


class TurnEdit(Value):
    number: Number | None = Field(default=None, description="Sorts the order. Null clears it.")
    move: Literal["earlier", "later"] | None = None


def turns_of(campaign: Campaign, session_id: str | None, *, page: bool = False) -> Turns:
    orders = campaign.turn_orders.filter(Q(session_id=session_id) | Q(session=None))
    found = {order.session_id: order for order in orders}
    if page and session_id not in found and None in found:
        _carry_into(found[None], session_id)
    order = next((each for each in found.values() if each.session_id == session_id), None)
    return among_seats(order or TurnOrder(campaign=campaign, session_id=session_id))


def _carry_into(order: TurnOrder, session_id: str | None) -> None:
    """A fight that began outside any session goes on in the campaign's only one."""
    only = only_session(order.campaign) if order.entries else None
    if only and only.id == session_id:
        order.session = only


def among_seats(order: TurnOrder) -> Turns:
    if not (ids := {entry["character"] for entry in order.entries if entry["character"]}):
        return Turns(order, [])
    ids -= _excused(order)
    seats = Seat.objects.filter(campaign_id=order.campaign_id, pk__in=ids)
    return Turns(order, list(seats.select_related("character")))


def _excused(order: TurnOrder) -> set[str]:
    """The ids of the characters who have been taken out of the order's session."""
    if order.session_id is None:
        return set()
    gone = 'SELECT character_id FROM play_attendance WHERE session_id = %s AND "left"'
    return {character for (character,) in run(gone, order.session_id)}


def _lock_turns(call: Call, campaign_id: str, asked: InSession) -> tuple[Turns, Viewer]:
    campaign, viewer = lock_campaign(call.user, campaign_id)
    session_id = open_session_for(campaign, viewer, asked.session)
    viewer.require_gm(session_id)
    return turns_of(campaign, session_id, page=call.actor.from_page), viewer


def _lock_entry(
    call: Call, campaign_id: str, entry_id: str, *, or_owner: bool = False
) -> tuple[Turns, Turn, Viewer]:
    campaign, viewer = lock_campaign(call.user, campaign_id)
    only = only_session(campaign) if call.actor.from_page else None
    carries = only and (or_owner or viewer.runs(only.id))
    on_screen = [turns_of(campaign, only.id, page=True)] if only and carries else []
    stored = map(among_seats, campaign.turn_orders.filter(session__ended=None))
    for turns in chain(on_screen, stored):
        for entry in turns.seen_by(viewer):
            if entry.id == entry_id:
                seat = turns.seat_of(entry)
                if not (or_owner and seat and viewer.owns(seat)):
                    viewer.require_gm(turns.order.session_id)
                return turns, entry, viewer
    raise NotFound


def _require_under_way(turns: Turns) -> None:
    if not turns.entries:
        raise Refusal("no_turns", _("Nobody is taking turns. Start a turn order first."))


def _entrants(order: TurnOrder, viewer: Viewer, ids: list[str], field: str) -> list[Seat]:
    """Only those that the viewer is a GM of: an order by the rules tells of their sheets."""
    seats = chosen_seats(order.campaign_id, viewer, ids, field)
    excused = _excused(order)
    for seat in seats:
        viewer.require_gm(seat.session_id)
        if seat.pk in excused:
            message = _("%(name)s has left this session. Bring them back into it first.")
            raise Refusal("left_session", message, field=field, name=seat.character.name)
    return seats


def _ranked(campaign: Campaign, seats: list[Seat], dice: Dice) -> list[str]:
    sheets = {seat.pk: seat.character.read_sheet() for seat in seats}
    return campaign.rules.initiative(sheets, dice) if campaign.rules.initiative else list(sheets)


def _log(
    call: Call, turns: Turns, viewer: Viewer, what: str, seats: Sequence[Seat] = (), **fields: Any
) -> ShownTurns:
    order = turns.order
    changes = [change("turns", order.id, "order", turns.before, turns.save())]
    fields = {"session_id": order.session_id, "result": {"round": order.round}} | fields
    fields |= {"by_gm": viewer.runs(order.session_id), "changes": changes}
    record(order.campaign_id, f"turns.{what}", call.user, seats, **fields)
    return turns.show(viewer)


def _log_about(
    call: Call, turns: Turns, viewer: Viewer, what: str, entry: Turn, throws: Throws | None = None
) -> ShownTurns:
    result = {"round": turns.order.round, "name": entry.name}
    if seat := turns.seat_of(entry):
        throws = throws or Throws()
        told = {"result": result | throws.told([seat]), "dice": throws.open_dice([seat])}
        return _log(call, turns, viewer, what, [seat], secret_id=seat.secret_id, **told)
    return _log(call, turns, viewer, what, result=result)


@operation("GET campaigns/{campaign_id}/turns/", page="dashboard", tag="turns")
def get_turns(call: Call, asked: InSession, campaign_id: str) -> ShownTurns:
    """The turn order, without characters that are hidden from you."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    session = usual_session(campaign, viewer, asked.session)
    return turns_of(campaign, session.id if session else None).show(viewer)


@operation("POST campaigns/{campaign_id}/turns/", status=201, tag="turns", logged=True)
def start_turns(call: Call, asked: Fight, campaign_id: str) -> ShownTurns:
    """Start at round 1: by initiative, by the system's rule, or in the order given. GM only."""
    turns, viewer = _lock_turns(call, campaign_id, asked)
    campaign = turns.order.campaign
    if asked.characters is None:
        everyone = list(SEATS.filter(campaign=campaign).order_by("character__created"))
        seats = watched(everyone, viewer, session_of(campaign, turns.order.session_id))
    else:
        seats = _entrants(turns.order, viewer, asked.characters, "characters")
    if not seats:
        raise BadInput("invalid", _("Choose at least one character."), field="characters")
    dice, throws = FairDice(), Throws()
    turns.seats = {seat.pk: seat for seat in seats}
    turns.entries = [Turn(character=character) for character in _ranked(campaign, seats, dice)]
    if asked.initiative:
        turns.entries = [throws.throw(e, turns.seats[str(e.character)]) for e in turns.entries]
        turns.sort()
    turns.restart(turns.entries)
    # Dice thrown for a tie with a hidden character would give it away.
    told = [] if any(seat.secret_id for seat in seats) else dice.thrown
    in_order = [seat for seat in map(turns.seat_of, turns.entries) if seat]
    thrown = [*(die.model_dump() for die in told), *throws.open_dice(in_order)]
    result = {"round": turns.order.round} | throws.told(in_order)
    return _log(call, turns, viewer, "started", in_order, dice=thrown, result=result)


@operation("POST campaigns/{campaign_id}/turns/next/", tag="turns", logged=True)
def next_turn(call: Call, asked: InSession, campaign_id: str) -> ShownTurns:
    """Pass the turn to the first who has had none this round, or begin a new one. GM only.

    Whoever is out of the fight is passed over.
    """
    turns, viewer = _lock_turns(call, campaign_id, asked)
    _require_under_way(turns)
    turns.advance()
    assert turns.current is not None
    return _log_about(call, turns, viewer, "passed", turns.current)


@operation("POST campaigns/{campaign_id}/turns/entries/{entry_id}/end/", tag="turns", logged=True)
def end_own_turn(call: Call, campaign_id: str, entry_id: str) -> ShownTurns:
    """Pass the turn on, if it is this entry's. For its character's owner, and the GM."""
    turns, entry, viewer = _lock_entry(call, campaign_id, entry_id, or_owner=True)
    if entry != turns.current:
        raise Refusal("not_your_turn", _("It is someone else's turn now."))
    turns.advance()
    assert turns.current is not None
    return _log_about(call, turns, viewer, "passed", turns.current)


@operation("POST campaigns/{campaign_id}/turns/end/", tag="turns", logged=True)
def end_turns(call: Call, asked: InSession, campaign_id: str) -> ShownTurns:
    """Stop taking turns. GM only."""
    turns, viewer = _lock_turns(call, campaign_id, asked)
    _require_under_way(turns)
    turns.restart([])
    return _log(call, turns, viewer, "ended")


@operation("POST campaigns/{campaign_id}/turns/entries/", status=201, tag="turns", logged=True)
def add_turn(call: Call, asked: NewTurn, campaign_id: str) -> ShownTurns:
    """Add a character or a bare name: by a number, by the system's rule, or last. GM only."""
    turns, viewer = _lock_turns(call, campaign_id, asked)
    if bool(asked.character) == bool(asked.name):
        raise BadInput("invalid", _("Choose a character or type a name."), field="name")
    if asked.initiative and (asked.name or asked.number is not None):
        message = _("Initiative is thrown for a character that is given no number.")
        raise BadInput("invalid", message, field="initiative")
    entry, throws = Turn(**asked.given("session", "initiative")), Throws()
    turns.entries = added(turns.entries, entry)
    if asked.character:
        if any(other.character == asked.character for other in turns.entries[:-1]):
            raise Refusal("already_in_turn", _("The character is already in the turn order."))
        campaign = turns.order.campaign
        [seat] = _entrants(turns.order, viewer, [asked.character], "character")
        turns.seats[seat.pk] = seat
        if asked.initiative:
            turns.entries[-1] = entry = throws.throw(entry, seat)
        elif campaign.rules.initiative:
            ranked = _ranked(campaign, list(turns.seats.values()), FairDice())
            slower = ranked[ranked.index(asked.character) :]
            place = next(n for n, other in enumerate(turns.entries) if other.character in slower)
            turns.entries.insert(place, turns.entries.pop())
    if entry.number is not None:
        turns.sort()
    turns.admit(entry)
    return _log_about(call, turns, viewer, "joined", entry, throws)


@operation("PATCH campaigns/{campaign_id}/turns/entries/{entry_id}/", tag="turns", logged=True)
def edit_turn(call: Call, asked: TurnEdit, campaign_id: str, entry_id: str) -> ShownTurns:
    """Move an entry one place by hand, or else give it a number. GM only."""
    turns, entry, viewer = _lock_entry(call, campaign_id, entry_id)
    if asked.move:
        seen = turns.seen_by(viewer)
        place = seen.index(entry) + (1 if asked.move == "later" else -1)
        if not 0 <= place < len(seen):
            raise Refusal("at_the_end", _("It is already at the end of the order."))
        place = turns.entries.index(seen[place])
        turns.entries.remove(entry)
        turns.entries.insert(place, entry)
    else:
        turns.entries = replaced(turns.entries, entry.but(number=asked.number))
        turns.sort()
    return _log_about(call, turns, viewer, "moved", entry)


@operation("DELETE campaigns/{campaign_id}/turns/entries/{entry_id}/", tag="turns", logged=True)
def remove_turn(call: Call, campaign_id: str, entry_id: str) -> ShownTurns:
    """Take an entry out of the order. GM only."""
    turns, entry, viewer = _lock_entry(call, campaign_id, entry_id)
    turns.remove(entry)
    return _log_about(call, turns, viewer, "left", entry)
