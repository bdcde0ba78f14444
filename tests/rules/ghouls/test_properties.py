from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.dice import Dice
from rules.ghouls.sheet import Sheet
from rules.refusals import Refusal
from tests.rules.ghouls.playing import ACTIONS, forecast, pool_of, sheet_of, table_of, take

RANKS = ["catastrophe", "failure", "partial", "success"]
FACES = st.integers(1, 6)
THROWS = st.lists(FACES, min_size=1, max_size=12)
TABLES = st.builds(
    table_of,
    gm=st.booleans(),
    negative_qualities=st.sampled_from(["once", "each"]),
    empty_pool=st.sampled_from(["lowest_of_two", "one_die"]),
)


class DrawnDice(Dice):
    def __init__(self, data):
        super().__init__()
        self.data = data

    def _faces(self, count, sides):
        return [self.data.draw(st.integers(1, sides)) for _ in range(count)]


def outcome(faces):
    sheet, asked = pool_of(len(faces))
    return take(sheet, "check", faces, **asked)[1].outcome


def inputs(sheet):
    """What each action could be asked on this sheet, sensible or not."""
    flag, name = st.booleans(), st.sampled_from(["", "Ёж"])

    def one_of(items):
        return st.sampled_from([*(item.id for item in items), "gone"])

    quality, gear, wound = map(one_of, [sheet.all_qualities(), sheet.gear, sheet.wounds])
    attribute = st.sampled_from(["might", "grace", "senses"])
    correction = {
        "might": FACES,
        "kind": st.sampled_from(["ghoul", "human"]),
        "hunger_die": st.sampled_from([2, 10]),
        "frenzy": flag,
        "kagune_active": flag,
    }
    return {
        "check": ({"attribute": attribute}, {"qualities": st.lists(quality), "hungry": flag}),
        "feed": ({}, {"gorge": flag}),
        "heal": ({}, {"wound": wound}),
        "edit_wound": ({"wound": wound}, {"note": name}),
        "add_quality": ({"name": st.just("Q")}, {"positive": flag, "gear": gear}),
        "edit_quality": ({"quality": quality}, {"positive": flag, "concept": flag}),
        "remove_quality": ({"quality": quality}, {}),
        "add_gear": ({"name": st.just("G")}, {}),
        "edit_gear": ({"gear": gear}, {"name": name, "kind": st.sampled_from(["item", "quinque"])}),
        "remove_gear": ({"gear": gear}, {}),
        "correct": ({}, correction),
    }


@given(THROWS, st.randoms(use_true_random=False))
def test_the_order_of_the_dice_does_not_matter(faces, random):
    assert outcome(random.sample(faces, len(faces))) == outcome(faces)


@given(THROWS, FACES)
def test_another_die_harms_only_as_a_one_added_to_a_failure(faces, extra):
    before, after = outcome(faces), outcome([*faces, extra])
    assert RANKS.index(after) >= RANKS.index(before) or (before, extra) == ("failure", 1)


@given(st.integers(-1, 49), TABLES)
def test_odds_sum_to_one_and_success_grows_with_the_pool(size, table):
    smaller, larger = (
        forecast(sheet, "check", table, **asked).odds
        for sheet, asked in map(pool_of, (size, size + 1))
    )
    assert sum(smaller.values()) == 1
    assert smaller["success"] <= larger["success"]


@given(st.sampled_from(["ghoul", "human"]), TABLES, st.data())
def test_any_play_ends_in_a_refusal_or_a_sheet_that_can_be_stored(kind, table, data):
    sheet = sheet_of(kind=kind, qualities=[{"name": "Q"}], gear=[{"name": "G"}], wounds=[{}] * 2)
    for name in data.draw(st.lists(st.sampled_from(list(ACTIONS)), min_size=10, max_size=30)):
        action, before = ACTIONS[name], sheet
        required, optional = inputs(sheet).get(name, ({}, {}))
        asked = action.input(**data.draw(st.fixed_dictionaries(required, optional=optional)))
        try:
            sheet, result = action(sheet, asked, table, DrawnDice(data))
        except (Refusal, ValidationError):
            continue
        assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet
        assert action.result.model_validate(result.model_dump(mode="json")) == result
        if name not in ("feed", "correct") and before.hunger_die:
            assert before.hunger_die - sheet.hunger_die in (0, 2)
            assert sheet.frenzy >= before.frenzy
        if before.out:
            assert not action.throws
            assert sheet.out or table.gm
