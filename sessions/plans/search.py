"""The GM notes on plans that a search finds."""

from collections.abc import Iterator

from django.urls import reverse

from sessions.core.finding import Found, Search
from sessions.gm_notes.search import found_on, matching_notes
from sessions.plans.schedule import runs, unopened


def notes_found(search: Search) -> Iterator[Found]:
    home = reverse("campaign", args=[search.campaign.id])
    for plan in unopened(search.campaign.id).filter(id__in=search.read(matching_notes)):
        if runs(plan, search.viewer):
            yield from found_on(search, plan.id, plan.title, f"{home}#plan-{plan.id}")
