"""Drawing an imported event once before it is stored, so that it cannot break a page later."""

import re

from django.template.loader import get_template, render_to_string
from pydantic_core import to_json

from characters.saved_files import BadFile
from rules.refusals import gettext_noop as _
from rules.results import Sight
from rules.system import System
from sessions.archive.rows import require
from sessions.core.changes import is_stub, of_a_character
from sessions.core.feature import merged
from sessions.core.models import Event
from sessions.core.shown import Named, ShownChange, ShownEvent

_NUMBER = re.compile(rb"(?<![a-z0-9])(-?\d+)")
_REMEMBERED = 100_000


class RenderCheck:
    """Drawing takes most of an import's time, and most events are alike but for their numbers.

    So one is skipped if events of its very shape have been drawn with each of its numbers.
    """

    def __init__(self, system: System) -> None:
        self.system, self.actions = system, set(system.results)
        self.drawn: set[int] = set()

    def show(self, event: Event) -> None:
        subject = event.action.partition(".")[0]
        require(event.action in self.actions or subject in merged("entries"), "action")
        gauges = [name for gauge in event.gauges.values() for name in gauge]
        changes = [c for c in event.changes if of_a_character(c) and not is_stub(c)]
        edits = [[c["part"], c["field"], c["before"], c["after"]] for c in changes]
        gist = [event.action, event.result, event.dice, edits, gauges, len(event.cast), event.kind]
        pieces = _NUMBER.split(to_json([*gist, bool(event.member_id), event.hidden_difficulty]))
        shape = hash(tuple(pieces[::2]))
        facts = {hash((shape, place, number)) for place, number in enumerate(pieces[1::2])}
        if facts <= self.drawn:
            return
        try:
            self._draw(event, [ShownChange(character=change["of"], **change) for change in changes])
            for name in gauges:
                get_template(f"systems/{self.system.key}/words.html#{name}")
        except Exception:  # A template fails in any way that its tags and filters can.
            message = _("This server cannot show this “%(action)s” event.")
            raise BadFile("bad_event", message, action=event.action) from None
        if len(self.drawn) > _REMEMBERED:
            self.drawn.clear()
        self.drawn |= facts

    def _draw(self, event: Event, changes: list[ShownChange]) -> None:
        """As the GM sees it, and as one who may read none of its sheets."""
        characters = [one["id"] for one in event.cast]
        whole = ShownEvent.model_validate(
            {name: vars(event).get(name) for name in ShownEvent.model_fields}
            | dict.fromkeys(["hidden", "may_undo", "may_reveal"], False)
            | {
                "actor_name": "",
                "member": Named(id=event.member_id, name="") if event.member_id else None,
                "characters": characters,
                "character_names": [one["name"] for one in event.cast],
                "changes": changes,
            }
        )
        views = [whole]
        if typed := event.read_result():
            typed.turning_points()
            sight = Sight(not characters, frozenset(characters), not event.hidden_difficulty)
            if (veiled := typed.seen(sight)) != typed:
                result = veiled.model_dump(mode="json")
                views.append(whole.model_copy(update={"result": result, "changes": []}))
        for shown in views:
            render_to_string("log/entries.html#entry", {"event": shown})
