from types import SimpleNamespace

import pytest

from rules.wod.advancing import price
from rules.wod.house_rules import Lore
from rules.wod.sheet import Sheet


def power(dots, name="Gaze", **more):
    return {"powers": [{"id": "p", "name": name, "dots": dots, **more}]}


def pool(name, dots):
    return {"pools": [{"id": name, "dots": dots}]}


def background(dots):
    return {"backgrounds": [{"id": "b", "name": "Herd", "dots": dots}]}


@pytest.mark.parametrize(
    ("line", "before", "after", "cost"),
    [
        ("mortal", {"attributes": {"wits": 2}}, {"attributes": {"wits": 4}}, 8 + 12),
        ("mortal", {}, {"knowledges": [{"id": "occult", "dots": 3}]}, 3 + 2 + 4),
        ("mortal", {"willpower": {"rating": 6}}, {"willpower": {"rating": 7}}, 6),
        ("vampire", pool("courage", 3), pool("courage", 4), 6),
        ("vampire", pool("humanity", 7), pool("humanity", 8), 14),
        ("vampire", {}, power(2), 10 + 7),
        ("vampire", power(2, favoured=True), power(3, favoured=True), 10),
        ("werewolf", {}, power(3), 15),
        ("werewolf", {}, power(3, favoured=True), 9),
        ("werewolf", pool("rage", 4), pool("rage", 5), 4),
        ("werewolf", pool("gnosis", 4), pool("gnosis", 5), 8),
        ("mage", {}, power(2), 10 + 8),
        ("mage", power(2, favoured=True), power(3, favoured=True), 14),
        ("mage", pool("arete", 2), pool("arete", 3), 16),
        ("changeling", {}, power(2), 7 + 4),
        ("changeling", {}, power(2, "Actor"), 5 + 3),
        ("changeling", pool("glamour", 4), pool("glamour", 5), 12),
        ("sorcerer", {}, power(2), 10 + 7),
        ("vampire", background(1), background(2), None),
        ("vampire", power(3), power(2), None),
    ],
)
def test_each_dot_is_priced_from_the_rating_before_it(line, before, after, cost):
    sheets = (Sheet.model_validate({"line": line, **each}) for each in (before, after))
    assert price(*sheets, SimpleNamespace(lore=Lore())) == cost
