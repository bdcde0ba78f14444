from fractions import Fraction

import icepool
import pytest

from rules.dice import HandDice
from rules.results import Awaited
from rules.two_d6.initiative import by_reaction
from tests.rules.two_d6.playing import CASES, act, chances, made, refusal, strong, table_with

TWO_DICE = 2 @ icepool.d6


def against(value, level=1, **more):
    return {"stat": "strength", "opponent_value": value, "opponent_level": level, **more}


def icepool_side(value):
    factor = TWO_DICE
    for _link in range(19):
        factor = TWO_DICE.map({12: 12 * factor})
    critical = factor.map(lambda times: (2, (12 + value) * times))
    return TWO_DICE.map(lambda n: critical if n == 12 else (0, 0) if n == 2 else (1, n + value))


def icepool_contest(own, theirs, seniority):
    def winner(mine, other):
        if mine[0] == other[0] == 0:
            return "neither"
        if (mine, seniority) == (other, 0):
            return icepool.Reroll
        return "character" if (mine, seniority) > (other, 0) else "opponent"

    return icepool.map(winner, own, theirs, star=False)


@pytest.mark.parametrize("case", CASES["contests"], ids=lambda case: case["name"])
def test_known_contests(case):
    sheet = strong(case["value"], level=case["level"])
    asked = against(case["opponent_value"], case["opponent_level"])
    _, result = act(sheet, "contest", case["faces"], **asked)
    assert result.model_dump(include=set(case["result"])) == case["result"]
    assert result.by_level == (case["name"] == "level breaks a tie")


@pytest.mark.parametrize(
    ("own", "theirs", "faces", "winner"),
    [
        (0, 900, [6, 6, 1, 1, 5, 6], "character"),
        (900, 0, [5, 6, 6, 6, 1, 1], "opponent"),
        (900, 0, [1, 1, 3, 3, 1, 2], "opponent"),
        (0, 900, [1, 2, 1, 1, 3, 3], "character"),
    ],
)
def test_a_critical_or_a_fumble_decides_whatever_the_totals(own, theirs, faces, winner):
    assert act(strong(own), "contest", faces, **against(theirs))[1].winner == winner


@pytest.mark.parametrize(
    ("value", "modifier", "theirs", "level"),
    [(7, 0, 7, 1), (9, 0, 8, 2), (4, 2, 12, 0), (0, -12, 0, 1), (0, -20, 3, 1)],
)
def test_odds_agree_with_icepool(value, modifier, theirs, level):
    expected = icepool_contest(icepool_side(value + modifier), icepool_side(theirs - 1), 1 - level)
    asked = against(theirs, level, modifier=modifier, opponent_modifier=-1)
    odds = chances(strong(value), "contest", **asked)
    assert odds == {winner: Fraction(expected.probability(winner)) for winner in odds}


def test_a_contest_takes_no_modifier_of_the_difficulty():
    sheet = made(modifiers=[{"id": "run", "name": "Run", "value": 6, "applies_to": "difficulty"}])
    assert refusal(sheet, "contest", **against(7, modifiers=["run"])).code == "no_difficulty"


def challenged(faces):
    at = table_with(me="ann")
    return act(strong(8), "challenge", faces, at, stat="strength", opponent="bo")[1]


def test_equal_levels_take_turns_to_throw_again():
    def reply(me, earlier, name, faces, **asked):
        return act(made(), name, faces, table_with(me=me, answering=earlier), **asked)[1]

    opening = challenged([2, 3])
    assert opening.awaits() == Awaited("bo", "answer")
    tie = reply("bo", opening, "answer", [2, 2], stat="agility", modifier=2)
    assert (tie.winner, tie.awaits()) == (None, Awaited("ann", "throw_again"))
    second = reply("ann", tie, "throw_again", [5, 5])
    assert second.awaits() == Awaited("bo", "throw_again")
    end = reply("bo", second, "throw_again", [3, 3])
    assert (end.winner, end.awaits(), end.others()) == ("opponent", None, ["ann"])
    assert [(one.character.total, one.opponent.total) for one in end.rounds] == [(13, 13), (15, 18)]


def test_the_odds_of_an_answer_count_the_throw_already_made():
    afresh = icepool_contest(icepool_side(7), icepool_side(8), 0)
    expected = TWO_DICE.map(lambda n: afresh if n == 6 else "character" if n > 6 else "opponent")
    at = table_with(me="bo", answering=challenged([2, 3]))
    odds = chances(made(), "answer", at, stat="will")
    assert odds == {winner: Fraction(expected.probability(winner)) for winner in odds}


def test_an_answer_with_a_misspelt_skill_is_refused():
    at = table_with(me="bo", answering=challenged([2, 3]))
    assert refusal(made(), "answer", at=at, skill="Blastr", request="it").code == "unknown_skill"


def test_turns_go_by_reaction_then_level_then_dice():
    def runner(reaction, level):
        return made(stats={"reaction": reaction}, level=level)

    sheets = {"slow": runner(3, 9), "a": runner(8, 1), "b": runner(8, 1), "senior": runner(8, 2)}
    dice = HandDice([3, 4, 5, 2, 1, 2, 6, 5])
    assert by_reaction(sheets, dice) == ["senior", "b", "a", "slow"]
    assert not dice.left
