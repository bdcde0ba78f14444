"""What an evening came to, read from its log as one viewer may see it."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.utils import timezone
from pydantic import Field

from endpoints.answers import Answer
from rules.systems import ACTIONS, RESULTS
from sessions.core.actions import EXPERIENCE_AWARDED, REVEAL
from sessions.core.models import Event, GameSession
from sessions.core.roles import Viewer
from sessions.core.shown import Named, ShownEvent
from sessions.core.visibility import readable_in, show_event, show_own
from sessions.game_sessions.gauges import corrected_gauges


class Point(Answer):
    step: int = Field(description="Its place among the session's `steps`.")
    at: datetime
    value: int


class Track(Answer):
    name: str
    most: int
    start: int
    end: int
    points: list[Point]


class Participant(Named):
    player: str
    left: bool
    hidden: bool = Field(description="The players do not know of the character.")
    tracks: list[Track] = Field(description="Empty if the sheet is closed to you.")
    experience: int | None = Field(default=None, description="Awarded for it, if you may know.")


class TurningPoint(Answer):
    what: str
    event: ShownEvent


class Recap(Answer):
    session: str
    system: str
    title: str
    summary: str
    opened: datetime
    ended: datetime | None
    minutes: int = Field(description="Of play, without the pauses.")
    rolls: int
    steps: int = Field(description="How many of its events you may see.")
    gms: list[str]
    characters: list[Participant]
    scenes: list[str]
    turning_points: list[TurningPoint]


def recap(session: GameSession, viewer: Viewer) -> Recap:
    events = (
        session.event_set.filter(undone=False).select_related("actor", "member").order_by("seq")
    )
    seen = [(e, shown) for e in events if (shown := show_event(e, viewer, nested=True))]
    tracks = _tracks([event for event, _shown in seen], viewer)
    awarded = _experience([event for event, _shown in seen])
    came = session.attendance.select_related("player").order_by("id")
    return Recap(
        session=session.id,
        system=session.campaign.system,
        title=session.title,
        summary=session.summary,
        opened=session.opened,
        ended=session.ended,
        minutes=round(_length([event for event, _shown in seen]) / timedelta(minutes=1)),
        rolls=sum(e.kind == Event.Kind.ROLL and e.action != REVEAL for e, _shown in seen),
        steps=len(seen),
        gms=[gm.name for gm in session.gms.all()],
        characters=[
            Participant(
                id=one.character_id,
                name=one.name,
                player=one.player.name if one.player else "",
                left=one.left,
                hidden=one.secret_id is not None,
                tracks=tracks[one.character_id],
                experience=awarded.get(one.character_id),
            )
            for one in came
            if viewer.knows(one.secret_id, session.id)
        ],
        scenes=[event.result["text"] for event, _shown in seen if event.action == "log.scene"],
        turning_points=[
            TurningPoint(what=what, event=show_own(event, viewer))
            for event, shown in seen
            for what in _turning_points(shown)
        ],
    )


def _experience(events: list[Event]) -> dict[str, int]:
    awarded: dict[str, int] = defaultdict(int)
    for event in events:
        if event.action == EXPERIENCE_AWARDED and event.cast:
            awarded[event.cast[0]["id"]] += event.result["amount"]
    return awarded


def _turning_points(event: ShownEvent) -> list[str]:
    """Judged by what the viewer sees of the result, which may lack a closed sheet's numbers."""
    if event.result is None or event.action not in RESULTS:
        return []
    return RESULTS[event.action].model_validate(event.result).turning_points()


def _length(events: list[Event]) -> timedelta:
    """Summed from each event to the next, so a clock that was put back spoils only one gap."""
    length, running = timedelta(), False
    for event, until in zip(events, [*(e.at for e in events[1:]), timezone.now()], strict=False):
        if event.action in ("session.opened", "session.resumed"):
            running = True
        elif event.action in ("session.paused", "session.ended"):
            running = False
        if running:
            length += max(until - event.at, timedelta())
    return length


def _tracks(events: list[Event], viewer: Viewer) -> dict[str, list[Track]]:
    points: dict[tuple[str, str], list[Point]] = defaultdict(list)
    most: dict[tuple[str, str], int] = defaultdict(int)
    dealt = {key for key, action in ACTIONS.items() if action.deals}
    readings = corrected_gauges(events)
    for step, event in enumerate(events):
        for character_id in readable_in(event, viewer) & event.gauges.keys():
            for name, (value, top) in readings[event.seq, character_id].items():
                key = character_id, name
                # What a character is dealt on arriving is where it starts.
                if event.action in dealt and len(points[key]) == 1:
                    points[key].clear()
                points[key].append(Point(step=step, at=event.at, value=value))
                most[key] = max(most[key], top)
    tracks: dict[str, list[Track]] = defaultdict(list)
    for (character_id, name), line in sorted(points.items()):
        ends = {"start": line[0].value, "end": line[-1].value}
        tracks[character_id].append(
            Track(name=name, most=most[character_id, name], points=line, **ends)
        )
    return tracks
