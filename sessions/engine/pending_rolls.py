"""Pending rolls, which are waited for from a character: by a request, or in a contest."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from endpoints.answers import Answer
from endpoints.operations import Call
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.systems import ACTIONS, SYSTEMS
from sessions.core.access import find_seat, read_seat
from sessions.core.actions import REQUEST
from sessions.core.contests import calls_for_a_roll
from sessions.core.models import Event, Prompt, Seat
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.core.visibility import show_event
from sessions.engine.play import table_for
from sessions.engine.rolling import pending


# A pending roll, under the name that the API's schema has for it.
class Summons(Answer):
    id: str = Field(description="Send it as `request` with the action.")
    action: str
    input: dict[str, Any] = Field(description="What the GM has filled in, and you cannot change.")
    hidden: list[str] = Field(description="Fields that the GM has filled in and keeps hidden.")
    event: ShownEvent = Field(description="The request, or the roll that awaits this one.")

    @property
    def visibility(self) -> str:
        """The answer is at least this secret."""
        return "table" if self.event.revealed else self.event.visibility


def with_request(action: str, call: Call, raw: Any, ids: dict[str, str]) -> Any:
    """The answer to a request, with the GM's fields in place of the player's."""
    wanted = raw.get("request") if isinstance(raw, dict) else None
    if call.form and isinstance(wanted, list):
        wanted = wanted[-1]
    if not wanted or not isinstance(wanted, str):
        return raw
    seat, viewer = find_seat(call.user, ids["character_id"])
    viewer.require_can_edit(seat)
    prompts = Prompt.objects.filter(character_id=seat.pk, action=action, event__action=REQUEST)
    prompt = prompts.filter(event_id=wanted).first()
    if prompt is None:
        return raw
    hidden = seat.character.rules.difficulty if prompt.event.hidden_difficulty else []
    return {name: raw[name] for name in raw if name not in hidden} | prompt.event.result["input"]


def pending_rolls(seat: Seat, viewer: Viewer) -> list[Summons]:
    found = []
    for prompt in pending(seat.character_id):
        if event := show_event(prompt.event, viewer):
            given = event.result if event.action == REQUEST and event.result else {}
            hidden = (
                SYSTEMS[given["system"]].difficulty if given and event.hidden_difficulty else []
            )
            fields = {"input": given.get("input", {}), "hidden": list(hidden), "event": event}
            found.append(Summons(id=event.id, action=prompt.action, **fields))
    return found


def withdraw_unseen(seat: Seat, owner: Viewer) -> None:
    """A new owner cannot answer what was asked in secret before, and would roll in the open."""
    waiting = Prompt.objects.filter(character_id=seat.pk, answer=None, declined=False, closed=False)
    for prompt in waiting.select_related("event"):
        if show_event(prompt.event, owner) is None:
            prompt.delete()


def refuse_unanswerable(event: Event, viewer: Viewer) -> None:
    """Refuse a roll that calls for one which its character cannot make, such as a draft."""
    if not calls_for_a_roll(event):
        return
    prompt = event.prompts.get()
    other = read_seat(prompt.character_id)
    table = replace(table_for(other, viewer), answering=event.read_result())
    try:
        ACTIONS[prompt.action].require(other.character.read_sheet(), table)
    except Refusal:
        # The refusal's own words could tell of a closed sheet.
        message = _("%(name)s cannot roll in answer now.")
        raise Refusal("cannot_answer", message, name=other.character.name) from None
