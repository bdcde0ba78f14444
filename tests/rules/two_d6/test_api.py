import re

import pytest
from django.utils import translation

from rules.two_d6 import TWO_D6
from sessions.core.event_text import what_happened
from sessions.core.shown import ShownEvent
from tests.people import Table
from tests.rules.two_d6.playing import LONGEST_CHAIN


@pytest.fixture
def table(db):
    return Table("two_d6")


@pytest.fixture
def kestrel(table):
    return table.character(
        table.player,
        "Kestrel",
        level=777,
        stats={"strength": 555, "will": 444, "midichlorians": 9},
        skills=[{"name": "Secret art", "value": 333}],
        modifiers=[{"id": "implant", "name": "Secret implant", "value": 111}],
        vices=[{"id": "vice", "name": "Secret shame", "start": 222}],
    )


def do(person, character, action, /, **body):
    return person.act(character, f"two_d6.{action}", **body)


def decree(table, action, person=None, /, **body):
    path = f"campaigns/{table.id}/actions/two_d6.{action}/"
    return (person or table.gm).post(path, **body)


def begin(table, **start):
    new = {"system": "two_d6", "name": "Lantern", "campaign": table.id, "start": start}
    return table.player.post("characters/", **new)["id"]


def numbers_in(value):
    """Every number in a piece of JSON, those written as text too."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return {number for part in parts for number in numbers_in(part)}
    return {int(value)} if re.fullmatch(r"-?\d+", str(value)) else set()


def test_a_check_answers_with_the_fixed_fields(table):
    hero = table.character(table.player, stats={"strength": 9})
    asked = {"stat": "strength", "difficulty": 12}
    assert table.player.odds(hero, "two_d6.check", **asked)["exact"]["success"] == "45/299"
    event = do(table.player, hero, "check", faces=[3, 4, 1, 2], **asked)["event"]
    fixed = [event["result"][name] for name in ("outcome", "total", "against", "severity")]
    assert fixed == ["success", 16, 15, None]
    assert [die["face"] for die in event["dice"]] == [3, 4, 1, 2]


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"difficulty": 6}, "invalid"),
        ({"stat": "will"}, "invalid"),
        ({"stat": "will", "skill": "Secret art", "difficulty": 6}, "invalid"),
        ({"skill": "Knitting", "difficulty": 6}, "unknown_skill"),
        ({"stat": "will", "difficulty": 6, "modifiers": ["gone"]}, "unknown_item"),
        ({"stat": "will", "difficulty": 6, "faces": [6, 6]}, "more_dice_needed"),
        ({"stat": "will", "difficulty": 6, "faces": [*LONGEST_CHAIN, 1, 1]}, "too_many_dice"),
    ],
)
def test_a_bad_check_is_explained_and_not_logged(table, kestrel, asked, code):
    before = table.gm.events(table.id)
    assert do(table.player, kestrel, "check", expect=400, **asked)["code"] == code
    assert table.gm.events(table.id) == before


def test_a_huge_total_stays_exact_in_storage_and_on_the_page(table, kestrel):
    do(table.player, kestrel, "check", stat="strength", difficulty=6, faces=LONGEST_CHAIN)
    total = (12 + 555) * 12**20
    result = table.gm.events(table.id)[-1]["result"]
    assert (result["total"], result["total_text"]) == (total, str(total))
    assert str(total) in table.player.page(f"/characters/{kestrel}/")


@pytest.mark.parametrize(
    ("action", "asked"),
    [
        ("check", {"skill": "Secret art", "difficulty": 6, "modifiers": ["implant"]}),
        ("check", {"stat": "will", "difficulty": 444, "faces": [3, 4, 3, 4, 6, 6, 2, 2]}),
        ("hold_back", {"vice": "vice"}),
        (
            "contest",
            {"stat": "will", "opponent_value": 444, "opponent_level": 1, "faces": [3, 4, 3, 4]},
        ),
    ],
)
def test_a_roll_tells_fellow_players_nothing_of_a_closed_sheet(table, kestrel, action, asked):
    assert max(numbers_in(do(table.player, kestrel, action, **asked)["event"]["result"])) > 100
    seen = table.fellow.events(table.id)[-1]
    assert seen["action"] == f"two_d6.{action}"
    assert max(numbers_in(seen["result"])) < 100
    assert "Secret" not in str(seen) + table.fellow.page(f"/campaigns/{table.id}/log/")


def test_each_side_of_a_challenge_learns_only_its_own_numbers(table, kestrel):
    rival = table.character(table.fellow, "Rival", stats={"agility": 20}, level=30)
    do(table.player, kestrel, "challenge", skill="Secret art", opponent=rival, faces=[3, 4])
    assert table.fellow.odds(rival, "two_d6.answer", stat="agility")["odds"] is None
    assert "Secret" not in table.fellow.page(f"/characters/{rival}/")
    do(table.player, rival, "answer", expect=403, stat="agility")

    theirs = do(table.fellow, rival, "answer", stat="agility", faces=[2, 3])["event"]["result"]
    assert (theirs["winner"], theirs["total"], theirs["against"]) == ("opponent", 25, None)
    assert max(numbers_in(theirs)) == 30
    own = table.player.events(table.id)[-1]["result"]
    assert (own["total"], own["against"]) == (None, 340)
    assert not {20, 25, 30} & numbers_in(own)
    assert {25, 340} <= numbers_in(table.gm.events(table.id)[-1]["result"])
    do(table.fellow, rival, "answer", expect=409, stat="agility")


def test_only_another_character_of_the_campaign_can_be_challenged(table, kestrel):
    outsider = table.stranger.post("characters/", system="two_d6", name="Far", sheet={})["id"]
    for opponent in (kestrel, outsider):
        do(table.player, kestrel, "challenge", expect=400, stat="will", opponent=opponent)
    lone = do(table.stranger, outsider, "challenge", expect=409, stat="will", opponent=kestrel)
    assert lone["code"] == "alone"


def test_a_draft_is_resumed_and_the_gm_sees_every_throw_and_attempt(table):
    hero = begin(table, adept=True)
    first = do(table.player, hero, "throw_stats")["event"]
    assert table.player.sheet(hero)["draft"]["stats"]["throws"] == first["result"]["throws"]
    assert do(table.player, hero, "throw_stats", expect=409)["code"] == "already_thrown"
    again = do(table.player, hero, "start_again")["event"]
    for event in (first, again):
        assert table.gm.post(f"events/{event['id']}/undo/", 409)["code"] == "not_undoable"
    do(table.player, hero, "throw_stats")
    log = [event for event in table.gm.events(table.id) if "two_d6" in event["action"]]
    assert [(e["result"]["attempt"], len(e["dice"] or [])) for e in log] == [
        (1, 28),
        (2, 0),
        (2, 26),
    ]
    assert not [event for event in table.fellow.events(table.id) if "two_d6" in event["action"]]


def test_undoing_an_earlier_step_does_not_bring_back_a_throw(table):
    hero = begin(table)
    chosen = do(table.player, hero, "take_profession", profession="pilot")["event"]
    do(table.player, hero, "draw_vice")
    table.player.post(f"events/{chosen['id']}/undo/", 409)
    assert len(table.player.sheet(hero)["vices"]) == 1


def test_a_player_cannot_pick_a_vice_by_its_die(table):
    hero = begin(table)
    do(table.player, hero, "take_profession", profession="pilot")
    do(table.player, hero, "draw_vice", expect=403, faces=[3])
    assert do(table.gm, hero, "draw_vice", faces=[3])["event"]["result"]["vice"] == "Greed"


def test_editing_the_tables_leaves_sheets_alone(table):
    hero = begin(table, race="saurian")
    do(table.player, hero, "take_profession", profession="pilot")
    before = do(table.gm, hero, "draw_vice", faces=[3])["character"]["sheet"]
    decree(table, "edit_vice", row="greed", name="Thrift", start=20)
    decree(table, "edit_race", row="saurian", caps={"will": 3})
    decree(table, "remove_row", table="professions", row="pilot")
    assert table.player.sheet(hero) == before
    assert table.player.sheet(begin(table, race="saurian"))["draft"]["caps"]["will"] == 3


def test_what_is_the_gms_to_decide_is_refused_to_a_player(table, kestrel):
    do(table.player, kestrel, "correct", expect=403, level=9)
    do(table.player, kestrel, "pass_day", expect=403)
    for action in ("cure_vice", "drop_vice", "adjust_vice", "penalize"):
        do(table.player, kestrel, action, expect=403, vice="vice")
    decree(table, "new_day", table.player, expect=403)
    decree(table, "add_vice", table.player, expect=403, name="Whistling")


def test_a_new_day_reaches_the_card_and_tells_others_nothing(table, kestrel):
    decree(table, "new_day")
    [card] = table.gm.get(f"campaigns/{table.id}/dashboard/")["characters"]
    assert card["held_back"] == [{"id": "vice", "name": "Secret shame", "difficulty": 223}]
    seen = table.fellow.events(table.id)[-1]
    assert (seen["result"], seen["changes"]) == ({"day": 2}, [])


def every_action(table):
    """Takes each action through the API, and stops at the sheets that are worth a look."""
    gm, hero = table.gm, begin(table, adept=True, race="android")

    def step(action, /, **body):
        return do(gm, hero, action, **body)["character"]["sheet"]

    step("throw_skill_count")
    step("start_again", adept=True, race="android")
    step("throw_stats", faces=[3, 4] * 14)
    step("assign", slot="midichlorians")
    step("take_profession", profession="medic")
    step("throw_unrelated")
    for number, slot in enumerate(step("draw_vice")["draft"]["skills"]["slots"][5:]):
        step("name_skill", slot=slot["id"], name=f"Trick {number}")
    step("throw_skills")
    step("assign_rest")
    yield hero
    vice = step("finish", accept_cuts=True)["vices"][0]["id"]
    step("check", stat="empathy", difficulty=6, faces=[1, 1, 4, 4])
    yield hero
    step("retry", faces=[6, 6, 6, 6, 2, 3])
    step("contest", stat="will", opponent_value=7, opponent_level=1, faces=[3, 4] * 2 + [1] * 8)
    rival = table.character(gm, "Rival")
    step("challenge", stat="will", opponent=rival, faces=[3, 4])
    yield rival
    do(gm, rival, "answer", stat="luck", faces=[3, 4])
    step("throw_again")
    step("hold_back", vice=vice)
    step("adjust_vice", vice=vice, growth=2)
    penalty = step("penalize", vice=vice, skill="Surgery")["vices"][0]["penalties"][0]["id"]
    step("pass_day")
    injury = step("injure", name="Burn", modifier=-1)["injuries"][0]["id"]
    modifier = step("add_modifier", name="Scope", value=3)["modifiers"][0]["id"]
    item = step("add_item", list="artifacts", name="Orb")["artifacts"][0]["id"]
    yield hero
    step("lift_penalty", vice=vice, penalty=penalty)
    for action in ("indulge", "cure_vice", "drop_vice"):
        step(action, vice=vice)
    step("give_vice", name="Whistling")
    step("spend_force")
    step("restore_force")
    step("correct", level=2, speed=4.5, race="Gynoid")
    step("add_skill", name="Chess")
    step("raise_skill", skill="Chess")
    step("edit_skill", skill="Chess", name="Go")
    step("remove_skill", skill="Go")
    step("edit_injury", injury=injury, name="Scar")
    step("heal", injury=injury)
    step("edit_modifier", modifier=modifier, applies_to="difficulty")
    step("remove_modifier", modifier=modifier)
    step("edit_item", list="artifacts", item=item, name="Cube")
    sheet = step("remove_item", list="artifacts", item=item)
    assert sheet["injuries"] == sheet["modifiers"] == sheet["artifacts"] == []
    for kind in ("vice", "profession", "race"):
        row = decree(table, f"add_{kind}", name="New")["event"]["result"]["id"]
        decree(table, f"edit_{kind}", row=row, name="Newer")
    decree(table, "remove_row", table="races", row=row)
    decree(table, "contradict", vice="envy", other="sloth")
    decree(table, "new_day")
    yield hero


@pytest.mark.parametrize(("language", "foreign"), [("en", "[а-я]{3}"), ("ru", "Throws|Skill|Vice")])
def test_every_action_is_told_in_the_readers_language(table, language, foreign):
    for character in every_action(table):
        table.gm.language = language
        for path in (f"/characters/{character}/", f"/campaigns/{table.id}/dashboard/"):
            assert "None" not in table.gm.page(path)
        table.gm.language = "en"
    events = [event for event in table.gm.events(table.id) if "two_d6" in event["action"]]
    assert {event["action"] for event in events} == set(map(TWO_D6.key_of, TWO_D6.actions))
    with translation.override(language):
        for event in events:
            told = what_happened(ShownEvent.model_validate(event, strict=False))
            assert told
            assert not re.search(f"None|{foreign}", told)
