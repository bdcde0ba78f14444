"""One character at a table, with no server: the rules are called as the engine calls them."""

from dataclasses import replace

import pytest

from rules.dice import HandDice
from rules.refusals import Refusal
from rules.systems import ACTIONS, SYSTEMS
from rules.table import Party, Table

WOD = SYSTEMS["wod"]


class Play:
    def __init__(self, kind="module", phase="preparation", rules=None, points=3, **sheet):
        """In a module the character has already thrown, and then has these points."""
        self.sheet = WOD.sheet.model_validate({"willpower": {"rating": 8}, **sheet})
        house_rules = WOD.house_rules(**rules or {})
        self.table = Table(
            gm=False, house_rules=house_rules, lore=WOD.lore(), alone=kind == "alone"
        )
        if kind not in ("alone", "no_session"):
            self.enter(WOD.begin(WOD.opening(kind=kind, phase=phase)))
        self.do("correct", points=points)

    @property
    def points(self):
        return self.sheet.willpower.points

    @property
    def card(self):
        return WOD.tracks(self.sheet, self.table)

    def enter(self, scene):
        self.table = replace(self.table, scene=scene)
        if action := WOD.arrival(self.sheet, self.table):
            self.do(action.name, faces=[1])

    def do(self, name, /, gm=False, **asked):
        action, table = ACTIONS[f"wod.{name}"], replace(self.table, gm=gm)
        asked, dice = action.input.model_validate(asked), HandDice(asked.get("faces", []))
        if action.reach != "character":
            party, result = action(Party(table.lore, table.scene, {}), asked, table, dice)
            self.table = replace(self.table, lore=party.lore, scene=party.scene)
            return result
        self.sheet, result = action(self.sheet, asked, table, dice)
        dice.refuse_leftovers()
        if action.throws:
            self.table = replace(self.table, last_roll=result)
        return result

    def refusal(self, name, /, **asked):
        with pytest.raises(Refusal) as refused:
            self.do(name, **asked)
        return refused.value.code

    def odds(self, name="roll", /, **asked):
        action = ACTIONS[f"wod.{name}"]
        return action.odds(self.sheet, action.input.model_validate(asked), self.table)
