"""Filling the outbox from the log, after the rolls' own requests have been answered."""

import logging
from textwrap import wrap
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils import translation
from django.utils.translation import gettext as _

from endpoints.writes import writing
from sessions.chat.discord import DISCORD
from sessions.chat.models import Answered, Bookmark, Destination, Line
from sessions.chat.telegram.posting import TELEGRAM
from sessions.core.actions import REVEAL, UNDO
from sessions.core.event_text import unmarked_text
from sessions.core.log import BATCH, Log
from sessions.core.models import Event, Journal
from sessions.core.roles import Roster, Viewer
from sessions.core.visibility import show_event

SERVICES = {"discord": DISCORD, "telegram": TELEGRAM}
MAX_WAITING = 1000

logger = logging.getLogger(__name__)


class News(NamedTuple):
    """A roll that has been made, revealed or undone."""

    session_id: str | None
    seq: int
    text: str
    # The `seq` of the event that tells of it.
    told_by: int


def behind() -> list[Bookmark]:
    head = Journal.objects.filter(id=OuterRef("campaign_id")).values("last_seq")
    return list(Bookmark.objects.filter(seq__lt=Subquery(head)).select_related("campaign"))


def collect(bookmark: Bookmark) -> bool:
    """Put the next rolls in the outbox. Says whether there may be more."""
    events = Log(bookmark.campaign_id).batch(bookmark.seq, forward=True)
    if not events:
        return False
    onlooker = Roster(bookmark.campaign_id).onlooker()
    with translation.override(bookmark.campaign.language):
        news = [told for event in events if (told := _safely_told(event, onlooker))]
    with writing():
        # Of the workers that have read these events, only one moves the bookmark.
        unmoved = Bookmark.objects.filter(pk=bookmark.pk, seq=bookmark.seq)
        if unmoved.update(seq=events[-1].seq) and news:
            destinations = list(Destination.objects.filter(campaign_id=bookmark.campaign_id))
            answered = Answered.objects.filter(destination__in=destinations)
            _put_in_outbox(news, destinations, set(answered.values_list("destination", "seq")))
            answered.filter(seq__lte=events[-1].seq).delete()
    bookmark.seq = events[-1].seq
    return len(events) == BATCH


def _safely_told(event: Event, onlooker: Viewer) -> News | None:
    try:
        return _told(event, onlooker)
    except Exception:
        # One entry that cannot be drawn must not hold up all that follow it.
        logger.exception("Could not put event %s into words for a chat", event.id)
        return None


def _told(event: Event, onlooker: Viewer) -> News | None:
    shown = show_event(event, onlooker)
    roll = shown and (shown.about or shown)
    if roll is None or roll.kind != Event.Kind.ROLL or roll.result is None:
        return None
    if event.action == REVEAL:
        wording = _("Revealed by the GM. %(roll)s")
    elif event.action == UNDO:
        wording = _("Undone. %(roll)s")
    elif roll.visibility == "table":
        wording = "%(roll)s"
    else:  # A secret roll that has already been revealed is told once, by that event.
        return None
    return News(roll.session, roll.seq, wording % {"roll": unmarked_text(roll)}, event.seq)


def _put_in_outbox(
    news: list[News], destinations: list[Destination], answered: set[tuple[str, int]]
) -> None:
    for destination in destinations:
        lines = Line.objects.bulk_create(
            Line(destination=destination, text=f"#{seq} {part}")
            for session_id, seq, text, told_by in news
            if destination in chats_of(session_id, destinations)
            and (destination.id, told_by) not in answered
            for part in in_parts(text, destination.service)
        )
        if lines and destination.trouble:
            newest = destination.lines.order_by("-id").values("id")[:MAX_WAITING]
            destination.lines.exclude(id__in=newest).delete()


def chats_of(session_id: str | None, destinations: list[Destination]) -> list[Destination]:
    """A session's own, or else the campaign's."""
    own = [each for each in destinations if each.session_id == session_id]
    return own or [each for each in destinations if each.session_id is None]


def in_parts(line: str, service: str) -> list[str]:
    # Escaping may double a line, and it must still fit in a message along with its number.
    return wrap(line, SERVICES[service].limit // 2 - 20, break_on_hyphens=False)
