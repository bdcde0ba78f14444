"""The sessions that a search finds by their titles and summaries, newest first."""

from collections.abc import Iterator

from django.urls import reverse

from sessions.core.finding import Found, Search


def summaries_found(search: Search) -> Iterator[Found]:
    sessions = search.campaign.sessions.order_by("-opened")
    for pk, title, summary in sessions.values_list("id", "title", "summary"):
        if search.matches(title, summary):
            yield search.found("summary", pk, title, summary, reverse("recap", args=[pk]))
