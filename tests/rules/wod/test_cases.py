import json
from fractions import Fraction
from pathlib import Path

import pytest

from tests.rules.wod.playing import Play

CASES = json.loads((Path(__file__).parents[2] / "cases/wod.json").read_text())


@pytest.mark.parametrize("case", CASES["module_start"])
def test_starting_willpower(case):
    play = Play("alone", willpower={"rating": case["rating"]}, arcs=2, points=0)
    assert play.do("start_module", faces=[case["face"]]).points == play.points == case["points"]


@pytest.mark.parametrize("case", CASES["rolls"])
def test_rolls(case):
    asked = dict(case)
    expected = asked.pop("result")
    rules = {
        name: asked.pop(f"{name}_rule")
        for name in ("botch", "specialty")
        if f"{name}_rule" in asked
    }
    result = Play(line="mage", rules=rules).do("roll", **asked)
    assert result.model_dump(include=set(expected)) == expected


@pytest.mark.parametrize("case", CASES["odds"])
def test_odds(case):
    odds = Play().odds(pool=case["pool"], difficulty=case["difficulty"]).odds
    assert odds == {outcome: Fraction(chance) for outcome, chance in case["odds"].items()}
