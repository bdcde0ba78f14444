"""The commands that roll and keep the books. Each runs an operation as the linked user."""

from typing import Any

from django.db import transaction
from django.utils.translation import get_language, gettext

from endpoints.execute import execute
from endpoints.operations import Actor, Operation
from rules.books import BookCommand, Way
from rules.dice import FairDice
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.typed import Typed
from rules.upgrades import Fields
from sessions.bot.talk import Offer, Order, Talk, direct_message
from sessions.bot.telling import tell, tell_unlogged
from sessions.core.event_text import what_happened
from sessions.core.models import Event, Seat
from sessions.core.roles import Viewer
from sessions.core.rule_links import citing_rules
from sessions.engine.pending_rolls import Summons, pending_rolls
from sessions.engine.play import authorise, table_for, table_of
from sessions.log.events import undo_event
from sessions.rolls import free_rolls
from sessions.rolls.actions import TAKING
from sessions.rolls.by_name import SheetRoll, parse_typed, read_roll
from sessions.rolls.requests import decline_request


class Warned(Exception):
    """What was done must wait for the player's word, and so is taken back."""


def _run(talk: Talk, order: Order, operation: Operation, given: Fields, **ids: str) -> None:
    assert talk.link is not None
    warnings = {} if order.confirmed else talk.campaign.rules.books.warnings
    try:
        # Only the rule knows what a command costs. Dice that are taken back here are never seen.
        with transaction.atomic():
            own = execute(Actor(talk.link.user), operation, given, ids=ids).event
            event = Event.objects.get(id=own.id)
            event.actor, event.just_made = talk.link.user, True
            result = event.read_result() if warnings else None
            for point in result.turning_points() if result else ():
                if point in warnings:
                    raise Warned(warnings[point])
    except Warned as warning:
        sure = order.but(confirmed=True, character=ids["character_id"], chooses=False)
        offers = [(gettext("Go ahead"), sure), (gettext("Cancel"), Order(text="/cancel"))]
        talk.tell_of_sheet(gettext(str(warning)), talk.keys(offers))
    else:
        tell(talk, event, own)


def _secrecy(order: Order, given: Fields) -> Fields:
    """A saved roll's own stands, unless the command asks for more."""
    asked = order.visibility != "table" and given.get("visibility") != "blind"
    return given | {"visibility": order.visibility} if asked else given


def roll(talk: Talk, order: Order) -> None:
    """As the character, as the user if they have none, or unlogged for a visitor."""
    typed = Typed(order.text)
    plain = typed.command not in talk.campaign.rules.books.on_sheet
    if talk.seat is None and plain and not typed.begins_with_a_name:
        return _roll_with_no_sheet(talk, order)
    try:
        return _roll_on_sheet(talk, order)
    except BadInput:
        # A slip in the dice's notation tells nothing of the sheet, so the group may hear of it.
        if plain and typed.begins_with_dice:
            talk.seat = None
        raise


def _roll_on_sheet(talk: Talk, order: Order) -> None:
    seat, viewer = talk.on_sheet()
    with citing_rules(talk.campaign.system, talk.campaign.id):
        read = read_roll(order.text, seat, table_for(seat, viewer), on_sheet=True)
    if isinstance(read, SheetRoll):
        given = _secrecy(order, read.input)
        _run(talk, order, TAKING[read.key], given, character_id=seat.pk)
        return _remind(talk, seat, viewer)
    given = _secrecy(order, {"expression": read})
    return _run(talk, order, free_rolls.roll_as_character, given, character_id=seat.pk)


def _roll_with_no_sheet(talk: Talk, order: Order) -> None:
    campaign, given = talk.campaign, _secrecy(order, {"expression": order.text})
    if talk.viewer:
        return _run(talk, order, free_rolls.roll_at_table, given, campaign_id=campaign.id)
    asked, table = free_rolls.FreeRoll(**given), table_of(campaign.rules, campaign, gm=False)
    action, fields = free_rolls.throw(asked, campaign.rules, campaign, table)
    return tell_unlogged(talk, action, fields | {"visibility": "table"})


def keep_books(talk: Talk, order: Order, command: BookCommand) -> None:
    seat, viewer = talk.on_sheet()
    action, system = command.action, talk.campaign.rules
    if action.follows and order.about not in ("", seat.last_roll_id):
        raise Refusal("moved_on", _("There has been another roll since."))
    sheet, table = seat.character.read_sheet(), table_for(seat, viewer)
    with citing_rules(system.key, talk.campaign.id):
        authorise(action.right, seat, viewer)
        action.require(sheet, table)
        typed = Typed(order.text, get_language())
        rest = typed.rest
        way, fields = command.read(typed, sheet, table)
        if way is None and command.asks:
            ways = _possible(command, fields, sheet, table)
            if len(command.ways(sheet, table)) > 1:
                return _ask_which(talk, order.but(character=seat.pk), command, ways, rest)
            way = ways[0]
    given = command.input_for(way, fields)
    given = _secrecy(order, given) if action.throws else given
    return _run(talk, order, TAKING[system.key_of(action)], given, character_id=seat.pk)


def _possible(command: BookCommand, fields: Fields, sheet: Any, table: Any) -> list[Way]:
    """The ways that the rules allow now. With none, the first one's refusal is the answer."""
    ways, refusals = [], []
    for way in command.ways(sheet, table):
        try:
            asked = parse_typed(command.action, command.input_for(way, fields))
            command.action(sheet, asked, table, FairDice())
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            ways.append(way)
    if not ways:
        raise refusals[0] if refusals else Refusal("no_way", _("The sheet has nothing for that."))
    return ways


def _ask_which(talk: Talk, order: Order, command: BookCommand, ways: list[Way], rest: str) -> None:
    language = get_language()
    offers: list[Offer] = [
        (way.to(language), order.but(text=f"/{command.names[0]} {way.key or way.names[0]} {rest}"))
        for way in ways
    ]
    names = ", ".join(label for label, _order in offers)
    talk.tell_of_sheet(f"{gettext(command.title)}: {names}?", talk.keys(offers))


def answer(talk: Talk, order: Order) -> None:
    """Make the roll that is waited for. What the GM has left open is named as in any roll."""
    seat, viewer = talk.on_sheet()
    waiting = [each for each in pending_rolls(seat, viewer) if order.about in ("", each.id)]
    if not waiting:
        raise Refusal("not_asked", _("Nobody is waiting for this roll any more."))
    given: Fields = {}
    if text := Typed(order.text).rest:
        read = read_roll(text, seat, table_for(seat, viewer), on_sheet=True, answering=True)
        if not isinstance(read, SheetRoll):
            raise _name_it()
        given = read.input
    fitting = [each for each in waiting if _fits(given, each)]
    if len(fitting) != 1:
        return _ask_which_request(talk, order.but(character=seat.pk), fitting, waiting)
    [asked] = fitting
    given = _secrecy(order, given) | {"request": asked.id}
    try:
        _run(talk, order.but(about=asked.id), TAKING[asked.action], given, character_id=seat.pk)
    except BadInput:
        if text:
            raise
        raise _name_it() from None


def _fits(given: Fields, asked: Summons) -> bool:
    """Whether nothing that was typed would give way to what the GM has filled in."""
    both = ((fixed, given[name]) for name, fixed in asked.input.items() if fixed and name in given)
    return all(set(a) == set(b) if isinstance(a, list) else a == b for a, b in both)


def _ask_which_request(
    talk: Talk, order: Order, fitting: list[Summons], every: list[Summons]
) -> None:
    order = order if fitting else order.but(text="/answer")
    offers = [(what_happened(each.event), order.but(about=each.id)) for each in fitting or every]
    question = gettext("Which roll?") if fitting else gettext("That is not what is asked of you:")
    # Always in private, or the way of answering would tell the group that one of them is secret.
    talk.confide("\n".join([question, *(label for label, _order in offers)]), talk.keys(offers))


def _remind(talk: Talk, seat: Seat, viewer: Viewer) -> None:
    """A roll that was meant as an answer is not taken for one."""
    if talk.link and pending_rolls(seat, viewer):
        text = gettext("That was a roll of your own. The one that is asked of you is /answer.")
        talk.messages.append(direct_message(talk.token, talk.link, text))


def _name_it() -> BadInput:
    return BadInput("invalid", _("Write what you roll after /answer, as you would after /r."))


def decline(talk: Talk, order: Order) -> None:
    seat, _viewer = talk.on_sheet()
    assert talk.link is not None
    ids = {"character_id": seat.pk, "request_id": order.about}
    execute(Actor(talk.link.user), decline_request, {}, ids=ids)
    talk.reply(gettext("You have declined."))


def undo(talk: Talk, order: Order) -> None:
    _run(talk, order.but(confirmed=True), undo_event, {}, event_id=order.about)
