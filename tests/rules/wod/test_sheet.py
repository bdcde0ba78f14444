import pytest
from pydantic import ValidationError

from tests.rules.wod.playing import WOD, Play


@pytest.mark.parametrize(
    ("line", "pools", "main"),
    [
        ("vampire", "blood humanity conscience self_control courage", "blood"),
        ("werewolf", "rage gnosis glory honour wisdom", "rage"),
        ("changeling", "glamour banality", "glamour"),
        ("mage", "arete quintessence paradox", "quintessence"),
        ("enlightened", "arete quintessence paradox", "quintessence"),
        ("sorcerer", "quintessence", "quintessence"),
        ("extraordinary", "quintessence", "quintessence"),
        ("psychic", "quintessence", "quintessence"),
        ("mortal", "conscience self_control courage", None),
        ("other", "", None),
    ],
)
def test_a_line_starts_with_its_pools(line, pools, main):
    play = Play(line=line)
    sheet = WOD.create(WOD.start(line=line, willpower=8), play.table)
    assert [pool.id for pool in sheet.pools] == pools.split()
    assert len(sheet.talents + sheet.skills + sheet.knowledges) >= 30
    assert sheet.willpower.points == 8
    assert (play.card.pool and play.card.pool.id) == main
    assert WOD.sheet.model_validate(sheet.model_dump(mode="json")) == sheet


def test_a_new_character_has_at_most_eight_willpower():
    with pytest.raises(ValidationError, match="less_than_equal"):
        WOD.start(willpower=9)


@pytest.mark.parametrize(
    "sheet",
    [
        {"willpower": {"rating": 9}},
        {"willpower": {"rating": 10}, "arcs": 1},
        {"willpower": {"rating": 3, "points": 4}},
        {"willpower": {"rating": [3]}},
        {"health": {"bashing": 4, "lethal": 4}},
        {"backgrounds": [{"dots": 2}]},
        {"powers": [{"id": "wits", "name": "Twin"}]},
        {"pools": [{"id": "blood", "points": 11}]},
        {"pools": [{"id": [], "boxes": "many"}]},
        {"specialties": {"brawl": "Throws"}},
        {"taken_over_in": "scene"},
    ],
)
def test_a_sheet_that_breaks_the_rules_is_invalid(sheet):
    with pytest.raises(ValidationError):
        WOD.sheet.model_validate(sheet)


def test_each_arc_unlocks_a_dot_and_a_raise_adds_no_points():
    play = Play()
    for arcs, rating in [(1, 9), (2, 10)]:
        assert play.refusal("rate_willpower", rating=rating) == "needs_arcs"
        play.do("correct", arcs=arcs)
        play.do("rate_willpower", rating=rating)
        assert (play.sheet.willpower.rating, play.points) == (rating, 3)
    play.do("rate_willpower", rating=2)
    assert play.points == 2


@pytest.mark.parametrize(
    ("before", "kind", "levels", "after"),
    [
        ("bb", "aggravated", 1, "abb"),
        ("lllllb", "bashing", 2, "llllllb"),
        ("bbbbbbb", "lethal", 1, "lbbbbbb"),
        ("bbbbbbb", "aggravated", 1, "abbbbbb"),
        ("lllllll", "bashing", 1, "allllll"),
        ("", "lethal", 50, "aaaaaaa"),
    ],
)
def test_the_worst_damage_is_on_top_and_a_full_track_worsens(before, kind, levels, after):
    play = Play(health={"bashing": before.count("b"), "lethal": before.count("l")})
    result = play.do("damage", kind=kind, levels=levels)
    assert "".join(harm[0] for harm in play.sheet.health.filled) == after
    assert result.turning_points() == ["incapacitated"] * (len(after) == 7)


def test_healing_takes_the_lightest_unless_told():
    play = Play(health={"bashing": 2, "aggravated": 2})
    play.do("heal", kind="aggravated")
    assert play.do("heal", levels=5).levels == 2
    assert play.sheet.health.filled == ["aggravated"]
    assert play.refusal("heal", kind="lethal") == "unhurt"
    assert WOD.gauges(play.sheet)["damage_taken"].value == 1


def test_rows_are_added_edited_removed_and_brought_back():
    play = Play()
    row = play.do("add_trait", section="backgrounds", name="Allies").trait.id
    play.do("edit_trait", trait=row, dots=7, specialty="Police")
    assert play.refusal("edit_trait", trait=row, name="Friends", base="Foes") == "stale_edit"
    play.do("edit_trait", trait="wits", dots=4, specialty="Ambushes", base="")
    assert play.odds(traits=["allies", "wits"]).plan.pool == 11
    assert play.sheet.specialties == {"wits": "Ambushes"}
    play.do("remove_trait", trait="brawl")
    assert WOD.view(play.sheet, play.table).abilities[0].missing == ["brawl"]
    play.do("add_trait", section="talents", usual="brawl", dots=2)
    assert play.odds(traits=["brawl"]).plan.pool == 2
    assert play.refusal("remove_trait", trait="wits") == "unknown_item"


def test_a_pool_stays_within_its_boxes():
    play = Play(line="vampire")
    assert play.refusal("change_pool", pool="blood", by=1) == "pool_full"
    assert play.refusal("change_pool", pool="blood", by=-11) == "pool_empty"
    play.do("edit_pool", pool="blood", boxes=13)
    assert play.do("change_pool", pool="blood", by=5).pool.points == 13
    assert play.do("edit_pool", pool="blood", boxes=4).pool.points == 4


def test_a_new_line_adds_its_pools_and_loses_none():
    play = Play(line="psychic")
    play.do("correct", line="vampire")
    assert [pool.id for pool in play.sheet.pools] == [
        "blood",
        "humanity",
        "conscience",
        "self_control",
        "courage",
        "quintessence",
    ]
    assert play.refusal("recover", source="quintessence") == "other_line"


def test_a_non_player_character_needs_a_few_numbers():
    play = Play("alone")
    play.sheet = WOD.improvise(WOD.npc(attributes=3, abilities=2, willpower=10))
    assert (play.odds(traits=["wits", "occult"]).plan.pool, play.points) == (5, 10)
