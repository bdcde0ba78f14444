"""What the log's templates need to know of an event."""

from itertools import groupby

from django import template

from sessions.core.bookkeeping import is_bookkeeping
from sessions.core.event_text import entry_template, what_happened
from sessions.core.feature import features
from sessions.core.shown import ShownEvent

register = template.Library()
register.filter(entry_template)
register.filter(is_bookkeeping)
register.filter(what_happened)


@register.filter
def action_name(key: str) -> str:
    return key.partition(".")[2]


def gist(event: ShownEvent) -> object:
    """Notes save at every pause, and sheets are filled tap by tap. A person's run has one gist."""
    return (event.actor,) if is_bookkeeping(event.action) else event.id


@register.filter
def runs(events: list[ShownEvent]) -> list[list[ShownEvent]]:
    return [list(run) for _gist, run in groupby(events, key=gist)]


@register.filter
def without_repeats(events: list[ShownEvent]) -> list[ShownEvent]:
    return [next(run) for _gist, run in groupby(events, key=gist)]


@register.filter
def is_collective(event: ShownEvent) -> bool:
    return any(event.action in feature.collective for feature in features())
