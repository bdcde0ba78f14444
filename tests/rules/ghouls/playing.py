"""Taking Ghouls actions with no server: a sheet goes in, and a sheet and a result come out."""

import json
from pathlib import Path

from rules.dice import HandDice
from rules.ghouls import GHOULS
from rules.ghouls.house_rules import HouseRules
from rules.ghouls.sheet import Sheet
from rules.table import Table
from rules.values import Nothing

CASES = json.loads((Path(__file__).parents[2] / "cases" / "ghouls.json").read_text())
ACTIONS = {action.name: action for action in GHOULS.actions}


def table_of(gm=False, **house_rules):
    return Table(gm=gm, house_rules=HouseRules(**house_rules), lore=Nothing())


def sheet_of(**fields):
    return Sheet.model_validate(fields)


def take(sheet, name, faces=(), table=None, **asked):
    """The action must use every one of the faces."""
    action, dice = ACTIONS[name], HandDice(faces)
    taken = action(sheet, action.input.model_validate(asked), table or table_of(), dice)
    dice.refuse_leftovers()
    return taken


def forecast(sheet, name, table=None, **asked):
    action = ACTIONS[name]
    return action.odds(sheet, action.input.model_validate(asked), table or table_of())


def pool_of(size):
    """A sheet, and the input of a check on it that comes to `size` dice, from −1 up."""
    signs = [True] * (size - 1) if size > 0 else [False]
    qualities = [{"id": f"q{n}", "name": "Q", "positive": sign} for n, sign in enumerate(signs)]
    used = [quality["id"] for quality in qualities]
    asked = {"attribute": "might", "qualities": used, "danger": size < 0}
    return sheet_of(attributes={"might": 1}, qualities=qualities), asked
