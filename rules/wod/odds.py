"""Exact odds of a throw: count the ways to each number of hits and of 1s, and judge each pair.

Added dice can go on for ever, yet nothing is cut off. Once the hits outnumber the 1s by MANY,
more of them change nothing that is asked here, so all such throws are judged as one.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import get_args

from rules.wod.house_rules import HouseRules
from rules.wod.throws import Outcome, Throw, judge, tens

MANY = 5


@dataclass(frozen=True)
class Chances:
    outcomes: dict[str, Fraction]
    # Of one success or more, two or more, and so on up to MANY.
    at_least: list[Fraction]


def chances(throw: Throw, house_rules: HouseRules) -> Chances:
    most_hits = throw.pool + MANY
    # Every weight is out of 10 ** (pool + most_hits), so that the sums stay whole numbers.
    scales = [10**power for power in range(most_hits, -1, -1)]
    weights: Counter[tuple[Outcome, int]] = Counter()
    ways = [1] + [0] * most_hits
    for ones in range(throw.pool, -1, -1):
        ways = ways[: ones + MANY]
        places = comb(throw.pool, ones)
        left = 9 ** (throw.pool - ones) * scales[0]
        for hits, count in enumerate(ways):
            weight = count * scales[hits]
            weights[judge(hits, ones, throw, house_rules)] += places * weight
            left -= weight
        weights[judge(ones + MANY, ones, throw, house_rules)] += places * left
        ways = _one_more_die(ways, throw.difficulty, tens(throw, house_rules))

    whole = 10**throw.pool * scales[0]
    outcomes = dict.fromkeys(get_args(Outcome), 0)
    at_least = [0] * MANY
    for (outcome, successes), weight in weights.items():
        outcomes[outcome] += weight
        for place in range(min(successes, MANY)):
            at_least[place] += weight
    return Chances(
        {outcome: Fraction(weight, whole) for outcome, weight in outcomes.items()},
        [Fraction(weight, whole) for weight in at_least],
    )


def _one_more_die(ways: list[int], difficulty: int, ten: str) -> list[int]:
    """Add a die that is not a 1. With n dice, the chance of h hits is `ways[h] / 10 ** (n + h)`.

    The extra tenth for each hit leaves room for the die that a 10 may add.
    """
    misses, plain_hits = difficulty - 2, 10 - difficulty
    once, twice = {
        "plain": (10 * plain_hits + 10, 0),
        "double": (10 * plain_hits, 100),
        "reroll": (10 * plain_hits + 1, 0),
    }[ten]
    shifted = zip(ways, [0, *ways], [0, 0, *ways], strict=False)
    after = [misses * same + once * one + twice * two for same, one, two in shifted]
    # Any run of 10s can come before the die that ends it, which makes a running sum. That last
    # die may be a 1 if it was added: hence the 1 in `once`.
    return list(accumulate(after)) if ten == "reroll" else after
