"""How a free roll is read, told before it is rolled."""

from html import unescape
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from pydantic import Field

from endpoints.answers import Answer
from endpoints.errors import sentence
from rules.actions import AnyTable
from rules.dice import FairDice
from rules.notation.labels import whole_label
from rules.notation.reading import Reader
from rules.refusals import BadInput, Refusal
from rules.system import System
from rules.values import Value
from sessions.core.event_text import lines_of
from sessions.core.models import Seat
from sessions.core.templatetags.systems import if_any
from sessions.rolls.actions import Odds, show_forecast
from sessions.rolls.by_name import SheetRoll


class Choice(Answer):
    name: str
    expression: str = Field(description="The whole roll, with this name in it.")


class Unread(Answer):
    code: str
    detail: str = Field(description="The cause and what to type, in the caller's language.")
    position: int | None = Field(description="The offset of the unclear place, if there is one.")
    choices: list[Choice] = Field(default=[], description="What an unclear name may mean.")


class RollPreview(Answer):
    action: str | None = Field(default=None, description="That of the event it would log.")
    text: str = Field(default="", description="What would be thrown, in the caller's language.")
    plan: dict[str, Any] | None = Field(
        default=None, description="The fields of the result that no die decides."
    )
    label: str = ""
    odds: Odds | None = Field(default=None, description="Of a roll by name.")
    refusal: Unread | None = Field(default=None, description="Why it would not be rolled.")


def preview(expression: str, label: str, system: System, table: AnyTable) -> RollPreview:
    """A half-typed roll is no error, so its refusal is part of the answer."""
    try:
        return _read(expression, label, system, table)
    except BadInput as refusal:
        return unread(refusal)


def unread(refusal: Refusal) -> RollPreview:
    where = {"position": refusal.extra.get("position"), "choices": refusal.extra.get("choices", [])}
    return RollPreview(refusal=Unread(code=refusal.code, detail=sentence(refusal), **where))


def preview_by_name(read: SheetRoll, asked: Value, seat: Seat, table: AnyTable) -> RollPreview:
    forecast = read.action.foresee(seat.character.read_sheet(), asked, table, False)
    odds = show_forecast(read.key, forecast)
    context = {"forecast": odds, "system": seat.character.system}
    text = " · ".join(lines_of(render_to_string(odds_template(odds), context)))
    label = vars(asked)["label"]
    return RollPreview(action=read.key, text=text, plan=odds.plan, label=label, odds=odds)


def odds_template(odds: Odds) -> str:
    system, _dot, name = odds.action.partition(".")
    return f"systems/{system}/odds.html#{name}" if odds.odds else "characters/tray.html#withheld"


def _read(expression: str, label: str, system: System, table: AnyTable) -> RollPreview:
    # A shorthand reads and throws in one call. Its dice are discarded here.
    if system.shorthand and (short := system.shorthand(expression, table, FairDice())):
        action, plan, trailing = f"{system.key}.shorthand", short[0].planned(), short[1]
        told = render_to_string(if_any("free_roll.html#plan", system.key), {"plan": plan})
    else:
        read = Reader(expression).read()
        counts = any(handful.success for handful in read.handfuls)
        action, plan = "roll.free", {"expression": str(read), "counts": counts}
        trailing = read.label
        told = render_to_string("rolls/preview.html#plan", {"read": read})
    text = " ".join(unescape(told).split())
    return RollPreview(action=action, text=text, plan=plan, label=whole_label(label, trailing))


def show_preview(request: HttpRequest, shown: RollPreview) -> HttpResponse:
    context = {"preview": shown, "typed": request.POST.get("expression", "").strip()}
    if odds := shown.odds:
        system = odds.action.partition(".")[0]
        context |= {"forecast": odds, "system": system, "odds_template": odds_template(odds)}
    return render(request, "rolls/preview.html#preview", context)
