"""Placing a character's live regions in a template."""

from django import template
from django.utils.safestring import SafeString

from characters import importing
from sessions.core.models import Seat
from sessions.live.updates import live_region
from sessions.party.live import (
    AFTER_ROLL,
    BUDGET,
    CARD,
    LAST_ROLL,
    draw_after_roll,
    draw_budget,
    draw_card,
    draw_last_roll,
)

register = template.Library()


@register.simple_tag(takes_context=True)
def card(context: template.Context, seat: Seat, classes: str) -> SafeString:
    fellows = context["groups"].get(seat.group, [])
    group = f"{len(fellows)} {sum(bool(each.secret_id) for each in fellows)}"
    html = draw_card(seat, context["viewer"], classes, group)
    return live_region(CARD, seat.pk, classes, group, html=html)


@register.simple_tag(takes_context=True)
def budget(context: template.Context, character_id: str) -> SafeString:
    [seat] = (seat for seat in context["screen"].seats if seat.pk == character_id)
    return live_region(BUDGET, seat.pk, html=draw_budget(seat, context["viewer"]))


@register.simple_tag(takes_context=True)
def after_roll(context: template.Context, partial: str) -> SafeString:
    """A partial of the system's after_roll.html. `card` gets `roll`, and any other `offers`."""
    character, offers = context["character"], context["offers"]
    given = {"offers": offers}
    if partial == CARD:
        given = {"roll": offers.reply or context["roll"], "character_id": character.id}
    html = draw_after_roll(character.system, partial, given)
    return live_region(AFTER_ROLL, character.id, character.system, partial, html=html)


@register.simple_tag(takes_context=True)
def mark_last_roll(context: template.Context) -> SafeString:
    offers = context["offers"]
    return live_region(LAST_ROLL, offers.seat.pk, html=draw_last_roll(offers.last_roll_basis))


@register.simple_tag
def other_formats() -> str:
    return ", ".join(importing.other_formats())
