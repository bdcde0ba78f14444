"""The live regions about one character: its card, and whatever shows its last roll."""

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from sessions.core.models import Event, Seat
from sessions.core.roles import Viewer
from sessions.core.templatetags.systems import has_template
from sessions.core.visibility import show_seat
from sessions.engine.availability import SheetAvailability, roll_basis
from sessions.engine.dashboard import last_roll
from sessions.live.screens import Context
from sessions.live.templatetags.fragments import cached_fragment
from sessions.live.updates import Overtaken, Update

CARD, AFTER_ROLL, LAST_ROLL = "card", "after_roll", "last_roll"
BUDGET = "budget"


def is_a_row(seat: Seat) -> bool:
    """A non-player character is drawn small, if its system says how."""
    return seat.npc and has_template(seat.character.system, "row.html")


def draw_card(seat: Seat, viewer: Viewer, classes: str, group: str) -> str:
    """`group` is how many of its group are on the dashboard, and how many of those are hidden."""
    size, hidden = map(int, group.split())
    return cached_fragment(
        "party/row.html" if is_a_row(seat) else "party/card.html",
        group={"size": size, "hidden": hidden},
        character=show_seat(seat, viewer),
        counters=seat.character.read_counters(),
        offers=SheetAvailability(seat, viewer),
        roll=last_roll(seat, viewer),
        classes=classes,
    )


def redraw_card(update: Update, character_id: str, classes: str, group: str) -> str | None:
    if not update.touches(("sheet", "counters"), character_id):
        return None
    seat = update.readable_seat(character_id)
    if not update.viewer.controls(seat):
        raise Overtaken
    return draw_card(seat, update.viewer, classes, group)


def draw_budget(seat: Seat, viewer: Viewer) -> str:
    """The sum that a GM sees beside Approve."""
    budget = SheetAvailability(seat, viewer).budget if viewer.reads(seat) else None
    template = f"systems/{seat.character.system}/budget.html#sum"
    return render_to_string(template, {"budget": budget}) if budget else ""


def redraw_budget(update: Update, character_id: str) -> str | None:
    if not update.touches(("sheet",), character_id):
        return None
    return draw_budget(update.readable_seat(character_id), update.viewer)


def _new_last_roll(update: Update, character_id: str) -> Event | None:
    topic = f"last_roll:{character_id}"
    return next((event for event, stale in reversed(update.news) if topic in stale.topics), None)


def draw_last_roll(basis: str) -> SafeString:
    return format_html('<i id="last-roll" hidden data-basis="{}"></i>', basis)


def redraw_last_roll(update: Update, character_id: str) -> str | None:
    if event := _new_last_roll(update, character_id):
        return draw_last_roll(roll_basis(event, update.viewer))
    return None


def draw_after_roll(system: str, partial: str, context: Context) -> SafeString:
    return render_to_string(f"systems/{system}/after_roll.html#{partial}", context)


def redraw_after_roll(update: Update, character_id: str, system: str, partial: str) -> str | None:
    if not (event := _new_last_roll(update, character_id)):
        return None
    if partial == CARD:
        roll = next((shown for seen, shown in update.seen if seen is event), None)
        return draw_after_roll(system, partial, {"roll": roll, "character_id": character_id})
    offers = SheetAvailability(update.readable_seat(character_id), update.viewer)
    return draw_after_roll(system, partial, {"offers": offers})
