"""One throw of 2d6, with the chain that a 12 starts and the severity that a 2 calls for."""

from collections import Counter
from collections.abc import Iterator
from math import prod
from typing import Literal, Self

from pydantic import Field

from rules.dice import Dice
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.values import Value

FUMBLE, CRITICAL = 2, 12
MAX_MULTIPLIERS = 20
WAYS = Counter(first + second for first in range(1, 7) for second in range(1, 7))
ALL_WAYS = WAYS.total()

Kind = Literal["fumble", "plain", "critical"]
# What a throw counts for against another: its kind first, then its total.
Rank = tuple[int, int]
FUMBLED: Rank = (0, 0)

OWN_DICE = _("Throw %(count)sd6 for the character, and add the faces.")
TIE_DICE = _("A tie. Throw %(count)sd6 for the character again, and add the faces.")
_MULTIPLIER_DICE = _("A critical! Throw %(count)sd6 for the multiplier, and add the faces.")
_SEVERITY_DICE = _("A fumble. Throw %(count)sd6 for its severity, and add the faces.")


class Throw(Value):
    faces: list[int]
    kind: Kind = "plain"
    further: list[list[int]] = Field(default=[], description="Multiplier or severity pairs.")
    multipliers: list[int] = []
    severity: int | None = None
    base: int | None = Field(description="The total before its multipliers.")
    total: int | None
    total_text: str | None

    @property
    def rank(self) -> Rank:
        assert self.total is not None
        return rank_of(self.kind, self.total)

    def without_totals(self) -> Self:
        return self.but(base=None, total=None, total_text=None)


class Round(Value):
    character: Throw
    opponent: Throw | None = Field(default=None, description="Or the difficulty's dice.")

    def showing(self, character: bool, opponent: bool) -> Self:
        theirs = self.opponent and (self.opponent if opponent else self.opponent.without_totals())
        own = self.character if character else self.character.without_totals()
        return self.but(character=own, opponent=theirs)


def kind_of(natural: int) -> Kind:
    return "critical" if natural == CRITICAL else "fumble" if natural == FUMBLE else "plain"


def rank_of(kind: Kind, total: int) -> Rank:
    return FUMBLED if kind == "fumble" else (2 if kind == "critical" else 1, total)


def pair(dice: Dice, prompt: str) -> list[int]:
    """Someone who rolls by hand is told what the next dice are for."""
    try:
        return dice.throw(2, 6)
    except BadInput as refusal:
        if refusal.code == "more_dice_needed":
            refusal.message = prompt
        raise


def sums(dice: Dice, count: int) -> list[int]:
    faces = dice.throw(2 * count, 6)
    return [first + second for first, second in zip(faces[::2], faces[1::2], strict=True)]


def throw_plain(bonus: int, dice: Dice, prompt: str) -> Throw:
    """With no criticals and no fumbles."""
    faces = pair(dice, prompt)
    total = sum(faces) + bonus
    return Throw(faces=faces, base=total, total=total, total_text=str(total))


def throw(bonus: int, dice: Dice, prompt: str) -> Throw:
    first = throw_plain(bonus, dice, prompt)
    natural = sum(first.faces)
    if natural == FUMBLE:
        faces = pair(dice, _SEVERITY_DICE)
        return first.but(kind="fumble", further=[faces], severity=sum(faces))
    if natural != CRITICAL:
        return first
    further = [pair(dice, _MULTIPLIER_DICE)]
    while _goes_on(sum(further[-1]), len(further)):
        further.append(pair(dice, _MULTIPLIER_DICE))
    multipliers = [sum(faces) for faces in further]
    total = (natural + bonus) * prod(multipliers)
    return first.but(
        kind="critical",
        further=further,
        multipliers=multipliers,
        total=total,
        total_text=str(total),
    )


def ranks(bonus: int) -> Counter[Rank]:
    """Every rank that a throw can have, weighted as if each threw the longest chain's dice."""
    weights: Counter[Rank] = Counter()
    for natural, ways in WAYS.items():
        kind = kind_of(natural)
        chains = _chains() if kind == "critical" else [(1, ALL_WAYS**MAX_MULTIPLIERS)]
        for factor, weight in chains:
            weights[rank_of(kind, (natural + bonus) * factor)] += ways * weight
    return weights


def _goes_on(multiplier: int, length: int) -> bool:
    return multiplier == CRITICAL and length < MAX_MULTIPLIERS


def _chains() -> Iterator[tuple[int, int]]:
    for length in range(1, MAX_MULTIPLIERS + 1):
        so_far, unthrown = CRITICAL ** (length - 1), ALL_WAYS ** (MAX_MULTIPLIERS - length)
        for last, ways in WAYS.items():
            if not _goes_on(last, length):
                yield so_far * last, ways * unthrown
