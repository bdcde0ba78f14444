"""The campaign's dice commands."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from endpoints.errors import sentence
from rules import notation
from rules.dice import HandDice
from rules.refusals import BadInput
from rules.table import Table
from rules.wod import WOD
from tests.rules.test_notation import Counting
from tests.rules.test_typed_rolls import LABELS


def typed(text, dice, **switches):
    """As the box reads it: a command if it is one, and otherwise an expression."""
    rules = WOD.house_rules(**switches)
    table = Table(gm=False, house_rules=rules, lore=WOD.default_lore, alone=True, language="en")
    return WOD.shorthand(text, table, dice) or notation.roll(text, dice)


def thrown(text, *faces, **switches):
    dice = HandDice(faces)
    result, label = typed(text, dice, **switches)
    dice.refuse_leftovers()
    return result, label


@pytest.mark.parametrize(
    ("text", "plan", "label"),
    [
        ("/dice 5", {}, ""),
        ("/R5 7", {"difficulty": 7}, ""),
        ("4 + 3 − 2 8", {"difficulty": 8}, ""),
        ("5к10 сл. 8, прыжок", {"difficulty": 8}, "прыжок"),
        ("5 кубов по сложности 8", {"difficulty": 8}, ""),
        ("5, сл8", {"difficulty": 8}, ""),
        ("5 vs 7 — jump", {"difficulty": 7}, "jump"),
        ("5 7 vs 2 guards", {"difficulty": 7}, "vs 2 guards"),
        ("5 7 2 guards", {"difficulty": 7}, "2 guards"),
        ("5 7 2nd shot", {"difficulty": 7}, "2nd shot"),
        ("5 # 8 wp", {}, "8 wp"),
        ("/s 5", {"kind": "soak"}, ""),
        ("/d 5 7 урон мечом", {"kind": "damage", "difficulty": 7}, "урон мечом"),
        ("/dmg 5 spec", {"kind": "damage", "tens": "double"}, ""),
        ("/sp 5", {"tens": "double"}, ""),
        ("/spec 5 H2", {"tens": "double", "hunger": 2}, ""),
        (
            "/l 5d10 h1 9 спец",
            {"legendary": True, "hunger": 1, "difficulty": 9, "tens": "double"},
            "",
        ),
        ("5 голод 3", {"hunger": 3}, ""),
        ("2 h5", {"pool": 2, "hunger": 2}, ""),
        ("/h 2 Стремительность", {"kind": "hunger_check", "pool": 2}, "Стремительность"),
    ],
)
def test_a_command_is_read_whole(text, plan, label):
    usual = {"pool": 5, "difficulty": 6, "kind": "action", "tens": "plain"}
    result, found = typed(text, Counting())
    assert result.planned() == usual | {"legendary": False, "hunger": 0} | plan
    assert found == label


@pytest.mark.parametrize("text", ["5d10", "5d10 + 2", "5d10 t7", "2 К 6", "(5+7)*2", "d10 jump"])
def test_dice_with_no_difficulty_are_an_expression(text):
    assert typed(text, Counting())[0] == notation.roll(text, Counting())[0]


@pytest.mark.parametrize(
    ("text", "faces", "switches", "outcome", "successes", "bloody"),
    [
        ("/d 3", [1, 1, 2], {}, "failure", 0, False),
        ("/l 3 10", [8, 9, 10], {}, "success", 4, False),
        ("/l 2 9", [8, 1], {"botch": "no_successes"}, "failure", 0, False),
        ("/l 1 спец", [10], {}, "success", 3, False),
        ("/l 1 спец", [10, 8], {"specialty": "reroll"}, "success", 4, False),
        ("3 h1", [1, 2, 3], {}, "botch", 0, True),
        ("3 h1", [1, 7, 7], {}, "success", 1, False),
        ("3 h1", [7, 10, 10], {}, "success", 3, False),
        ("2 h2", [10, 1], {}, "failure", 0, False),
        ("3 h1", [10, 1, 1], {}, "botch", 0, False),
        ("/w 2 h5", [3, 7], {"specialty": "reroll"}, "success", 1, False),
        ("/h 1", [6], {}, "success", 1, False),
        ("/h 1", [1], {}, "failure", 0, False),
        ("/h 2", [1, 6], {}, "success", 1, False),
        ("/h 2", [5, 5], {}, "failure", 0, False),
    ],
)
def test_a_command_is_judged(text, faces, switches, outcome, successes, bloody):
    result, _ = thrown(text, *faces, **switches)
    assert (result.outcome, result.total, result.bloody) == (outcome, successes, bloody)


NOT_ROLLED = {
    "/wp 5 7": ["5 7 wp", "5 7 прыжок ПСВ", "5 с волей", "5 7 willpower", "5 без ботча"],
    "5 7 h2": [
        *["5 >7", "5 >= 7", "5 t7", "5/7", "5 7 8", "5 7 + 2", "5 7x", "5 прыжок сл 8"],
        *["5 прыжок 8", "5 7 прыжок спец", "5 7 jump h2", "5 7 сл 8", "5 h1 h2", "5 7 2 hunger"],
        *["5 сл", "5 vs 2 guards", "5 + Атлетика", "/s 2d6", "/s 5d10", "/w", "5 - штраф"],
        *["5 7 со специализацией", "5 восемь", "5 7 по спеце", "5d10 спец", "5d10 прыжок 7"],
    ],
    "/d 5": ["5 урон", "5 6 soak", "5 7 легендарный", "/s 5 damage"],
    "h1 to h5": ["5 h6", "5 h0"],
    "/h 1": ["/h", "/h 3", "/h 1 7", "/h 1 h2", "1 rouse"],
    "each roll": ["3#2d6", "3#5 7", "5 7 x2", "5 7 2 раза"],
    "/roll": ["/d20", "/x 5 7"],
}


@pytest.mark.parametrize(
    ("text", "advice"), [(text, advice) for advice, all in NOT_ROLLED.items() for text in all]
)
def test_what_is_not_rolled_is_refused_with_what_to_type(text, advice):
    dice = Counting()
    with pytest.raises(BadInput) as caught:
        typed(text, dice)
    assert advice in sentence(caught.value).partition("►")[0].rpartition(": ")[0]
    assert dice.thrown == []


MEANINGS = {
    **dict.fromkeys(["8", "сл 8", "diff 8", "сложность 8", "t8", ">=8"], ("difficulty", 8)),
    **dict.fromkeys(["h2", "голод 2"], ("hunger", 2)),
    **dict.fromkeys(["спец", "spec", "specialty"], ("tens", "double")),
    **dict.fromkeys(["wp", "псв"], ("willpower", True)),
    "legendary": ("legendary", True),
    "soak": ("kind", "soak"),
}
COMMANDS = {"": {}, "/р": {}, "/w": {"tens": "double"}, "/l": {"legendary": True}}


@settings(max_examples=2000)
@given(
    st.sampled_from(list(COMMANDS)),
    st.sampled_from(["5", "3+2", "7 - 2"]),
    st.lists(st.sampled_from(list(MEANINGS)), max_size=3, unique_by=lambda word: MEANINGS[word]),
    st.sampled_from(["", *LABELS]),
    st.just(3) | st.integers(0, 2),
)
def test_no_command_is_rolled_with_part_of_it_ignored(command, pool, pieces, label, place):
    assume(command != "/l" or "legendary" not in pieces)  # A comment may repeat the command.
    text = " ".join([command, pool, *pieces[:place], label, *pieces[place:]])
    try:
        result, found = typed(text, Counting())
    except BadInput as refusal:
        assert pieces and refusal.field == "expression"  # noqa: PT017, PT018
        return
    meant = {"pool": 5} | COMMANDS[command] | dict(MEANINGS[piece] for piece in pieces)
    assert ({name: getattr(result, name, None) for name in meant}, found) == (meant, label)
