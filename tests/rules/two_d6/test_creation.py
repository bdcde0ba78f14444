import random
from contextlib import suppress
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Dice
from rules.refusals import Refusal
from rules.two_d6.lore import Lore
from rules.two_d6.sheet import Sheet
from rules.two_d6.stats import APART, ASSIGNED
from tests.rules.two_d6.playing import BY_NAME, act, begun, edited, refusal, table_with

# 2, 3, … 12 to assign, then Beauty 4, Luck 5 and Experience 6.
LADDER = [face for n in [*range(2, 13), 4, 5, 6] for face in (n // 2, n - n // 2)]


def thrown(**start):
    return act(begun(adept=True, **start), "throw_stats", LADDER)[0]


def pilot(**start):
    return act(thrown(**start), "take_profession", profession="pilot")[0]


def completed(sheet):
    for number, slot in enumerate(sheet.draft.skills.slots):
        if not slot.name:
            sheet, _ = act(sheet, "name_skill", slot=slot.id, name=f"Trick {number}")
    for step in ("throw_stats", "throw_skills", "assign_rest"):
        with suppress(Refusal):
            sheet, _ = act(sheet, step)
    return sheet


def placed(sheet):
    stats = sheet.draft.stats
    return {slot.id: stats.value_of(slot) for slot in stats.slots if slot.throw is not None}


@pytest.mark.parametrize(("adept", "count"), [(False, 10), (True, 11)])
def test_each_stat_gets_one_throw_and_only_once(adept, count):
    sheet, result = act(begun(adept=adept), "throw_stats")
    assert len(result.throws) == count
    assert refusal(sheet, "throw_stats").code == "already_thrown"


def test_beauty_luck_and_experience_keep_their_own_throws():
    sheet = thrown()
    assert [getattr(sheet.stats, stat) for stat in APART] == [4, 5, 6]
    assert refusal(sheet, "assign", slot="luck").code == "thrown_apart"


def test_the_rest_of_the_stats_can_be_assigned_without_the_skills():
    sheet, _ = act(pilot(), "throw_skills")
    sheet, _ = act(sheet, "assign_rest", part="stats")
    assert sheet.draft.stats.complete
    assert len(sheet.draft.skills.free) == len(sheet.draft.skills.slots)


def test_throws_go_highest_first_and_can_be_swapped_or_taken_back():
    sheet, _ = act(thrown(), "assign", slot="will")
    sheet, _ = act(sheet, "assign", slot="agility", throw=0)
    assert placed(sheet) == {"will": 12, "agility": 2}
    sheet, _ = act(sheet, "assign", slot="will", throw=0)
    assert placed(sheet) == {"will": 2, "agility": 12}
    sheet, _ = act(sheet, "assign", slot="agility", clear=True)
    assert placed(sheet) == {"will": 2}
    assert refusal(sheet, "assign", slot="will", throw=11).code == "unknown_throw"


def test_a_value_above_the_cap_is_cut_only_after_a_warning():
    sheet, result = act(pilot(race="voidborn"), "assign", slot="strength")
    assert (result.slots[0].value, result.slots[0].cut_to) == (12, 8)
    sheet = completed(sheet)
    assert refusal(sheet, "finish").extra == {"cuts": {"strength": 8}}
    assert act(sheet, "finish", accept_cuts=True)[0].stats.strength == 8


def test_an_adept_starts_at_level_one_with_a_full_pool():
    sheet, _ = act(completed(pilot()), "finish")
    assert (sheet.level, sheet.force.points, sheet.force.maximum) == (1, 12, 12)
    assert refusal(sheet, "start_again").code == "already_made"


def test_a_draft_can_neither_play_nor_finish_early():
    assert refusal(thrown(), "check", stat="will", difficulty=6).code == "still_a_draft"
    assert refusal(pilot(), "finish").code == "unfinished"


def test_the_dice_can_give_the_number_of_skills_instead_of_a_profession():
    sheet, _ = act(pilot(), "throw_skill_count", [1, 3])
    assert (sheet.profession, [slot.name for slot in sheet.draft.skills.slots]) == ("", [""] * 4)
    assert refusal(sheet, "throw_skill_count").code == "already_thrown"
    assert refusal(sheet, "take_profession", profession="medic").code == "already_thrown"
    assert refusal(sheet, "throw_unrelated").code == "no_profession"


def test_a_profession_adds_1d3_unrelated_skills_once():
    sheet, _ = act(pilot(), "throw_unrelated", [3])
    assert len(sheet.draft.skills.slots) == 8
    assert refusal(sheet, "throw_unrelated").code == "already_thrown"


def test_names_come_in_the_players_language():
    at = table_with(language="ru")
    sheet, _ = act(begun(at, race="human"), "take_profession", at=at, profession="pilot")
    sheet, _ = act(sheet, "draw_vice", [3], at)
    assert (sheet.race, sheet.profession, sheet.vices[0].name) == ("Человек", "Пилот", "Жадность")


def test_vices_buy_skills_an_artifact_and_a_patron():
    sheet, bought = pilot(), []
    for _vice in range(8):
        sheet, _ = act(sheet, "draw_vice")
        bought.append((len(sheet.draft.skills.slots) - 5, len(sheet.artifacts), len(sheet.patrons)))
    skills, artifacts, patrons = zip(*bought, strict=True)
    assert skills == (2, 4, 7, 10, 13, 16, 20, 24)
    assert (artifacts, patrons) == ((0, 0, 0, 0, 0, 1, 1, 1), (0, 0, 0, 0, 0, 0, 0, 1))
    assert refusal(sheet, "draw_vice").code == "no_ninth_vice"


@pytest.mark.parametrize(("row", "unfit"), [(1, "Compulsive lying"), (2, "Cannot tell a lie")])
def test_a_repeat_or_a_contradiction_is_drawn_again(row, unfit):
    liar, _ = act(pilot(), "draw_vice", [1])
    _, result = act(liar, "draw_vice", [row, 1])
    assert (result.passed_over, result.vice) == (unfit, "Greed")


def test_a_table_with_nothing_that_fits_says_so():
    at = table_with(lore=Lore(vices=Lore().vices[:2]))
    sheet, _ = act(pilot(), "draw_vice", at=at)
    assert refusal(sheet, "draw_vice", at=at).code == "no_vice_to_draw"


def test_a_renamed_row_still_counts_as_held():
    liar, _ = act(pilot(), "draw_vice", [1])
    lore = edited(Lore(vices=Lore().vices[:2]), "edit_vice", row="lying", name="Fibbing")
    assert refusal(liar, "draw_vice", at=table_with(lore=lore)).code == "no_vice_to_draw"


def test_starting_again_keeps_only_the_count_of_attempts():
    sheet, _ = act(pilot(), "draw_vice")
    assert act(sheet, "start_again", race="human")[0] == begun(race="human").but(attempt=2)


class SeededDice(Dice):
    def __init__(self, seed):
        super().__init__()
        self.random = random.Random(seed)

    def _faces(self, count, sides):
        return [self.random.randint(1, sides) for _die in range(count)]


MOVES = st.lists(
    st.tuples(
        st.sampled_from(
            [
                *["draw_vice", "assign"] * 4,
                *["throw_stats", "throw_skills", "throw_skill_count", "throw_unrelated"],
                *["take_profession", "assign_rest"],
            ]
        ),
        st.integers(0, 60),
        st.none() | st.integers(0, 14),
    ),
    min_size=30,
    max_size=70,
)


@given(st.booleans(), st.integers(0, 40), st.integers(), MOVES)
def test_any_way_through_creation_keeps_the_rules(adept, rows, seed, moves):
    # The table's first rows are its contradicting pairs, so a short one is hard to draw from.
    at, dice = table_with(lore=Lore(vices=Lore().vices[:rows])), SeededDice(seed)
    sheet, _ = act(begun(adept=adept), "take_profession", profession="scout")
    for name, pick, throw in moves:
        before, action = sheet.draft, BY_NAME[name]
        slots = before.stats.slots + before.skills.slots
        asked = {
            "assign": {"slot": slots[pick % len(slots)].id, "throw": throw, "clear": pick > 40},
            "take_profession": {"profession": "medic"},
        }.get(name, {})
        with suppress(Refusal):
            sheet, _ = action(sheet, action.input(**asked), at, dice)
        for old, new in [(before.stats, sheet.draft.stats), (before.skills, sheet.draft.skills)]:
            assert new.throws[: len(old.throws)] == old.throws
    assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet

    draft = (sheet := completed(sheet)).draft
    sheet, _ = act(sheet, "finish")
    stats = [value for stat, value in sheet.stats if stat in ASSIGNED and value is not None]
    assert sorted(stats) == sorted(draft.stats.throws)
    assert sorted(skill.value for skill in sheet.skills) == sorted(draft.skills.throws)
    assert len(sheet.vices) <= 8
    contradicts = {row.id: row.contradicts for row in at.lore.vices}
    for one, other in combinations([vice.listed for vice in sheet.vices], 2):
        assert one != other
        assert other not in contradicts[one]
