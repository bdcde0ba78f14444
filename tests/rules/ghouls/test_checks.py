from fractions import Fraction

import icepool
import pytest

from rules.refusals import Refusal
from rules.results import Sight
from tests.rules.ghouls.playing import CASES, forecast, pool_of, sheet_of, table_of, take

MOTH = sheet_of(
    attributes={"grace": 3},
    qualities=[
        {"id": "courier", "name": "Courier"},
        {"id": "roofs", "name": "Rooftops"},
        {"id": "curious", "name": "Curious", "positive": False},
        {"id": "wanted", "name": "Wanted", "positive": False},
    ],
    gear=[
        {"kind": "kagune", "qualities": [{"id": "swift", "name": "Swift"}]},
        {"name": "Boots", "qualities": [{"id": "quiet", "name": "Quiet"}]},
    ],
)


@pytest.mark.parametrize("case", CASES["checks"], ids=str)
def test_known_throws(case):
    sheet, asked = pool_of(case["pool"])
    after, result = take(sheet, "check", case["faces"], **asked)
    assert result.model_dump(include={"pool", "outcome", "ones"}) | {"faces": case["faces"]} == case
    # A 1 is a hint for the GM, and does nothing by itself.
    assert after == sheet


@pytest.mark.parametrize("case", CASES["odds"], ids=lambda case: str(case["pool"]))
def test_known_odds(case):
    sheet, asked = pool_of(case["pool"])
    odds = forecast(sheet, "check", **asked).odds
    assert {outcome: str(chance) for outcome, chance in odds.items()} == case["odds"]


@pytest.mark.parametrize("empty_pool", ["lowest_of_two", "one_die"])
@pytest.mark.parametrize(("negative_qualities", "lost"), [("once", 1), ("each", 3)])
@pytest.mark.parametrize("helping", [0, 1, 2, 3, 5, 12, 49])
def test_odds_agree_with_icepool(helping, negative_qualities, lost, empty_pool):
    signs = [True] * helping + [False] * 3
    qualities = [{"name": "Q", "positive": sign} for sign in signs]
    sheet = sheet_of(attributes={"might": 2}, qualities=qualities)
    table = table_of(negative_qualities=negative_qualities, empty_pool=empty_pool)
    used = [quality.id for quality in sheet.qualities]
    odds = forecast(sheet, "check", table, attribute="might", qualities=used).odds

    size = 2 + helping - lost
    lower = size < 1 and empty_pool == "lowest_of_two"

    def outcome(ends):
        read = ends[0] if lower else ends[-1]
        if read < 3:
            return "catastrophe" if ends[0] == 1 else "failure"
        return "partial" if read < 5 else "success"

    pool = icepool.d6.pool(2 if lower else max(size, 1))
    die = pool[1, ..., 1].expand().map(outcome, star=False)
    assert odds == {name: die.probability(name) for name in die.outcomes()}


@pytest.mark.parametrize(
    ("asked", "once", "each"),
    [
        ({}, 3, 3),
        ({"attribute": "might"}, 2, 2),
        ({"qualities": ["courier", "roofs"]}, 5, 5),
        ({"qualities": ["courier", "courier"]}, 4, 4),
        ({"qualities": ["quiet"]}, 4, 4),
        ({"qualities": ["curious"]}, 2, 2),
        ({"qualities": ["curious", "wanted"]}, 2, 1),
        ({"danger": True}, 2, 2),
        ({"hungry": True}, 4, 4),
        ({"attribute": "might", "qualities": ["curious", "wanted"], "danger": True}, 0, -1),
    ],
)
def test_the_pool_is_the_sum_of_what_applies(asked, once, each):
    for switch, size in [("once", once), ("each", each)]:
        table = table_of(negative_qualities=switch)
        plan = forecast(MOTH, "check", table, **{"attribute": "grace"} | asked).plan
        assert plan.pool == size == sum(term.dice for term in plan.terms)


def test_the_sum_is_not_clamped_before_the_hungry_die():
    sheet, asked = pool_of(-1)
    plan = forecast(sheet, "check", hungry=True, **asked).plan
    assert (plan.pool, plan.throws, plan.reads) == (0, 2, "lowest")


def test_an_empty_pool_can_be_one_die():
    sheet, asked = pool_of(-1)
    _, result = take(sheet, "check", [5], table_of(empty_pool="one_die"), **asked)
    assert (result.pool, result.outcome) == (-1, "success")


def test_the_deciding_die_is_picked_out():
    assert take(MOTH, "check", [2, 6, 4], attribute="grace")[1].deciding == 1
    sheet, asked = pool_of(0)
    assert take(sheet, "check", [6, 4], **asked)[1].deciding == 1


def test_a_pool_holds_fifty_dice():
    sheet, asked = pool_of(51)
    with pytest.raises(Refusal, match="pool_too_large"):
        take(sheet, "check", **asked)


def test_a_kagune_helps_only_while_it_is_active():
    asked = {"attribute": "grace", "qualities": ["swift"]}
    with pytest.raises(Refusal, match="kagune_inactive"):
        take(MOTH, "check", **asked)
    assert take(MOTH.but(kagune_active=True), "check", [2] * 4, **asked)[1].pool == 4


def test_the_hunger_die_comes_last_and_stays_out_of_the_outcome():
    after, result = take(MOTH, "check", [2, 2, 2, 1], attribute="might", hungry=True)
    assert (result.outcome, result.ones, after.hunger_die) == ("failure", 0, 4)
    after, result = take(MOTH, "check", [2, 2, 1, 6], attribute="might", hungry=True)
    assert (result.outcome, result.ones, after.hunger_die) == ("catastrophe", 1, 6)


@pytest.mark.parametrize(
    ("hunger", "hungry", "risk"),
    [
        ({"hunger_die": 2}, True, Fraction(1, 2)),
        ({"hunger_die": 2}, False, 0),
        ({"hunger_die": 4}, True, 0),
        ({"hunger_die": 2, "frenzy": True}, True, 0),
    ],
)
def test_the_risk_is_that_of_starting_a_frenzy(hunger, hungry, risk):
    risks = forecast(MOTH.but(**hunger), "check", attribute="might", hungry=hungry).risks
    assert risks["frenzy"] == risk


@pytest.mark.parametrize("sight", [Sight(sheet=False), Sight(difficulty=False)])
def test_a_closed_sheet_and_a_hidden_danger_stay_out_of_the_result(sight):
    _, result = take(MOTH, "check", [6, 1, 1], attribute="grace", qualities=["roofs"], danger=True)
    for secret in ("Rooftops", "danger"):
        assert secret in result.seen(Sight()).model_dump_json()
        assert secret not in result.seen(sight).model_dump_json()
    assert result.seen(sight).outcome == "success"


def test_a_recap_hears_of_catastrophes_and_frenzies():
    starving = MOTH.but(hunger_die=2)
    _, worst = take(starving, "check", [1, 2, 2, 1], attribute="might", hungry=True)
    _, plain = take(starving, "check", [2, 2, 2, 2], attribute="might", hungry=True)
    assert (worst.turning_points(), plain.turning_points()) == (["catastrophe", "frenzy"], [])
