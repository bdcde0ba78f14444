"""Turn order: by Reaction, then by level, then by 2d6."""

from collections.abc import Mapping
from itertools import groupby

from rules.dice import Dice
from rules.two_d6.sheet import Sheet
from rules.two_d6.throws import sums


def by_reaction(sheets: Mapping[str, Sheet], dice: Dice) -> list[str]:
    scores = {character: (s.stats.reaction, s.level) for character, s in sheets.items()}
    return _in_order(scores, dice)


def _in_order(scores: Mapping[str, tuple[int, ...]], dice: Dice) -> list[str]:
    order = []
    best_first = sorted(scores, key=scores.__getitem__, reverse=True)
    for _score, group in groupby(best_first, scores.__getitem__):
        tied = list(group)
        if len(tied) > 1:
            thrown = zip(tied, sums(dice, len(tied)), strict=True)
            tied = _in_order({character: (total,) for character, total in thrown}, dice)
        order += tied
    return order
