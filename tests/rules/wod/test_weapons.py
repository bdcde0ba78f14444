"""A weapon's hit and its damage, and armour."""

from fractions import Fraction

import pytest

from tests.people import Table
from tests.rules.wod.playing import Play

PISTOL = {"id": "pistol", "name": "Pistol", "traits": ["dexterity", "firearms"], "damage": 4}
CLAW = {"id": "claw", "name": "Claw", "traits": ["dexterity"], "damage": 1, "strength": True}
CLAW |= {"difficulty": 5, "modifier": 1, "harm": "aggravated"}


@pytest.fixture
def play():
    return Play(line="werewolf", weapons=[PISTOL, CLAW])


def test_a_weapon_gives_its_traits_dice_and_difficulty_unless_others_are_given(play):
    plan = play.odds(weapon="claw").plan
    assert (plan.pool, plan.difficulty) == (3, 5)
    plan = play.odds(weapon="claw", traits=["strength", "wits"], difficulty=6).plan
    assert (plan.pool, plan.difficulty) == (5, 6)
    assert play.refusal("roll", weapon="claw", pool=3) == "invalid"
    assert play.refusal("roll", weapon="claw", kind="soak") == "invalid"


def test_damage_adds_the_successes_past_the_first_and_takes_no_wound_penalty(play):
    play.do("change_form", form="crinos")
    play.do("roll", weapon="claw", faces=[5, 6, 7, 2])
    play.do("damage", levels=5)
    forecast = play.odds("roll_damage")
    terms = [(term.source, term.dice) for term in forecast.plan.terms]
    assert terms == [("trait", 2), ("form", 4), ("weapon", 1), ("successes", 2)]
    assert (forecast.plan.difficulty, forecast.odds["failure"]) == (6, Fraction(1, 2**9))
    damage = play.do("roll_damage", faces=[1, 1, 1, 1, 1, 1, 1, 6, 6])
    assert (damage.successes, damage.weapon.harm) == (2, "aggravated")
    assert play.refusal("roll_damage") == "no_hit"


def test_only_a_hit_with_a_weapon_on_the_sheet_has_damage(play):
    play.do("roll", traits=["wits"], faces=[9, 9])
    assert play.refusal("roll_damage") == "no_hit"
    play.do("roll", weapon="pistol", faces=[2, 3])
    assert play.refusal("roll_damage") == "no_hit"
    play.do("retry", faces=[9, 2])
    assert play.odds("roll_damage").plan.pool == play.odds(weapon="pistol", kind="damage").plan.pool
    play.do("remove_weapon", weapon="pistol")
    assert play.refusal("roll_damage") == "no_hit"


def test_a_weapon_follows_its_trait_through_a_renaming(play):
    archery = play.do("add_trait", section="skills", name="Archery", dots=3).trait.id
    bow = play.do("add_weapon", name="Bow", traits=["Ловкость", "archery"]).weapon.id
    play.do("edit_trait", trait=archery, name="Bows")
    assert play.odds(weapon=bow).plan.pool == 5
    assert play.refusal("edit_weapon", weapon=bow, traits=["Slings"]) == "unknown_trait"


def test_armour_adds_to_a_soak_of_traits_while_it_is_worn(play):
    vest = play.do("add_armour", name="Vest", dice=3).armour.id
    pools = [{"traits": ["stamina"], "kind": "soak"}, {"traits": ["stamina"]}]
    pools.append({"pool": 2, "kind": "soak"})
    assert [play.odds(**asked).plan.pool for asked in pools] == [5, 2, 2]
    play.do("wear", armour=vest, worn=False)
    assert play.odds(**pools[0]).plan.pool == 2


@pytest.fixture
def shooter(db):
    table = Table("wod")
    return table, table.character(table.player, weapons=[PISTOL | {"modifier": 40}])


def test_a_closed_sheets_weapon_is_not_named_to_the_table(shooter):
    table, vera = shooter
    table.player.act(vera, "wod.roll", weapon="pistol", faces=[9] + [2] * 41)
    assert "Pistol" in table.player.act(vera, "wod.roll_damage")["event"]["text"]
    assert "Pistol" not in str(table.fellow.events(table.id))


def test_the_damage_of_a_hit_at_a_hidden_difficulty_is_the_gms_until_it_is_revealed(shooter):
    table, vera = shooter
    request = table.gm.post(table.path("requests/"), input={"difficulty": 7}, hidden=True)["id"]
    hit = table.gm.act(vera, "wod.roll", weapon="pistol", request=request, faces=[9, 9] + [2] * 40)
    assert table.player.odds(vera, "wod.roll_damage", 409)["code"] == "hidden_hit"
    assert table.gm.odds(vera, "wod.roll_damage")["plan"]["pool"] == 5
    table.gm.post(f"events/{hit['event']['id']}/reveal/")
    assert table.player.odds(vera, "wod.roll_damage")["plan"]["pool"] == 5


def test_the_damage_that_would_tell_a_hidden_difficulty_is_blind(shooter):
    table, vera = shooter
    request = table.gm.post(table.path("requests/"), input={"difficulty": 7}, hidden=True)["id"]
    table.gm.act(vera, "wod.roll", weapon="pistol", request=request, faces=[9, 9] + [2] * 40)
    table.gm.act(vera, "wod.roll_damage")
    seen = table.player.events(table.id)[-1]
    assert (seen["visibility"], seen["dice"], seen["result"]) == ("blind", None, None)


def test_a_weapon_whose_trait_is_gone_is_named(shooter):
    table, vera = shooter
    added = table.player.act(vera, "wod.add_trait", section="skills", name="Bow", dots=2)
    skill = added["character"]["sheet"]["skills"][-1]["id"]
    table.player.act(vera, "wod.edit_weapon", weapon="pistol", traits=[skill])
    table.player.act(vera, "wod.remove_trait", trait=skill)
    refusal = table.player.odds(vera, "wod.roll", 400, weapon="pistol")["detail"]
    assert "Choose its traits" in refusal
    assert skill not in refusal


def test_the_damage_of_a_secret_hit_is_as_secret(shooter):
    table, vera = shooter
    table.player.act(vera, "wod.roll", weapon="pistol", visibility="private", faces=[9] + [2] * 41)
    assert table.player.act(vera, "wod.roll_damage")["event"]["visibility"] == "private"
