from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import median
from time import perf_counter

import icepool

from rules.dice import MAX_POOL
from tests.bench.figures import Finding, ms
from tests.rules.ghouls import playing as ghouls
from tests.rules.two_d6 import playing as two_d6
from tests.rules.two_d6 import test_contests as contests
from tests.rules.wod import playing as wod
from tests.rules.wod.test_odds import by_icepool

WHAT = "Exact odds of the largest pool, uncached, against icepool"
GOAL = "faster, in every system"
SECONDS = 90


def _chances(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def _by_successes(die):
    signs = {"success": ">", "failure": "==", "botch": "<"}
    return {outcome: die.probability(sign, 0) for outcome, sign in signs.items()}


def ghouls_check():
    def outcome(ends):
        return {1: "catastrophe", 2: "failure", 3: "partial", 5: "success"}[
            ends[1] if ends[1] > 2 else ends[0]
        ]

    def theirs():
        # Faces that read alike are merged first, which spares icepool work.
        pool = icepool.Die([1, 2, 3, 3, 5, 5]).pool(MAX_POOL)
        return _chances(pool[1, ..., 1].expand().map(outcome, star=False))

    sheet, asked = ghouls.pool_of(MAX_POOL)
    return lambda: ghouls.forecast(sheet, "check", **asked).odds, theirs


def two_d6_contest():
    def theirs():
        return _chances(contests.icepool_contest(*map(contests.icepool_side, (9, 8)), 0))

    return partial(two_d6.chances, two_d6.strong(9), "contest", **contests.against(8)), theirs


def wod_roll(botch):
    def theirs():
        if botch == "no_successes":
            return _by_successes(by_icepool(MAX_POOL, 6, "double", botch, "action", None))
        # Under this rule one number a die is enough, and icepool is far quicker with that.
        return _by_successes(MAX_POOL @ icepool.Die([-1, 0, 0, 0, 0, 1, 1, 1, 1, 2]))

    play = wod.Play(rules={"botch": botch, "specialty": "double"})
    return lambda: play.odds(pool=MAX_POOL, difficulty=6, specialty=True).odds, theirs


CASES = {
    f"`ghouls`, {MAX_POOL} dice": ghouls_check,
    "`two_d6`, a contest": two_d6_contest,
    f"`wod`, {MAX_POOL} dice": partial(wod_roll, "net_negative"),
    f"`wod`, {MAX_POOL} dice, a botch only with no successes": partial(wod_roll, "no_successes"),
}


def first_call(case, side):
    work = CASES[case]()[side]
    start = perf_counter()
    odds = work()
    return perf_counter() - start, {outcome: chance for outcome, chance in odds.items() if chance}


def measure(run):
    times = {}
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for case in CASES:
            calls = [
                fresh.submit(first_call, case, side).result() for side in [0, 1] * run.size(3, 1)
            ]
            taken, answers = zip(*calls, strict=True)
            assert all(answer == answers[0] for answer in answers), f"{case}: {answers[:2]}"
            times[case] = median(taken[::2]), median(taken[1::2])
    figure = "; ".join(
        f"{case}: {ms(ours)} against {ms(theirs)}, **{theirs / ours:,.1f} times as fast**"
        for case, (ours, theirs) in times.items()
    )
    faster = all(ours < theirs for ours, theirs in times.values())
    yield Finding(f"{figure}. The fractions are equal", faster)
