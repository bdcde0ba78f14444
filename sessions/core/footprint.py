"""Which later changes stand on an event's, and so are in the way of undoing it."""

from collections import deque

from sessions.core import by_row
from sessions.core.actions import EDIT, REVEAL, UNDO
from sessions.core.changes import Change, is_stub
from sessions.core.feature import part_named
from sessions.core.models import Event
from sessions.core.shown import ShownEvent


def _field(change: Change) -> tuple[str, str, str]:
    return change["part"], change["of"], change["field"]


def _places(change: Change) -> list[by_row.Place]:
    return [] if is_stub(change) else list(by_row.places(change["before"], change["after"]))


def _gauges(event: Event) -> set[tuple[str, str]]:
    return {(character, name) for character, moved in event.gauges.items() for name in moved}


class Footprint:
    """The fields that an event changed or, if that was only one list, its rows.

    A stub does not tell its rows, so it is taken to share none.
    """

    def __init__(self, event: Event) -> None:
        self.fields = set(map(_field, event.changes))
        self.gauges = _gauges(event)
        self.places: list[by_row.Place] = [()]
        self.names: set[str] = set()
        # Fields that changed together belong together, like the skills and the end of a draft.
        own = [change for change in event.changes if not part_named(change["part"]).attached]
        [first, *others] = own or event.changes
        if not others and part_named(first["part"]).read:
            self.places = _places(first)
            if not is_stub(first):
                self.names = by_row.names_at_stake(first["before"], first["after"])
        self.subject = first["of"]

    def is_under(self, later: Event) -> bool:
        # A gauge counts rows, as of Wounds. The later event's count would be left wrong.
        recounted = bool(self.gauges & _gauges(later))
        return any(self._meets(change, recounted) for change in later.changes)

    def _meets(self, change: Change, recounted: bool) -> bool:
        # Another row may have taken a name since, or refer to one, as a penalty does to a skill.
        named = self.names and change["of"] == self.subject and not is_stub(change)
        if named and self.names & by_row.texts_written(change["before"], change["after"]):
            return True
        if _field(change) not in self.fields:
            return False
        if recounted or self.places == [()]:
            return True
        return any(by_row.overlap(one, own) for one in _places(change) for own in self.places)


class LaterEvents:
    """Takes Undo off a page's events where one above them is in the way. It reads nothing."""

    def __init__(self) -> None:
        self.standing: deque[Event] = deque(maxlen=50)

    def offer(self, event: Event, shown: ShownEvent) -> ShownEvent:
        """Give it the page's events, newest first."""
        if shown.may_undo and self.stand_on(event):
            shown = shown.model_copy(update={"may_undo": False})
        stands = not event.undone and event.action not in (UNDO, REVEAL, EDIT)
        if stands and (event.changes or event.cause_id):
            self.standing.appendleft(event)
        return shown

    def stand_on(self, event: Event) -> bool:
        if any(later.cause_id == event.id for later in self.standing):
            return True
        changing = (later for later in self.standing if later.changes)
        return bool(event.changes) and any(map(Footprint(event).is_under, changing))
