"""Sheets that wait for a GM's approval, and a GM's answers that wait for their owners."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext

from sessions.core.models import Seat
from sessions.core.waiting import Tables, Waiting


def _is_draft(seat: Seat) -> bool:
    is_draft = seat.character.rules.is_draft
    return is_draft is not None and is_draft(seat.character.read_sheet())


def _news(seat: Seat, tables: Tables) -> tuple[str, str] | None:
    viewer = tables.viewers[seat.journal_id]
    if viewer.owns(seat) and seat.sent_back:
        return "sent_back", gettext("%(name)s: the GM has sent the sheet back")
    if viewer.owns(seat) and seat.just_approved and seat.vetted:
        return "approved", gettext("%(name)s: the sheet is approved")
    if viewer.controls(seat) and not (seat.vetted or seat.sent_back or _is_draft(seat)):
        return "approval", gettext("%(name)s: a sheet to approve")
    return None


def sheets_in_review(tables: Tables) -> Iterator[Waiting]:
    own = Q(campaign__in=tables.names, character__owner=tables.user)
    answered = own & (Q(just_approved=True) | ~Q(sent_back=""))
    seats = Seat.objects.filter(Q(campaign__in=tables.run, vetted=False) | answered)
    seats = seats.filter(character__archived=False).select_related("character")
    unread = (f"character__{name}" for name in ("notes", "description", "stored_sheet"))
    for seat in seats.defer(*unread).order_by("character__created"):
        if news := _news(seat, tables):
            text, url = news[1] % {"name": seat.character.name}, reverse("sheet", args=[seat.pk])
            yield tables.item(news[0], seat.pk, seat.journal_id, text, url)
