from fractions import Fraction

import icepool
import pytest

from rules.results import Sight
from tests.rules.two_d6.playing import (
    CASES,
    LONGEST_CHAIN,
    act,
    chances,
    made,
    refusal,
    strong,
    table_with,
)

GUNNER = made(
    skills=[{"id": "gun", "name": "Лёгкий бластер", "value": 7}],
    modifiers=[
        {"id": "implant", "name": "Implant", "value": 3},
        {"id": "run", "name": "On the run", "value": 6, "applies_to": "difficulty"},
    ],
    injuries=[{"id": "arm", "name": "Arm", "modifier": -2}],
)


def lift(value, difficulty, faces, **more):
    return act(strong(value), "check", faces, stat="strength", difficulty=difficulty, **more)[1]


@pytest.mark.parametrize("case", CASES["checks"], ids=lambda case: case["name"])
def test_known_checks(case):
    result = lift(case["value"], case["difficulty"], case["faces"])
    assert result.model_dump(include=set(case["result"])) == case["result"]


@pytest.mark.parametrize("case", CASES["odds"])
def test_known_odds(case):
    at = table_with("static" if case["static"] else "rolled")
    odds = chances(
        strong(case["value"]), "check", at, stat="strength", difficulty=case["difficulty"]
    )
    assert {outcome: str(chance) for outcome, chance in odds.items() if chance} == case["odds"]


@pytest.mark.parametrize("way", ["rolled", "static"])
@pytest.mark.parametrize("difficulty", range(0, 25))
def test_odds_agree_with_icepool(way, difficulty):
    def outcome(own, theirs):
        if own in (2, 12):
            return "fumble" if own == 2 else "critical"
        if way == "rolled" and own + 10 == difficulty + theirs:
            return icepool.Reroll
        return "success" if own + 10 > difficulty + theirs else "failure"

    expected = icepool.map(outcome, 2 @ icepool.d6, 2 @ icepool.d6 if way == "rolled" else 0)
    odds = chances(strong(10), "check", table_with(way), stat="strength", difficulty=difficulty)
    assert odds == {name: Fraction(expected.probability(name)) for name in odds}


def test_every_round_of_a_tie_is_kept():
    rounds = lift(9, 12, [3, 3, 1, 2, 2, 2, 3, 3]).rounds
    assert [(one.character.total, one.opponent.total) for one in rounds] == [(15, 15), (13, 18)]


@pytest.mark.parametrize(("faces", "outcome"), [([2, 3], "failure"), ([3, 3], "success")])
def test_a_static_difficulty_takes_no_dice_and_wins_ties(faces, outcome):
    result = lift(7, 12, faces, at=table_with("static"))
    assert (result.outcome, result.against) == (outcome, 12)


@pytest.mark.parametrize("faces", [[6, 6, 1, 1], [1, 1, 3, 3]])
def test_the_difficulty_is_not_thrown_after_a_critical_or_a_fumble(faces):
    result = lift(7, 999, faces)
    assert result.outcome == ("critical" if faces[0] == 6 else "fumble")
    assert result.against is None


def test_the_chain_stops_after_twenty_multipliers():
    result = lift(7, 6, LONGEST_CHAIN)
    assert result.rounds[0].character.multipliers == [12] * 20
    assert (result.total, result.total_text) == (19 * 12**20, str(19 * 12**20))


def test_modifiers_go_each_to_its_own_side():
    shot = {"skill": "gun", "difficulty": 6, "modifiers": ["implant", "run", "arm"]}
    _, result = act(GUNNER, "check", [3, 4, 1, 2], modifier=1, difficulty_modifier=-4, **shot)
    assert (result.total, result.against) == (7 + 7 + 3 - 2 + 1, 3 + 6 + 6 - 4)


def test_a_critical_multiplies_only_the_modifiers_of_the_roll():
    shot = {"skill": "gun", "difficulty": 6, "modifiers": ["implant", "run"]}
    assert act(GUNNER, "check", [6, 6, 2, 3], **shot)[1].total == (12 + 7 + 3) * 5


def test_a_skill_is_found_however_its_name_is_typed():
    _, result = act(GUNNER, "check", skill=" легкий  БЛАСТЕР", difficulty=6)
    assert result.character.skill == "Лёгкий бластер"


@pytest.mark.parametrize(
    ("trait", "code"),
    [({"skill": "Sword"}, "unknown_skill"), ({"stat": "midichlorians"}, "no_force")],
)
def test_a_missing_trait_is_refused_unless_the_gm_asked_for_it(trait, code):
    assert refusal(GUNNER, "check", difficulty=6, **trait).code == code
    assert act(GUNNER, "check", difficulty=6, request="asked", **trait)[1].character.value == 0


@pytest.mark.parametrize(
    ("faces", "purpose"),
    [
        ([3], "for the character"),
        ([3, 4], "for the difficulty"),
        ([3, 4, 3, 4], "A tie"),
        ([6, 6, 6, 6], "for the multiplier"),
        ([1, 1], "severity"),
    ],
)
def test_someone_who_rolls_by_hand_is_told_what_the_next_dice_are_for(faces, purpose):
    asked = refusal(strong(7), "check", faces=faces, stat="strength", difficulty=7)
    assert asked.code == "more_dice_needed"
    assert purpose in asked.message
    assert len(asked.extra["next_dice"]) == 2 - len(faces) % 2


@pytest.mark.parametrize("stat", ["vitality", "empathy"])
def test_will_gives_one_more_try_at_the_same_difficulty(stat):
    sheet = made(stats={"will": 11})
    _, failed = act(sheet, "check", [1, 2, 3, 3], stat=stat, difficulty=8, difficulty_modifier=2)
    _, again = act(sheet, "retry", [1, 2, 3, 3], table_with(last_roll=failed))
    assert (again.character.stat, again.total, again.against) == ("will", 14, 16)
    assert refusal(sheet, "retry", at=table_with(last_roll=again)).code == "nothing_to_retry"


@pytest.mark.parametrize(("stat", "faces"), [("agility", [1, 2, 5, 5]), ("empathy", [5, 5, 1, 2])])
def test_will_does_not_help_after_other_checks(stat, faces):
    _, last = act(made(), "check", faces, stat=stat, difficulty=7)
    assert refusal(made(), "retry", at=table_with(last_roll=last)).code == "nothing_to_retry"


def test_a_tie_does_not_give_away_a_closed_sheet_through_the_difficulty():
    plain, tied = lift(90, 87, [3, 4, 1, 2]), lift(90, 87, [3, 3, 4, 5, 3, 4, 1, 2])
    assert plain.seen(Sight(sheet=False)).against == 90
    seen = tied.seen(Sight(sheet=False)).model_dump_json()
    assert not any(str(number) in seen for number in (87, 90, 96, 97))


def test_a_hidden_difficulty_leaves_the_players_own_numbers():
    seen = lift(9, 500, [3, 4, 1, 2]).seen(Sight(difficulty=False))
    assert seen.total == 16
    assert "50" not in seen.model_dump_json()
