"""The odds, checked two ways: against icepool, and by playing every possible throw."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

from tests.rules.wod.playing import WOD, Play


@cache
def scores(pool, difficulty, tens):
    """(successes, 1s). Rerolls go deep enough that more of them could change no answer."""
    below_ten = [int(face >= difficulty) for face in range(1, 10)]
    added = icepool.Die([0])
    for _depth in range(pool + 5 if tens == "reroll" else 0):
        added = icepool.Die([*below_ten, added + 1])
    ten = icepool.vectorize(added + (2 if tens == "double" else 1), 0)
    others = [icepool.vectorize(hits, 0) for hits in below_ten[1:]]
    return pool @ icepool.Die([icepool.vectorize(0, 1), *others, ten])


def by_icepool(pool, difficulty, tens, botch, kind, willpower):
    """Successes, with a botch as -1."""

    def successes(hits, ones):
        ones *= kind == "action"
        if ones > hits and (botch == "net_negative" or hits == 0):
            return 0 if willpower == "no_botch" else -1
        return max(hits - ones, 0) + (willpower == "auto_success")

    return scores(pool, difficulty, tens).map(successes, star=True)


def agree(pool, difficulty, tens, botch, kind, willpower):
    rules = {"botch": botch, "specialty": "reroll" if tens == "reroll" else "double"}
    asked = {"pool": pool, "difficulty": difficulty, "kind": kind, "willpower": willpower}
    ours = Play(line="mage", rules=rules).odds(specialty=tens != "plain", **asked)
    theirs = by_icepool(pool, difficulty, tens, botch, kind, willpower)
    assert ours.odds == {
        "success": theirs.probability(">", 0),
        "failure": theirs.probability(0),
        "botch": theirs.probability(-1),
    }
    assert ours.plan.at_least == [float(theirs.probability(">=", n)) for n in range(1, 6)]


@pytest.mark.parametrize("tens", ["plain", "double", "reroll"])
@pytest.mark.parametrize("botch", ["net_negative", "no_successes"])
@pytest.mark.parametrize(
    ("kind", "willpower"),
    [("action", "no_botch"), *product(["action", "damage", "soak"], [None, "auto_success"])],
)
def test_every_switch_agrees_with_icepool(tens, botch, kind, willpower):
    for pool, difficulty in [*product([1, 3], range(2, 11)), (2, 6), (6, 8)]:
        agree(pool, difficulty, tens, botch, kind, willpower)


@pytest.mark.slow
@pytest.mark.parametrize(("pool", "tens"), [(50, "plain"), (50, "double"), (14, "reroll")])
def test_large_pools_agree_with_icepool(pool, tens):
    agree(pool, 9, tens, "net_negative", "action", None)


@pytest.mark.parametrize("botch", ["net_negative", "no_successes"])
def test_the_odds_are_those_of_the_roll_itself(botch):
    play, asked = Play(rules={"botch": botch}), {"pool": 3, "difficulty": 8, "specialty": True}
    throws = product(range(1, 11), repeat=3)
    outcomes = Counter(play.do("roll", faces=list(faces), **asked).outcome for faces in throws)
    assert play.odds(**asked).odds == {key: Fraction(n, 1000) for key, n in outcomes.items()}


def test_the_forecast_warns_of_the_last_point():
    assert Play(points=1).odds(pool=3, willpower="no_botch").risks == {"last_point": 1}
    assert Play(points=2).odds(pool=3, willpower="no_botch").risks == {"last_point": 0}
    assert Play(points=1).odds(pool=3).risks == {"last_point": 0}


def test_the_explorers_chart_the_same_odds():
    by_pool, by_difficulty, starting = (
        explorer.chart(explorer.input(), WOD.house_rules()) for explorer in WOD.explorers
    )
    assert by_pool[5] == by_difficulty[6] == Play().odds(pool=5).odds
    assert [starting[rating]["starts_full"] * 10 for rating in (1, 4, 5, 8, 10)] == [10, 7, 8, 7, 5]
