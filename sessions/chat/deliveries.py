"""Taking a message from the outbox, for one worker alone, and noting what came of it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from endpoints.writes import notify, writing
from sessions.chat.models import Destination, Line
from sessions.chat.outbox import SERVICES
from sessions.chat.service import FINAL, Address, Outcome, Service, length, printable

# Well over the time that one attempt may take.
HOLD = timedelta(seconds=60)
MAX_BACKOFF_SECONDS = 300
# How far the clocks of two workers may differ.
SKEW = timedelta(seconds=10)


@dataclass(frozen=True)
class Delivery:
    destination_id: str
    held_until: datetime
    service: Service
    address: Address
    lines: list[Line]
    text: str


def follow_the_clock() -> None:
    """After the clock is put back, keep each wait as long as it was meant to be."""
    now = timezone.now()
    for destination in Destination.objects.filter(timed__gt=now + SKEW):
        back = destination.timed - now
        with writing():
            Destination.objects.filter(id=destination.id, timed=destination.timed).update(
                due=destination.due - back, held_until=destination.held_until - back, timed=now
            )


def timetable() -> dict[str, datetime]:
    """When each destination that has something to send may next send it."""
    waiting = Exists(Line.objects.filter(destination=OuterRef("id")))
    rows = Destination.objects.filter(waiting, stopped=False).values_list("id", "due", "held_until")
    return {destination_id: max(times) for destination_id, *times in rows}


def claim(destination_id: str) -> Delivery | None:
    """The oldest lines that fit in one message, unless it is too early or another has them."""
    now = timezone.now()
    row = Destination.objects.filter(id=destination_id)
    with writing():
        free = row.filter(stopped=False, due__lte=now, held_until__lte=now)
        if not free.update(held_until=now + HOLD, timed=now):
            return None
        destination = row.get()
        service = SERVICES[destination.service]
        lines, text = [], ""
        for line in destination.lines.order_by("id")[:200]:
            longer = f"{text}\n{service.escape(line.text)}".lstrip("\n")
            if length(longer) > service.limit:
                break
            lines.append(line)
            text = longer
        if not lines:
            row.update(held_until=now)
            return None
    return Delivery(destination_id, now + HOLD, service, destination.address, lines, text)


def settle(delivery: Delivery, outcome: Outcome | None) -> None:
    """Note the outcome and let the destination go. None means that the attempt was cut short."""
    with writing():
        held = Destination.objects.filter(
            id=delivery.destination_id, held_until=delivery.held_until
        )
        destination = held.select_for_update(no_key=True).first()
        if outcome and not outcome.trouble and not outcome.moved_to:
            Line.objects.filter(id__in=[line.id for line in delivery.lines]).delete()
        if destination is None:
            return
        routine = destination.delivered and not destination.trouble
        destination.held_until = destination.timed = timezone.now()
        # What was said of an address that the GM has since replaced does not count.
        if outcome and destination.address == delivery.address:
            _note(destination, outcome, delivery.service)
        destination.save()
        # Notifying redraws every page of the campaign, so an ordinary delivery does not.
        if not routine or destination.trouble or any(line.test for line in delivery.lines):
            notify(destination.campaign_id)


def _note(destination: Destination, outcome: Outcome, service: Service) -> None:
    now, wait = timezone.now(), max(service.pause, outcome.wait)
    if outcome.moved_to:
        destination.chat = outcome.moved_to
    elif outcome.trouble:
        destination.failures += 1
        if not outcome.wait:
            wait = min(service.pause * 2 ** min(destination.failures - 1, 10), MAX_BACKOFF_SECONDS)
    else:
        destination.failures, destination.delivered = 0, now
    destination.due = now + timedelta(seconds=wait)
    destination.trouble, destination.stopped = outcome.trouble, outcome.trouble in FINAL
    destination.said = printable(outcome.said, destination.secret)
