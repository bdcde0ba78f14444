"""Free rolls, in dice notation as people type it: `2к6 + 3 прыжок`."""

from rules.dice import Dice
from rules.notation.reading import Reader
from rules.notation.rolling import FreeRoll, work_out

__all__ = ["FreeRoll", "roll"]


def roll(text: str, dice: Dice) -> tuple[FreeRoll, str]:
    """The result, and the label that followed. No die is thrown until all the text is read."""
    expression = Reader(text).read()
    return work_out(expression, dice), expression.label
