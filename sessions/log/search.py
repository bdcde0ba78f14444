"""The events that a search finds, newest first."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext

from sessions.core.actions import EDIT
from sessions.core.event_text import what_happened, who
from sessions.core.finding import Found, Search
from sessions.core.log import Log


def events_found(search: Search) -> Iterator[Found]:
    met = set()
    for _event, shown in Log(search.campaign.id, query=search.query).walk(
        search.viewer, None, size=25
    ):
        # An edit stands for its post, whose own words are the first ones.
        event = shown.about if shown.action == EDIT and shown.about else shown
        if event.id not in met:
            met.add(event.id)
            written = event.post and shown.result and shown.result["text"]
            marks = [f"#{event.seq}", who(event), event.undone and gettext("undone")]
            title = " · ".join(mark for mark in marks if mark)
            url = reverse("event", args=[event.id])
            yield search.found("event", event.id, title, written or what_happened(event), url)
