"""An operation for every action of every system, and one for its odds."""

from collections.abc import Callable
from functools import partial
from inspect import getdoc
from typing import Any

from pydantic import Field

from endpoints.answers import Answer
from endpoints.operations import Call, Operation
from rules.actions import Action
from rules.refusals import NotFound
from rules.results import Forecast, Roll
from rules.system import System
from rules.systems import ACTIONS
from rules.values import Value
from sessions.core.access import find_seat
from sessions.core.answers import Logged, Played
from sessions.core.journal import lock_campaign, lock_seat, lock_session
from sessions.core.models import Campaign, GameSession
from sessions.core.roles import Viewer
from sessions.core.rule_links import citing_rules
from sessions.core.visibility import show_character, show_own
from sessions.engine.pending_rolls import refuse_unanswerable, with_request
from sessions.engine.play import play, table_for
from sessions.engine.rolling import RollContext
from sessions.engine.table_play import play_table


class Odds(Answer):
    action: str
    odds: dict[str, float] | None = Field(
        description="The chance of each outcome, from 0 to 1. Null if a hidden number decides it."
    )
    exact: dict[str, str] = Field(description="The same chances as fractions, such as “5/9”.")
    risks: dict[str, float] = Field(
        description="The chance of each side effect that no hidden number decides."
    )
    plan: dict[str, Any] | None = Field(description="What would be thrown.")


def show_forecast(key: str, forecast: Forecast) -> Odds:
    odds = forecast.odds or {}
    return Odds(
        action=key,
        odds={outcome: float(chance) for outcome, chance in odds.items()} or None,
        exact={outcome: str(chance) for outcome, chance in odds.items()},
        risks={risk: float(chance) for risk, chance in forecast.risks.items()},
        plan=forecast.plan.model_dump(mode="json") if forecast.plan else None,
    )


def _require_own(action: Action, system: System) -> None:
    if not any(action is own for own in system.actions):
        raise NotFound


def _is_buying(call: Call) -> bool:
    """A page says so while its player has chosen to pay for what they tap."""
    return call.actor.browser is not None and "Shirma-Buying" in call.actor.browser.headers


def _operation(key: str, subject: str, run: Callable[..., Any], **options: Any) -> Operation:
    action = ACTIONS[key]
    defaults: dict[str, Any] = {
        "name": key,
        "path": f"{subject}s/{{{subject}_id}}/actions/{key}/",
        "about": getdoc(action.rule) or "",
        "status": 201,
        "complete": partial(with_request, key) if action.throws else None,
    }
    tag = key.partition(".")[0]
    return Operation(method="POST", run=run, input=action.input, tag=tag, **defaults | options)


def _taking(key: str, action: Action) -> Operation:
    def on_character(call: Call, asked: Value, character_id: str) -> Played:
        seat, viewer = lock_seat(call.user, character_id)
        _require_own(action, seat.character.rules)
        with citing_rules(seat.character.system, seat.campaign_id):
            event = play(action, asked, seat, call.user, viewer, buying=_is_buying(call))
            refuse_unanswerable(event, viewer)
        return Played(event=show_own(event, viewer), character=show_character(seat, viewer))

    def on_table(
        call: Call, asked: Value, campaign: Campaign, session: GameSession | None, viewer: Viewer
    ) -> Logged:
        _require_own(action, campaign.rules)
        with citing_rules(campaign.system, campaign.id):
            event = play_table(action, asked, campaign, session, call.user, viewer)
        return Logged(event=show_own(event, viewer))

    def on_campaign(call: Call, asked: Value, campaign_id: str) -> Logged:
        campaign, viewer = lock_campaign(call.user, campaign_id)
        return on_table(call, asked, campaign, None, viewer)

    def on_session(call: Call, asked: Value, session_id: str) -> Logged:
        session, viewer = lock_session(call.user, session_id)
        return on_table(call, asked, session.campaign, session, viewer)

    if action.reach == "character":
        return _operation(key, "character", on_character, answer=Played, logged=True)
    run = on_session if action.reach == "session" else on_campaign
    return _operation(key, action.reach, run, answer=Logged)


def _forecasting(key: str, action: Action) -> Operation:
    def run(call: Call, asked: Value, character_id: str) -> Odds:
        seat, viewer = find_seat(call.user, character_id)
        _require_own(action, seat.character.rules)
        viewer.require_can_edit(seat)
        roll = RollContext.of(action, asked, seat, viewer) if isinstance(asked, Roll) else None
        sheet, table = seat.character.read_sheet(), table_for(seat, viewer, roll)
        withheld = roll is not None and roll.withholds_odds(viewer)
        with citing_rules(seat.character.system, seat.campaign_id):
            forecast = action.foresee(sheet, asked, table, withheld)
        return show_forecast(key, forecast)

    return _operation(
        key,
        "character",
        run,
        name=f"{key}.odds",
        path=f"characters/{{character_id}}/odds/{key}/",
        about=f"The exact odds of {key}. Nothing is thrown or logged.",
        answer=Odds,
        status=200,
        writes=False,
    )


TAKING = {key: _taking(key, action) for key, action in ACTIONS.items()}
FORECASTING = {key: _forecasting(key, action) for key, action in ACTIONS.items() if action.odds}
