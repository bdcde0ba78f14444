"""The sheets that wait for a GM's approval."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext

from sessions.core.models import Seat
from sessions.core.waiting import Tables, Waiting


def sheets_to_approve(tables: Tables) -> Iterator[Waiting]:
    seats = Seat.objects.filter(campaign__in=tables.run, vetted=False, character__archived=False)
    columns = ("pk", "character__name", "campaign", "session", "secret")
    for pk, name, campaign, session, secret in seats.order_by("character__created").values_list(
        *columns
    ):
        viewer = tables.viewers[campaign]
        if viewer.runs(session) and viewer.knows(secret, session):
            text = gettext("%(name)s: a sheet to approve") % {"name": name}
            yield tables.item("approval", pk, campaign, text, reverse("sheet", args=[pk]))
