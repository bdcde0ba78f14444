from fractions import Fraction

import icepool
import pytest

from rules.ghouls.explorers import Fast, frenzy_within
from rules.ghouls.house_rules import HouseRules
from rules.refusals import Refusal
from rules.results import Sight
from tests.rules.ghouls.playing import CASES, forecast, sheet_of, take

FRENZIED = sheet_of(hunger_die=2, frenzy=True)


@pytest.mark.parametrize("case", CASES["hunger"], ids=str)
@pytest.mark.parametrize(
    ("action", "pool", "asked"),
    [
        ("hunger_check", [], {}),
        ("activate_kagune", [], {}),
        ("check", [3, 3, 3], {"attribute": "might", "hungry": True}),
    ],
)
def test_known_hunger_checks(case, action, pool, asked):
    after, _ = take(sheet_of(hunger_die=case["die"]), action, [*pool, case["face"]], **asked)
    assert (after.hunger_die, after.frenzy) == (case["die_after"], case["frenzy"])
    assert after.kagune_active == (action == "activate_kagune")


@pytest.mark.parametrize("case", CASES["feeding"], ids=str)
def test_known_meals(case):
    after, _ = take(sheet_of(hunger_die=case["die"]), "feed", gorge=case["gorge"])
    assert after.hunger_die == case["die_after"]


@pytest.mark.parametrize("face", [1, 2])
def test_a_frenzy_outlasts_any_hunger_check_and_does_not_start_twice(face):
    after, result = take(FRENZIED, "hunger_check", [face])
    assert after == FRENZIED
    assert result.turning_points() == []


def test_a_frenzy_under_way_is_not_told_to_those_who_may_not_read_the_sheet():
    _, result = take(FRENZIED, "check", [3, 3, 3, 2], attribute="might", hungry=True)
    assert result.seen(Sight(difficulty=False)).hunger.frenzy is True
    assert result.seen(Sight(sheet=False)).hunger.frenzy is None


def test_a_frenzy_forbids_no_action():
    assert take(FRENZIED, "check", [6, 1], attribute="senses")[1].outcome == "success"
    assert take(FRENZIED, "activate_kagune", [2])[0].kagune_active


def test_feeding_ends_a_frenzy():
    after, result = take(FRENZIED, "feed")
    assert (after.frenzy, after.hunger_die, result.ended_frenzy) == (False, 6, True)


def test_an_active_kagune_is_retracted_for_free_and_not_activated_again():
    active = sheet_of(kagune_active=True)
    with pytest.raises(Refusal, match="kagune_active"):
        take(active, "activate_kagune", [3])
    hidden, _ = take(active, "retract_kagune")
    assert hidden == active.but(kagune_active=False)
    with pytest.raises(Refusal, match="kagune_inactive"):
        take(hidden, "retract_kagune")


def test_stepping_hunger_down_ends_in_a_frenzy():
    sheet, steps = sheet_of(hunger_die=10), []
    while not sheet.frenzy:
        sheet, result = take(sheet, "step_hunger")
        steps.append((sheet.hunger_die, *result.turning_points()))
    assert steps == [(8,), (6,), (4,), (2,), (2, "frenzy")]
    with pytest.raises(Refusal, match="already_in_frenzy"):
        take(sheet, "step_hunger")


def test_a_step_during_a_frenzy_is_no_new_frenzy():
    assert take(sheet_of(frenzy=True), "step_hunger")[1].turning_points() == []


@pytest.mark.parametrize(
    ("action", "asked"),
    [
        *((name, {}) for name in ["hunger_check", "activate_kagune", "retract_kagune", "feed"]),
        ("step_hunger", {}),
        ("check", {"attribute": "might", "hungry": True}),
    ],
)
def test_humans_have_no_hunger_and_no_kagune(action, asked):
    with pytest.raises(Refusal, match="not_a_ghoul"):
        take(sheet_of(kind="human"), action, **asked)


@pytest.mark.parametrize("sides", [2, 4, 6, 8, 10])
def test_the_odds_of_a_hunger_check(sides):
    odds = forecast(sheet_of(hunger_die=sides), "hunger_check").odds
    possible = {outcome: chance for outcome, chance in odds.items() if chance}
    one = Fraction(1, sides)
    assert possible == {"holds": 1 - one, "frenzy" if sides == 2 else "shrinks": one}


@pytest.mark.parametrize("sides", [2, 4, 6, 8, 10])
def test_the_chance_of_a_frenzy_within_some_checks_agrees_with_icepool(sides):
    def check(die):  # 0 stands for a frenzy.
        return (icepool.d(die) == 1).if_else(die - 2, die) if die else 0

    chart = frenzy_within(Fast(hunger_die=sides, checks=12), HouseRules())
    assert list(chart) == list(range(1, 13))
    hunger = icepool.Die([sides])
    for row in chart.values():
        hunger = hunger.map(check)
        assert row == {"frenzy": hunger.probability(0), "no_frenzy": 1 - hunger.probability(0)}
