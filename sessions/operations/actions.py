"""An operation for every action of every system, and one for its odds."""

from inspect import getdoc
from typing import Any

from pydantic import Field

from doors.answers import Answer
from doors.operations import Call, Operation
from rules.actions import Action
from rules.refusals import NotFound
from rules.systems import ACTIONS
from rules.values import Value
from sessions.access import find_seat
from sessions.journal import lock_seat
from sessions.models import Seat
from sessions.play import play, table_for
from sessions.shown import ShownCharacter, ShownEvent, show_character, show_event


class Played(Answer):
    event: ShownEvent
    character: ShownCharacter


class Odds(Answer):
    action: str
    odds: dict[str, float] = Field(description="The chance of each outcome, from 0 to 1.")
    exact: dict[str, str] = Field(description="The same chances as fractions, such as “5/9”.")
    risks: dict[str, float] = Field(description="The chance of each side effect.")
    plan: dict[str, Any] | None = Field(description="What would be thrown.")


def _require_own(action: Action, seat: Seat) -> None:
    if action not in seat.character.rules.actions:
        raise NotFound


def _taking(key: str, action: Action) -> Operation:
    def run(call: Call, asked: Value, character_id: str) -> Played:
        seat, viewer = lock_seat(call.user, character_id)
        _require_own(action, seat)
        event = show_event(play(action, asked, seat, call.user, viewer), viewer)
        assert event is not None
        return Played(event=event, character=show_character(seat, viewer))

    return Operation(
        name=key,
        method="POST",
        path=f"characters/{{character_id}}/actions/{key}/",
        run=run,
        about=getdoc(action.rule) or "",
        input=action.input,
        answer=Played,
        status=201,
        tag=key.partition(".")[0],
    )


def _forecasting(key: str, action: Action) -> Operation:
    def run(call: Call, asked: Value, character_id: str) -> Odds:
        seat, viewer = find_seat(call.user, character_id)
        _require_own(action, seat)
        viewer.require_keeper(seat)
        sheet, table = seat.character.read_sheet(), table_for(seat, viewer)
        action.require(sheet, table)
        assert action.odds is not None
        forecast = action.odds(sheet, asked, table)
        return Odds(
            action=key,
            odds={outcome: float(chance) for outcome, chance in forecast.odds.items()},
            exact={outcome: str(chance) for outcome, chance in forecast.odds.items()},
            risks={risk: float(chance) for risk, chance in forecast.risks.items()},
            plan=forecast.plan.model_dump(mode="json") if forecast.plan else None,
        )

    return Operation(
        name=f"{key}.odds",
        method="POST",
        path=f"characters/{{character_id}}/odds/{key}/",
        run=run,
        about=f"The exact odds of {key}. Nothing is thrown or logged.",
        input=action.input,
        answer=Odds,
        writes=False,
        tag=key.partition(".")[0],
    )


TAKING = {key: _taking(key, action) for key, action in ACTIONS.items()}
FORECASTING = {key: _forecasting(key, action) for key, action in ACTIONS.items() if action.odds}
