"""What a sheet's tray is answered with: the odds before a roll, and its result."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from endpoints.operations import user_of
from rules.systems import ACTIONS
from sessions.core.access import find_seat
from sessions.core.answers import Logged
from sessions.core.links import url_of
from sessions.engine.availability import SheetAvailability
from sessions.live.screens import Context
from sessions.log.proofs import proof_path
from sessions.rolls import actions, free_rolls
from sessions.rolls.previews import odds_template


@free_rolls.roll_as_character.reply
def show_result(request: HttpRequest, rolled: Logged) -> HttpResponse:
    seat, viewer = find_seat(user_of(request), rolled.event.characters[0])
    context: Context = {
        "event": rolled.event,
        "character": seat.character,
        "campaign": seat.campaign,
    }
    if proof := proof_path(rolled.event, seat.campaign):
        context["proof"] = url_of(request, proof)
    if rolled.event.action in ACTIONS:
        context["offers"] = SheetAvailability(seat, viewer)
    return render(request, "characters/tray.html#result", context)


def show_odds(request: HttpRequest, odds: actions.Odds) -> HttpResponse:
    system = odds.action.partition(".")[0]
    return render(request, odds_template(odds), {"forecast": odds, "system": system})


for key, taking in actions.TAKING.items():
    if ACTIONS[key].throws:
        taking.reply(show_result)
for forecasting in actions.FORECASTING.values():
    forecasting.reply(show_odds)
