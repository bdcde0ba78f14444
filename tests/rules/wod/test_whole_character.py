"""The heading, Virtues, sections, extra health and forms."""

import pytest

from rules.wod import names, stock
from rules.wod.generation import vitae_of
from tests.rules.wod.playing import WOD, Play
from tests.rules.wod.test_stock import on_pages

GENERATIONS = {13: (10, 1), 12: (11, 1), 11: (12, 1), 10: (13, 1), 9: (14, 2), 8: (15, 3)}
GENERATIONS |= {7: (20, 4), 6: (30, 6), 5: (40, 8), 4: (50, 10), 15: (10, 1)}


def vampire(generation="", **sheet):
    return Play(line="vampire", heading=[{"id": "generation", "text": generation}], **sheet)


def blood(play):
    return play.sheet.pool("blood").points, play.sheet.pool("blood").boxes


def dice(play, *traits, **more):
    return play.odds(traits=list(traits), **more).plan.pool


@pytest.mark.parametrize(("generation", "gives"), GENERATIONS.items())
def test_the_generation_sets_blood_and_the_limit_for_a_turn(generation, gives):
    play = vampire(str(generation))
    assert (*blood(play), play.card.blood_a_turn) == (gives[0], *gives)


@pytest.mark.parametrize("text", ["9th", "9-е", "IX", "Ninth", "девятое поколение", " 09 ", "９"])
def test_a_generation_is_read_as_people_write_it(text):
    assert vitae_of(text).blood == 14


@pytest.mark.parametrize("text", ["", "unknown", "3", "9 (was 10)", "8-9", "1999", "thin"])
def test_an_unclear_generation_is_kept_as_text_and_sets_nothing(text):
    play = vampire("9")
    play.do("edit_fact", fact="generation", text=text)
    assert (play.sheet.fact("generation"), play.card.blood_a_turn) == (text, None)
    assert blood(play) == (14, 14)


def test_a_new_generation_gives_boxes_and_no_points():
    play = vampire("13")
    assert play.do("edit_fact", fact="generation", text="8").blood == 15
    assert blood(play) == (10, 15)
    play.do("change_pool", pool="blood", by=5)
    play.do("edit_fact", fact="generation", text="12")
    assert blood(play) == (11, 11)


def test_only_the_gm_overrides_blood_and_the_override_outlasts_retyping():
    play = vampire("9")
    assert play.refusal("edit_pool", pool="blood", boxes=20) == "blood_by_generation"
    play.do("edit_pool", gm=True, pool="blood", boxes=20)
    for text in ("", "1", "10"):
        play.do("edit_fact", fact="generation", text=text)
        assert play.refusal("edit_pool", pool="blood", boxes=30) == "blood_by_generation"
    assert blood(play) == (14, 20)
    play.do("edit_pool", gm=True, pool="blood", boxes=13)
    play.do("edit_fact", fact="generation", text="8")
    assert blood(play) == (13, 15)


def test_blood_added_again_comes_by_the_generation():
    play = vampire("9")
    play.do("remove_pool", pool="blood")
    assert play.refusal("add_pool", name="Кровь", boxes=50) == "blood_by_generation"
    assert play.do("add_pool", usual="blood").pool.boxes == 14


def test_a_field_named_as_a_usual_one_is_that_one():
    play = Play(line="vampire", heading=[{"name": "поколение", "text": "8"}])
    assert (play.sheet.fact("generation"), blood(play)) == ("8", (15, 15))
    assert play.refusal("add_fact", name="Generation") == "row_exists"
    haven = play.do("add_fact", name="Haven").fact.id
    play.do("edit_fact", fact=haven, text="A cellar")
    assert play.refusal("edit_fact", fact=haven, text="A loft", base="") == "stale_edit"
    play.do("remove_fact", fact=haven)
    assert [fact.id for fact in play.sheet.heading] == ["generation"]


@pytest.mark.parametrize("glossary", [stock.REALMS, stock.SECTIONS, stock.HEADING])
def test_the_rules_know_the_words_on_the_page(glossary):
    for usual, known in glossary.names.items():
        assert tuple(on_pages(usual)) == known[:2]


@pytest.mark.parametrize(
    ("line", "own"),
    [
        ("vampire", ""),
        ("werewolf", "primal_urge enigmas rituals"),
        ("changeling", "kenning enigmas gremayre"),
        ("mage", "art martial_arts meditation research cosmology enigmas esoterica"),
    ],
)
def test_a_line_adds_its_abilities_when_it_is_chosen_or_corrected_to(line, own):
    corrected = Play()
    corrected.do("correct", line=line)
    npc = WOD.improvise(WOD.npc(line=line))
    for sheet in (Play(line=line).sheet, corrected.sheet, npc):
        rows = [row.id for section in names.ABILITIES for row in getattr(sheet, section)]
        assert len(rows) == 30 + len(own.split())
        assert set(own.split()) <= set(rows)


def test_virtues_run_from_one_to_five_and_roll_under_a_new_name():
    play = Play(line="mortal", health={"lethal": 4})
    for dots in (0, 6):
        assert play.refusal("edit_pool", pool="courage", dots=dots) == "invalid"
    play.do("edit_pool", pool="conscience", name="Conviction", dots=4)
    assert play.refusal("edit_pool", pool="conscience", dots=6) == "invalid"
    assert dice(play, "conviction") == dice(play, "conscience") == dice(play, "Совесть") == 4


@pytest.mark.parametrize("name", ["Courage", "храбрость", "Смелость"])
def test_a_virtue_typed_in_as_a_pool_is_that_virtue(name):
    play = Play(line="mortal", pools=[{"id": "own", "name": name, "dots": 4, "boxes": 0}])
    virtues = WOD.view(play.sheet, play.table).virtues
    assert ([row.id for row in virtues.rows], virtues.missing) == (["own"], names.VIRTUES[:2])
    assert dice(play, "courage") == 4
    assert play.refusal("add_pool", usual="courage") == "row_exists"
    play.do("correct", line="vampire")
    assert "courage" not in [pool.id for pool in play.sheet.pools]


def test_a_realm_is_not_taken_for_the_sphere_of_the_same_name():
    play = Play(line="changeling")
    play.do("edit_trait", trait="time_realm", dots=3)
    assert dice(play, "Время") == 3
    assert play.refusal("add_trait", section="powers", name="Time") == "row_exists"


def test_rows_of_an_added_section_are_edited_and_rolled_like_any():
    play = Play(line="vampire", health={"lethal": 2})
    play.do("add_section", usual="paths")
    assert play.refusal("add_section", name="пути") == "row_exists"
    path = play.do("add_trait", section="paths", name="Blood", dots=2).trait.id
    play.do("edit_trait", trait=path, dots=3, description="Taste first")
    assert play.refusal("edit_trait", trait=path, description="No", base="") == "stale_edit"
    assert dice(play, path) == 2
    play.do("rename_section", section="paths", name="Thaumaturgy")
    play.do("remove_section", section="paths")
    assert play.refusal("add_trait", section="paths", name="Flames") == "invalid"
    assert play.refusal("roll", traits=[path]) == "unknown_trait"


def test_only_an_unused_row_is_hidden_and_a_dot_brings_it_back():
    play = Play()
    play.do("edit_trait", trait="brawl", dots=2)
    assert play.refusal("edit_trait", trait="brawl", hidden=True) == "row_in_use"
    assert play.do("hide_unused").rows == 29
    assert dice(play, "wits", "law") == 2
    assert play.do("edit_trait", trait="law", dots=1).trait.hidden is False
    assert play.do("hide_unused", hidden=False).rows == 28


def test_extra_health_boxes_come_first_and_carry_no_penalty():
    play = Play()
    play.do("correct", extra_health=2)
    penalties = [play.do("damage").penalty for _level in range(9)]
    assert penalties == [0, 0, 0, -1, -1, -2, -2, -5, None]
    assert play.do("damage").health.lethal == 1
    assert play.refusal("correct", extra_health=1) == "track_full"
    play.do("heal")
    play.do("correct", extra_health=1)
    assert (play.card.penalty, WOD.gauges(play.sheet)["damage_taken"].most) == (None, 8)


@pytest.mark.parametrize(
    ("form", "attributes"),
    [
        ("glabro", [5, 3, 5, 0, 2]),
        ("crinos", [7, 4, 6, 0, 0]),
        ("hispo", [6, 5, 6, 0, 3]),
        ("lupus", [4, 5, 5, 0, 3]),
    ],
)
def test_a_form_is_a_term_in_every_pool_and_takes_no_attribute_below_zero(form, attributes):
    own = {"strength": 3, "dexterity": 3, "stamina": 3, "manipulation": 2, "appearance": 3}
    play = Play(line="werewolf", attributes=own)
    play.do("change_form", form=form)
    for kind in ("action", "soak"):
        assert [dice(play, name, modifier=1, kind=kind) - 1 for name in own] == attributes
    assert [play.card.in_form[name] for name in own] == attributes
    assert play.odds(pool=3).plan.pool == 3
    assert play.refusal("change_form", form=form) == "same_form"


def test_a_retry_is_thrown_in_the_present_form_and_only_a_werewolf_has_one():
    play = Play(line="werewolf", form="glabro")
    play.do("roll", traits=["strength"], faces=[2, 2, 2, 2])
    play.do("change_form", form="crinos")
    assert play.odds("retry").plan.pool == 6
    play.do("correct", line="mortal")
    assert (play.sheet.form, play.refusal("change_form", form="lupus")) == ("homid", "no_forms")
