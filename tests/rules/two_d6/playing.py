"""Taking 2d6 actions with no server."""

import json
from pathlib import Path

import pytest

from rules.dice import FairDice, HandDice
from rules.refusals import Refusal
from rules.table import Party, Table
from rules.two_d6 import TWO_D6
from rules.two_d6.house_rules import HouseRules
from rules.two_d6.lore import Lore
from rules.two_d6.sheet import Sheet

CASES = json.loads((Path(__file__).parents[2] / "cases" / "two_d6.json").read_text())
BY_NAME = {action.name: action for action in TWO_D6.actions}
LONGEST_CHAIN = [6, 6] * 21


def table_with(difficulty="rolled", speed="average", **more):
    house_rules = HouseRules(difficulty=difficulty, speed=speed)
    return Table(**{"gm": False, "house_rules": house_rules, "lore": Lore()} | more)


def made(**fields):
    return Sheet.model_validate(fields)


def strong(value, **fields):
    return made(stats={"strength": value}, **fields)


def begun(table=None, **start):
    return TWO_D6.create(TWO_D6.start(**start), table or table_with())


def act(subject, name, /, faces=None, at=None, **asked):
    """With `faces`, the action must use them all. Without, the dice are fair."""
    action = BY_NAME[name]
    dice = FairDice() if faces is None else HandDice(faces)
    after, result = action(subject, action.input.model_validate(asked), at or table_with(), dice)
    assert not getattr(dice, "left", None)
    assert type(result).model_validate(json.loads(result.model_dump_json())) == result
    return after, result


def refusal(subject, name, /, **asked):
    with pytest.raises(Refusal) as caught:
        act(subject, name, **asked)
    return caught.value


def chances(sheet, name, /, at=None, **asked):
    action = BY_NAME[name]
    return action.odds(sheet, action.input.model_validate(asked), at or table_with()).odds


def edited(lore, name, /, **asked):
    return act(Party(lore, None, {}), name, **asked)[0].lore
