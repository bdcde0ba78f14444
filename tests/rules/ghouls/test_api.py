import pytest

from tests.people import Person, Table
from tests.rules.ghouls.playing import ACTIONS

SHEET = {
    "qualities": [{"id": "roofs", "name": "Rooftops"}],
    "gear": [{"id": "pike", "name": "Pike", "qualities": [{"id": "long", "name": "Long"}]}],
    "wounds": [{"id": "cut", "note": "A cut"}],
}
# For each action: its input, and what its entry in the log says.
TAKEN = {
    "check": ({"attribute": "grace", "qualities": ["roofs"], "faces": [4, 1, 2]}, "Partial"),
    "hunger_check": ({"faces": [1]}, "d6 → d4"),
    "activate_kagune": ({"faces": [5]}, "Releases the Kagune"),
    "retract_kagune": ({}, "Retracts the Kagune"),
    "feed": ({"gorge": True}, "d6 → d8"),
    "step_hunger": ({}, "d6 → d4"),
    "wound": ({"kind": "mind", "note": "<b>Fear"}, "(mental): &lt;b&gt;Fear"),
    "heal": ({"wound": "cut"}, "Wound healed"),
    "edit_wound": ({"wound": "cut", "note": "Deep", "base": "A cut"}, "(bodily): Deep"),
    "add_quality": ({"name": "Loud", "positive": False, "gear": "pike"}, "Loud"),
    "edit_quality": ({"quality": "long", "name": "Longer"}, "Longer"),
    "remove_quality": ({"quality": "roofs"}, "Quality removed"),
    "add_gear": ({"name": "Case", "kind": "quinque"}, "Quinque: Case"),
    "edit_gear": ({"gear": "pike", "kind": "quinque"}, "Quinque: Pike"),
    "remove_gear": ({"gear": "pike"}, "Gear removed"),
    "correct": ({"might": 5}, "Corrected by the GM"),
}
GM_ONLY = {"step_hunger", "correct"}


@pytest.mark.parametrize("name", ACTIONS)
def test_an_action_is_taken_by_whom_it_may_be_and_told_in_the_log(table, name):
    moth = table.character(table.player, **SHEET, kagune_active=name == "retract_kagune")
    action, (asked, told) = f"ghouls.{name}", TAKEN[name]
    before = table.gm.sheet(moth)
    table.stranger.act(moth, action, 404, **asked)
    table.fellow.act(moth, action, 403, **asked)
    if name in GM_ONLY:
        table.player.act(moth, action, 403, **asked)
    table.gm.act(moth, action, 400, **asked, unheard_of=1)
    assert table.gm.sheet(moth) == before

    played = (table.gm if name in GM_ONLY else table.player).act(moth, action, 201, **asked)
    assert played["character"]["sheet"] == table.gm.sheet(moth)
    assert (played["character"]["sheet"] == before) == (name == "check")
    assert table.gm.events(table.id)[-1]["id"] == played["event"]["id"]
    assert told in table.player.page(f"/characters/{moth}/log/")


@pytest.mark.parametrize(
    ("name", "asked", "status", "code"),
    [
        ("check", {}, 400, "invalid"),
        ("check", {"attribute": "luck"}, 400, "invalid"),
        ("check", {"attribute": "might", "danger": 1}, 400, "invalid"),
        ("check", {"attribute": "might", "qualities": ["gone"]}, 400, "unknown_item"),
        ("check", {"attribute": "might", "faces": [6, 6, 6]}, 400, "too_many_dice"),
        (
            "check",
            {"attribute": "might", "hungry": True, "faces": [6] * 3},
            400,
            "more_dice_needed",
        ),
        ("activate_kagune", {"faces": [7]}, 400, "no_such_face"),
        ("activate_kagune", {"faces": [1, 1]}, 400, "too_many_dice"),
        ("retract_kagune", {}, 409, "kagune_inactive"),
        ("heal", {"wound": "gone"}, 400, "unknown_item"),
        ("edit_wound", {"wound": "cut", "note": "Mine", "base": "Old"}, 409, "stale_edit"),
        ("add_quality", {"name": " "}, 400, "invalid"),
        ("edit_quality", {"quality": "long", "concept": True}, 400, "invalid"),
        ("edit_gear", {"gear": "pike", "name": ""}, 400, "invalid"),
        ("correct", {"might": 7}, 400, "invalid"),
        ("correct", {"kind": "human", "hunger_die": 4}, 400, "invalid"),
    ],
)
def test_a_refusal_has_a_code_and_changes_nothing(table, name, asked, status, code):
    moth = table.character(table.player, **SHEET)
    before = table.gm.sheet(moth), table.gm.events(table.id)
    assert table.gm.act(moth, f"ghouls.{name}", status, **asked)["code"] == code
    assert (table.gm.sheet(moth), table.gm.events(table.id)) == before


def test_the_campaigns_house_rules_shape_the_roll_and_its_odds(db):
    table = Table(negative_qualities="each", empty_pool="one_die")
    flaws = [{"id": name, "name": name, "positive": False} for name in "abc"]
    moth = table.character(table.player, qualities=flaws)
    asked = {"attribute": "might", "qualities": ["a", "b", "c"]}
    assert table.player.odds(moth, "ghouls.check", **asked)["exact"]["success"] == "1/3"
    event = table.player.act(moth, "ghouls.check", **asked)["event"]
    assert (event["result"]["pool"], len(event["dice"]), event["hand_rolled"]) == (-1, 1, False)


def test_a_one_during_a_frenzy_is_not_told_as_hunger_holding(table):
    moth = table.character(table.player, hunger_die=2, frenzy=True)
    table.player.act(moth, "ghouls.hunger_check", faces=[1])
    assert "The frenzy goes on" in table.player.page(f"/characters/{moth}/log/")


def test_a_script_plays_a_whole_evening(db):
    gm, player = Person.signed_up("gm"), Person.signed_up("player")
    campaign = gm.post("campaigns/", 201, name="Night Ward", system="ghouls")
    player.post(f"invites/{campaign['invite_code']}/accept/", 200)
    start = {"kind": "ghoul", "primary": "grace", "concept": "C", "talent": "T", "flaw": "F"}
    made = player.post(
        "characters/", 201, system="ghouls", name="Moth", campaign=campaign["id"], start=start
    )
    moth, at = made["id"], f"campaigns/{campaign['id']}"
    assert made["sheet"]["attributes"] == {"might": 2, "grace": 3, "senses": 2}
    session = gm.post(f"{at}/sessions/", 201, title="Evening", characters=[moth])["id"]
    opened = gm.events(campaign["id"])[-1]["seq"]

    def card():
        [only] = gm.get(f"{at}/dashboard/?session={session}")["characters"]
        return only

    talent = made["sheet"]["qualities"][1]["id"]
    check = {"attribute": "grace", "qualities": [talent], "hungry": True}
    odds = player.odds(moth, "ghouls.check", 200, **check)
    assert (odds["odds"]["success"], odds["risks"]["frenzy"]) == (211 / 243, 0)
    rolled = player.act(moth, "ghouls.check", 201, **check, faces=[6, 2, 3, 1, 4, 1])["event"]
    assert [rolled["result"][name] for name in ("pool", "outcome", "ones")] == [5, "success", 1]
    assert card()["hunger_die"] == 4

    player.act(moth, "ghouls.activate_kagune", faces=[1])
    assert player.odds(moth, "ghouls.check", **check)["risks"]["frenzy"] == 0.5
    thrown = player.act(moth, "ghouls.hunger_check", faces=[1])["event"]["dice"]
    assert (thrown, card()["frenzy"]) == ([{"sides": 2, "face": 1}], True)
    player.act(moth, "ghouls.feed")
    assert (card()["hunger_die"], card()["frenzy"]) == (6, False)

    for _ in range(4):
        gm.act(moth, "ghouls.wound")
    assert (card()["out"], card()["alert"]) == (True, "alarm")
    assert player.act(moth, "ghouls.check", 409, **check)["code"] == "out"
    player.act(moth, "ghouls.heal", 403)
    gm.act(moth, "ghouls.heal")
    assert (card()["out"], len(card()["wounds"])) == (False, 3)
    gm.post(f"sessions/{session}/end/", 200)

    log = player.get(f"{at}/events/?after={opened}")["results"]
    assert [event["action"].removeprefix("ghouls.") for event in log] == [
        *["check", "activate_kagune", "hunger_check", "feed"],
        *["wound"] * 4,
        *["heal", "session.ended"],
    ]
    assert {event["session"] for event in log} == {session}
