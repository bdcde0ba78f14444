"""A character's sheet."""

from endpoints.operations import Call
from sessions.core.access import find_seat
from sessions.core.models import Seat
from sessions.core.shown import Named
from sessions.core.visibility import show_character
from sessions.engine.availability import SheetAvailability
from sessions.engine.pending_rolls import pending_rolls
from sessions.engine.rolling import may_hand_roll
from sessions.live.pages import live_page
from sessions.live.screens import Context, SheetScreen
from sessions.live.updates import lasting, updating


def _fellows(seat: Seat) -> list[Named]:
    seats = Seat.objects.filter(campaign_id=seat.journal_id, secret=None, character__archived=False)
    if is_draft := seat.character.rules.is_draft:
        sheets = seats.select_related("character").defer("character__notes")
        seats = seats.exclude(pk__in=[s.pk for s in sheets if is_draft(s.character.read_sheet())])
    rows = (
        seats.exclude(pk=seat.pk)
        .order_by("character__created")
        .values_list("pk", "character__name")
    )
    return [Named(id=character_id, name=name) for character_id, name in rows]


@live_page("screens/sheet.html", by_regions=True)
def sheet(call: Call, character_id: str) -> Context:
    if (update := updating.get()) and update.in_part:
        seat, viewer = update.readable_seat(character_id), update.viewer
    else:
        seat, viewer = find_seat(call.user, character_id)
    screen, character = SheetScreen(call, seat, viewer), show_character(seat, viewer)
    can_edit = viewer.can_edit(seat)
    context: Context = {
        "screen": screen,
        "journal_id": seat.journal_id,
        "character": character,
        "campaign": seat.campaign,
        "session": screen.session,
        "viewer": viewer,
        "owner": viewer.owns(seat),
        "gm": viewer.controls(seat),
        "can_edit": can_edit,
    }
    if character.sheet is None:
        return context
    return context | {
        "offers": SheetAvailability(seat, viewer),
        "hand_rolls": may_hand_roll(seat.campaign, viewer.controls(seat)),
        "editable": can_edit and not character.archived,
        "fellows": lasting(lambda: _fellows(seat), "fellows"),
        "pending_rolls": lasting(
            lambda: pending_rolls(seat, viewer) if can_edit else [], "pending", seat.pk
        ),
    }
