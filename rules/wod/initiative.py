"""Initiative: d10 + Dexterity + Wits, less the wounds."""

from rules.dice import Dice
from rules.results import Initiative
from rules.wod.forms import in_form
from rules.wod.sheet import Sheet

WORST_PENALTY = -5


def throw_initiative(sheet: Sheet, dice: Dice) -> Initiative:
    attributes, penalty = in_form(sheet), sheet.health.penalty
    edge = attributes["dexterity"] + attributes["wits"]
    [face] = dice.throw(1, 10)
    # Whoever is incapacitated still gets a place, for when they are healed.
    return Initiative(face + edge + (WORST_PENALTY if penalty is None else penalty), edge)
