"""Whom a linked user plays, and that character's tracks."""

from collections.abc import Iterator

from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext

from rules.naming import Named
from rules.refusals import NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.typed import Typed
from sessions.bot.talk import MAX_BUTTONS, Offer, Order, Talk, make_keys
from sessions.core.access import SEATS
from sessions.core.event_text import lines_of
from sessions.core.models import Campaign, Seat
from sessions.core.roles import Viewer
from sessions.core.templatetags.systems import if_any
from sessions.core.visibility import sees_outcome
from sessions.engine.availability import SheetAvailability
from sessions.engine.pending_rolls import pending_rolls


def _playable(talk: Talk, **which: object) -> list[Seat]:
    assert talk.viewer is not None
    seats = SEATS.filter(campaign=talk.campaign, character__archived=False, **which)
    return list(filter(talk.viewer.can_edit, seats.order_by("npc", "character__created")))


def find_character(talk: Talk, order: Order) -> bool:
    """Set `talk.seat`. If that would take a guess, ask which, and say that it is not settled."""
    if talk.link is None or talk.viewer is None:
        return True
    chosen = talk.link.playing.get(talk.campaign.id) if order.character is None else order.character
    if chosen and (found := _playable(talk, pk=chosen)):
        talk.seat = found[0]
    elif order.character:
        raise NotFound
    elif chosen != "":
        own = _playable(talk, character__owner=talk.link.user_id, npc=False)
        here = [seat for seat in own if seat.session_id] or own
        if len(here) > 1:
            offers = [(s.character.name, order.but(character=s.pk, chooses=True)) for s in own]
            _ask_who(talk, own, offers)
            return False
        talk.seat = next(iter(here), None)
    if order.chooses:
        _remember(talk)
    return True


def _ask_who(talk: Talk, seats: list[Seat], offers: list[Offer]) -> None:
    names = ", ".join(label for label, _order in offers[:MAX_BUTTONS])
    public = all(map(talk.roster.onlooker().sees, seats))
    text = gettext("Whom do you play: %(names)s?") % {"names": names}
    (talk.reply if public else talk.confide)(text, talk.keys(offers))


def _remember(talk: Talk) -> None:
    assert talk.link is not None
    talk.link.playing[talk.campaign.id] = talk.seat.pk if talk.seat else ""
    talk.link.campaign = talk.campaign.id
    talk.link.save(update_fields=["playing", "campaign"])


def choose(talk: Talk, order: Order) -> None:
    """`/char NAME`. With no name it offers the user's own, and a GM can name any."""
    assert talk.link is not None
    typed = Typed(order.text, get_language())
    if order.character is not None:
        find_character(talk, order)
    elif typed.rest:
        talk.seat = _named(talk, typed)
    else:
        return _offer_characters(talk)
    _remember(talk)
    name = talk.seat.character.name if talk.seat else talk.link.user.name
    text = gettext("Rolling as %(name)s.") % {"name": name}
    return (talk.confide if talk.seat and talk.seat.secret_id else talk.reply)(text)


def _named(talk: Talk, typed: Typed) -> Seat:
    seats = _playable(talk)
    # Until one is found, a refusal could name a hidden one.
    talk.seat = next((seat for seat in seats if seat.secret_id), None)
    try:
        seat = typed.name([Named([seat.character.name], seat, seat.pk) for seat in seats])
    except Refusal as refusal:
        if "choices" in refusal.extra:
            raise
        seat = None
    if seat is None or typed.rest:
        raise Refusal("unknown_character", _("You have no character of that name here."))
    return seat


def _offer_characters(talk: Talk) -> None:
    assert talk.link is not None
    own = _playable(talk, character__owner=talk.link.user_id)
    offers: list[Offer] = [(s.character.name, Order(text="/char", character=s.pk)) for s in own]
    if talk.require_link().gm or not own:
        offers.insert(0, (talk.link.user.name, Order(text="/char", character="")))
    _ask_who(talk, own, offers)
    if talk.heard.private:
        _offer_other_campaigns(talk)


def _offer_other_campaigns(talk: Talk) -> None:
    assert talk.link is not None
    ids = {destination.campaign_id for destination in talk.destinations} - {talk.campaign.id}
    for campaign in Campaign.objects.filter(id__in=ids, members__user=talk.link.user_id):
        keys = make_keys(talk.link, campaign.id, [(campaign.name, Order(text="/char"))])
        talk.say(gettext("Or in another campaign:"), keys)


def show_tracks(talk: Talk, order: Order) -> None:
    seat, viewer = talk.on_sheet()
    offers, system = SheetAvailability(seat, viewer), talk.campaign.rules
    # An open sheet does not open a secret request, or how a secret roll went.
    reader = talk.roster.onlooker() if talk.sheet_is_open and not talk.heard.private else viewer
    context = {
        "character": seat.character,
        "tracks": offers.tracks,
        "sheet": offers.sheet,
        "own": if_any("chat.html", system.key),
        "counters": seat.character.read_counters(),
        "waiting": pending_rolls(seat, reader),
    }
    text = "\n".join(lines_of(render_to_string("bot/tracks.html", context)))
    keys = talk.keys(_possible_now(offers, reader), one_of=False)
    talk.tell_of_sheet(text, keys)


def _possible_now(offers: SheetAvailability, reader: Viewer) -> Iterator[Offer]:
    order, last = Order(text="/answer", character=offers.seat.pk), offers.seat.last_roll
    if pending_rolls(offers.seat, reader):
        yield gettext("Make the roll that is asked for"), order
    for command in offers.system.books.commands:
        known = not command.action.follows or (last and sees_outcome(last, reader))
        if known and not offers[command.action.name].reason:
            about = offers.seat.last_roll_id if command.action.follows else ""
            yield gettext(command.title), order.but(text=f"/{command.names[0]}", about=about)
