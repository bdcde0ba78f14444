import pytest
from pydantic import ValidationError

from rules.ghouls import GHOULS
from rules.refusals import Refusal
from tests.rules.ghouls.playing import sheet_of, table_of, take

OUT = sheet_of(wounds=[{}] * 4)


def created(**answers):
    start = {"kind": "ghoul", "primary": "senses", "concept": "C", "talent": "T", "flaw": "F"}
    return GHOULS.create(GHOULS.start.model_validate(start | answers), table_of())


def signs(holder):
    return [(quality.name, quality.positive) for quality in holder.qualities]


def test_a_new_ghoul():
    sheet = created()
    assert dict(sheet.attributes) == {"might": 2, "grace": 2, "senses": 3}
    assert signs(sheet) == [("C", True), ("T", True), ("F", False)]
    assert (sheet.concept.name, sheet.hunger_die, sheet.wounds) == ("C", 6, [])
    assert (signs(sheet.kagune), sheet.kagune_active) == ([], False)


def test_a_new_human_has_no_hunger_and_no_kagune():
    sheet = created(kind="human")
    assert (sheet.hunger_die, sheet.gear) == (None, [])


@pytest.mark.parametrize(("kind", "weapon"), [("ghoul", "kagune"), ("human", "quinque")])
def test_the_weapon_has_a_quality_of_each_kind_and_any_part_can_be_skipped(kind, weapon):
    [gear] = created(kind=kind, weapon={"name": "W", "positive": "P", "negative": "N"}).gear
    assert (gear.kind, gear.name, signs(gear)) == (weapon, "W", [("P", True), ("N", False)])
    [gear] = created(kind=kind, weapon={"negative": "N"}).gear
    assert (gear.kind, gear.name, signs(gear)) == (weapon, "", [("N", False)])


def test_an_extra_is_a_human_unless_told_otherwise():
    assert GHOULS.improvise(GHOULS.npc()).kind == "human"
    brute = GHOULS.improvise(GHOULS.npc(kind="ghoul", might=5))
    assert (brute.attributes.might, brute.hunger_die) == (5, 6)


@pytest.mark.parametrize(
    "fields",
    [
        {"attributes": {"might": 0}},
        {"attributes": {"grace": 7}},
        {"hunger_die": 12},
        {"hunger_die": None},
        {"kind": "human", "hunger_die": 6},
        {"kind": "human", "frenzy": True},
        {"kind": "human", "gear": [{"kind": "kagune"}]},
        {"gear": [{"kind": "kagune"}] * 2},
        {"gear": [{"kind": "item"}]},
        {"wounds": [{}] * 5},
        {"wounds": [{}] * 4, "out": False},
        {"out": True},
        {"qualities": [{"name": "Q", "concept": True}] * 2},
        {"qualities": [{"name": "Q", "concept": True, "positive": False}]},
        {"qualities": [{"id": "same", "name": "Q"}], "wounds": [{"id": "same"}]},
    ],
    ids=str,
)
def test_an_impossible_sheet_is_refused(fields):
    with pytest.raises(ValidationError):
        sheet_of(**fields)


def test_three_wounds_do_nothing_and_the_fourth_takes_the_character_out():
    sheet = sheet_of()
    for _ in range(3):
        sheet, result = take(sheet, "wound")
        assert take(sheet, "check", [6, 6], attribute="might")[1].pool == 2
        assert result.turning_points() == []
    sheet, result = take(sheet, "wound", kind="mind", note="Saw it")
    assert (sheet.out, sheet.wounds[-1].kind, sheet.wounds[-1].note) == (True, "mind", "Saw it")
    assert result.turning_points() == ["out"]


@pytest.mark.parametrize("action", ["check", "hunger_check", "activate_kagune", "wound"])
def test_a_character_who_is_out_rolls_nothing_and_takes_no_wounds(action):
    asked = {"attribute": "might"} if action == "check" else {}
    with pytest.raises(Refusal, match=r"^out$"):
        take(OUT, action, table=table_of(gm=True), **asked)


def test_only_the_gm_brings_a_character_back():
    with pytest.raises(Refusal, match="gm_only"):
        take(OUT, "heal")
    back, _ = take(OUT, "heal", table=table_of(gm=True))
    assert (back.out, back.wounds) == (False, OUT.wounds[:3])


def test_healing_takes_the_named_wound():
    sheet, _ = take(sheet_of(wounds=[{"id": "old"}, {"id": "new"}]), "heal", wound="old")
    assert [wound.id for wound in sheet.wounds] == ["new"]
    with pytest.raises(Refusal, match="no_wounds"):
        take(take(sheet, "heal")[0], "heal")


def test_the_class_moves_between_qualities_and_leaves_one_that_turns_negative():
    sheet = created()
    talent = sheet.qualities[1].id
    sheet, _ = take(sheet, "edit_quality", quality=talent, concept=True)
    assert [quality.concept for quality in sheet.qualities] == [False, True, False]
    assert take(sheet, "edit_quality", quality=talent, positive=False)[0].concept is None


def test_a_ghoul_keeps_its_kagune():
    sheet = created()
    for action, asked in [("remove_gear", {}), ("edit_gear", {"kind": "item"})]:
        with pytest.raises(Refusal, match="kagune_stays"):
            take(sheet, action, gear=sheet.kagune.id, **asked)


def test_a_ghoul_corrected_into_a_human_keeps_the_weapon_and_loses_the_hunger():
    ghoul = created(weapon={"positive": "Swift"}).but(frenzy=True, kagune_active=True)
    human, _ = take(ghoul, "correct", kind="human")
    assert (human.hunger_die, human.frenzy, human.kagune_active) == (None, False, False)
    assert [(gear.kind, signs(gear)) for gear in human.gear] == [("quinque", [("Swift", True)])]
    again, _ = take(human, "correct", kind="ghoul")
    assert (again.hunger_die, [gear.kind for gear in again.gear]) == (6, ["quinque", "kagune"])


@pytest.mark.parametrize(
    ("fields", "alert"),
    [
        ({"hunger_die": 4, "wounds": [{}] * 2}, "calm"),
        ({"hunger_die": 2}, "danger"),
        ({"kind": "human", "wounds": [{}] * 3}, "danger"),
        ({"hunger_die": 2, "frenzy": True}, "alarm"),
        ({"wounds": [{}] * 4}, "alarm"),
    ],
)
def test_trouble_stands_out_on_the_card(fields, alert):
    assert GHOULS.tracks(sheet_of(**fields), table_of()).alert == alert


def test_a_recap_follows_hunger_only_for_a_ghoul():
    gauges = GHOULS.gauges(sheet_of(hunger_die=4, wounds=[{}]))
    assert {name: gauge.value for name, gauge in gauges.items()} == {"hunger_die": 4, "wounds": 1}
    assert list(GHOULS.gauges(sheet_of(kind="human"))) == ["wounds"]
