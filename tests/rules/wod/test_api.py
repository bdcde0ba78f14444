"""The books are kept through the API: across pauses, comings and goings, and requests at once."""

import re
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from rules.systems import ACTIONS
from tests.fixtures.every_action import Hand, whole_character
from tests.people import Table
from tests.rules.wod.playing import WOD

MAGE = {"line": "mage", "willpower": {"rating": 8}}


@pytest.fixture
def table(db):
    return Table("wod")


@pytest.fixture
def vera(table):
    return table.character(table.player, "Vera", **MAGE)


def points(table, character):
    return table.gm.sheet(character)["willpower"]["points"]


def open_module(table, character, left=2):
    module = table.open_session(character)
    table.gm.act(character, "wod.correct", points=left)
    return module


def starts(table):
    return [event for event in table.gm.events(table.id) if event["action"] == "wod.start_module"]


def test_a_module_deals_willpower_to_all_and_to_a_latecomer(table, vera):
    other, late = (table.character(table.fellow, name, **MAGE) for name in ("Other", "Late"))
    module = table.open_session(vera, other)
    table.gm.post(f"sessions/{module}/characters/", character=late)
    assert sorted(event["characters"][0] for event in starts(table)) == sorted([vera, other, late])
    for event in starts(table):
        [die], [character] = event["dice"], event["characters"]
        assert event["result"]["points"] == min(die["face"] + 4, 8) == points(table, character)
        seen = table.player.get(f"events/{event['id']}/")["result"]
        assert (seen["points"] is None) == (character != vera)


def test_a_module_that_cannot_open_writes_no_sheet(table, vera):
    busy = table.character(table.fellow, "Busy")
    table.gm.post(f"sessions/{table.open_session(busy)}/pause/")
    before = table.gm.sheet(vera)
    path = f"campaigns/{table.id}/sessions/"
    refused = table.gm.post(path, expect=409, title="Two", characters=[vera, busy])
    assert refused["code"] == "in_another_module"
    assert (table.gm.sheet(vera), len(starts(table))) == (before, 1)
    table.open_session(vera, busy, kind="game_day")
    assert table.gm.sheet(vera) == before


def test_players_can_enter_their_own_die(table, vera):
    table.open_session(vera, own_dice=True)
    refused = table.player.act(vera, "wod.spend", expect=409, purpose="resist")
    assert (refused["code"], starts(table)) == ("starting_willpower_due", [])
    table.player.act(vera, "wod.start_module", expect=400, visibility="blind")
    table.player.act(vera, "wod.start_module", faces=[2])
    table.player.act(vera, "wod.start_module", expect=409, faces=[10])
    assert table.player.act(vera, "wod.spend", purpose="resist")["event"]["result"]["points"] == 5


@pytest.mark.parametrize("source", ["nature", "quintessence", "sleep"])
def test_a_limit_survives_pauses_other_sessions_and_rejoining(table, vera, source):
    gm, module = table.gm, open_module(table, vera)
    table.player.act(vera, "wod.recover", source=source)

    def still_used():
        refused = table.player.act(vera, "wod.recover", expect=409, source=source)
        return refused["code"] in ("used_this_module", "used_tonight")

    gm.post(f"sessions/{module}/pause/")
    gm.post(f"sessions/{table.open_session(vera, kind='game_day')}/end/")
    gm.post(f"sessions/{module}/resume/")
    assert still_used()
    assert points(table, vera) == 3

    gm.delete(f"sessions/{module}/characters/{vera}/")
    another = open_module(table, vera)
    table.player.act(vera, "wod.recover", source=source)
    gm.post(f"sessions/{another}/end/")
    gm.post(f"sessions/{module}/characters/", character=vera)
    assert still_used()

    table.player.post(f"characters/{vera}/leave/")
    table.player.post(f"characters/{vera}/join/", campaign=table.id)
    gm.post(f"characters/{vera}/approve/")
    gm.post(f"sessions/{module}/characters/", character=vera)
    assert still_used()
    assert len(starts(table)) == 2


def test_undo_gives_back_the_limit_with_the_point(table, vera):
    open_module(table, vera)
    before = table.gm.sheet(vera)
    event = table.player.act(vera, "wod.recover", source="quintessence")["event"]
    assert table.player.post(f"events/{event['id']}/undo/")["character"]["sheet"] == before
    event = table.player.act(vera, "wod.recover", source="nature")["event"]
    table.player.act(vera, "wod.spend", purpose="resist")
    table.player.post(f"events/{event['id']}/undo/", expect=409)


@pytest.mark.parametrize(
    ("action", "asked", "left"),
    [
        ("wod.recover", {"source": "nature"}, 2),
        ("wod.recover", {"source": "sleep"}, 2),
        ("wod.spend", {"purpose": "resist"}, 0),
        ("wod.roll", {"pool": 2, "willpower": "auto_success"}, 0),
    ],
)
def test_of_requests_at_once_only_one_gets_through(live_table, action, asked, left):
    table = live_table("wod")
    vera = table.character(table.player, **MAGE)
    open_module(table, vera, left=1)

    def send(person):
        return person.send("POST", f"characters/{vera}/actions/{action}/", asked).status_code

    with ThreadPoolExecutor(6) as pool:
        statuses = sorted(pool.map(send, [table.player, table.gm] * 3))
    assert (statuses, points(table, vera)) == ([201] + [409] * 5, left)


def test_the_card_offers_a_spend_only_where_one_can_be_made(table, vera):
    def offered():
        return "wod.spend" in table.gm.page(f"/campaigns/{table.id}/dashboard/")

    assert not offered()
    open_module(table, vera)
    assert offered()


def test_control_returns_when_the_session_ends(table, vera):
    module = open_module(table, vera, left=1)
    table.player.act(vera, "wod.spend", purpose="power")
    table.player.act(vera, "wod.roll", expect=409, pool=3)
    table.gm.act(vera, "wod.roll", pool=3)
    table.gm.post(f"sessions/{module}/end/")
    table.player.act(vera, "wod.roll", expect=201, pool=3)


def test_what_is_the_storytellers_is_refused_to_a_player(table, vera):
    module = open_module(table, vera, left=0)
    for action, asked in [("award", {}), ("hand_back", {}), ("correct", {"arcs": 1})]:
        table.player.act(vera, f"wod.{action}", expect=403, **asked)
    table.player.post(f"sessions/{module}/actions/wod.begin_phase/", expect=403, phase="rest")
    table.player.post(f"campaigns/{table.id}/actions/wod.add_place/", expect=403, name="Home")


def test_the_gm_edits_places(table, vera):
    open_module(table, vera)
    actions = f"campaigns/{table.id}/actions/wod"
    table.player.act(vera, "wod.recover", expect=409, source="place", place="caern")
    table.gm.post(f"{actions}.edit_place/", place="caern", lines=["mage", "werewolf"])
    table.player.act(vera, "wod.recover", source="place", place="caern")
    table.gm.post(f"{actions}.remove_place/", place="caern")
    table.gm.post(f"{actions}.add_place/", name="Lighthouse", stacks=True)
    places = table.player.get(f"campaigns/{table.id}/")["lore"]["places"]
    assert [place["name"] or place["id"] for place in places] == [
        "cemeteries",
        "mystery",
        "petersburg",
        "Lighthouse",
    ]
    table.player.act(vera, "wod.recover", expect=400, source="place", place="caern")
    table.player.act(vera, "wod.recover", source="place", place=places[-1]["id"])
    assert points(table, vera) == 4


def test_a_blind_roll_offers_its_player_the_same_whatever_came_up(table, vera):
    open_module(table, vera)
    answers = []
    for face in (1, 3, 9):
        table.gm.act(vera, "wod.roll", pool=1, faces=[face], visibility="blind")
        answers.append(table.player.act(vera, "wod.retry", expect=409))
    assert answers[0] == answers[1] == answers[2]


def test_a_retry_keeps_a_requests_hidden_difficulty(table, vera):
    open_module(table, vera)
    asked = {"traits": ["wits", "alertness"], "difficulty": 8}
    path = f"campaigns/{table.id}/requests/"
    table.gm.post(path, characters=[vera], input=asked, hidden=True)
    request = table.player.get(f"characters/{vera}/requests/")["results"][0]["id"]
    table.gm.act(vera, "wod.roll", request=request, faces=[7, 7])
    assert table.player.odds(vera, "wod.retry")["odds"] is None
    event = table.player.act(vera, "wod.retry")["event"]
    assert (event["result"]["successes"], event["result"]["difficulty"]) == (None, None)
    assert table.gm.get(f"events/{event['id']}/")["result"]["difficulty"] == 9


def ask_in_secret(table, character, difficulty):
    asked = {"traits": ["wits"], "difficulty": difficulty}
    return table.gm.post(table.path("requests/"), characters=[character], input=asked, hidden=True)


@pytest.mark.parametrize("left", [1, 2])
@pytest.mark.parametrize("way", ["no_botch", "auto_success", "retry"])
def test_the_last_point_is_warned_of_alike_whatever_difficulty_is_hidden(table, vera, way, left):
    open_module(table, vera, left)
    told = []
    for difficulty in (3, 9):
        request = ask_in_secret(table, vera, difficulty)["id"]
        action, asked = "wod.roll", {"request": request, "willpower": way}
        if way == "retry":
            table.gm.act(vera, "wod.roll", request=request, faces=[2, 2])
            action, asked = "wod.retry", {"increase": 1}
        tray = table.player.browser().post(f"/do/{action}.odds/{vera}/", asked).content.decode()
        told.append((table.player.odds(vera, action, **asked), tray))
    assert told[0] == told[1]
    odds, tray = told[0]
    assert (odds["odds"], odds["exact"], odds["plan"]) == (None, {}, None)
    assert odds["risks"] == {"last_point": left == 1}
    assert ("hidden from you" in tray, "last point" in tray) == (True, left == 1)


def test_a_hidden_difficulty_warns_of_no_point_that_would_not_be_taken(table, vera):
    open_module(table, vera, left=1)
    request = ask_in_secret(table, vera, 8)["id"]
    assert table.player.odds(vera, "wod.roll", request=request)["risks"] == {"last_point": 0}
    soak = {"request": request, "kind": "soak", "willpower": "no_botch"}
    assert table.player.odds(vera, "wod.roll", 409, **soak)["code"] == "cannot_botch"


@pytest.mark.parametrize(("levels", "code"), [(4, "no_dice"), (7, "incapacitated")])
def test_wounds_since_a_failure_close_its_retry_and_the_sheet_says_why(table, vera, levels, code):
    open_module(table, vera)
    table.player.act(vera, "wod.roll", traits=["wits"], faces=[2, 2])
    table.gm.act(vera, "wod.damage", levels=levels)
    refused = table.player.act(vera, "wod.retry", expect=409)
    assert (refused["code"], points(table, vera)) == (code, 2)
    [button] = re.findall(r'<input id="open-retry".*?>', table.player.page(f"/characters/{vera}/"))
    assert refused["detail"] in button


def test_free_rolls_take_shorthand_and_expressions(table):
    path = f"campaigns/{table.id}/rolls/"
    event = table.player.post(path, expression="3 7 взлом", faces=[7, 9, 6])["event"]
    assert (event["result"]["total"], event["label"]) == (2, "взлом")
    assert table.player.post(path, expression="5 + 7d1")["event"]["result"]["total"] == 12


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_action_is_told_in_the_log(table, vera, language):
    gm = table.gm
    gm.language = language
    module = open_module(table, vera)
    whole_character(Hand(SimpleNamespace(gm=gm, system=WOD, at=table.path("")), vera))
    steps = [
        ("roll", {"traits": ["wits"], "modifier": 1, "faces": [1, 7, 2], "specialty": True}),
        ("retry", {}),
        ("spend", {"purpose": "other", "note": "<b>Oath</b>"}),
        ("hand_back", {}),
        ("recover", {"source": "meditation"}),
        ("award", {"points": 2}),
        ("explain_start", {"note": "Hungover"}),
        ("damage", {"levels": 7}),
        ("heal", {}),
        ("add_trait", {"section": "flaws", "name": "<i>Debt"}),
        ("edit_trait", {"trait": "brawl", "dots": 6, "specialty": "Throws"}),
        ("remove_trait", {"trait": "law"}),
        ("rate_willpower", {"rating": 7}),
        ("add_pool", {"name": "Faith", "dots": 2}),
        ("edit_pool", {"pool": "arete", "dots": 3}),
        ("change_pool", {"pool": "paradox", "by": 2}),
        ("remove_pool", {"pool": "quintessence"}),
        ("describe", {"nature": "Judge"}),
        ("correct", {"line": "sorcerer", "serves_wyrm": True}),
    ]
    for name, asked in steps:
        gm.act(vera, f"wod.{name}", **asked)
    gm.post(f"sessions/{module}/actions/wod.begin_phase/", phase="rest")
    gm.post(f"campaigns/{table.id}/actions/wod.add_place/", name="Lighthouse")
    for name in ("edit_place", "remove_place"):
        extra = {"per": "show"} if name == "edit_place" else {}
        gm.post(f"campaigns/{table.id}/actions/wod.{name}/", place="caern", **extra)

    events = [event for event in gm.events(table.id) if event["action"] in ACTIONS]
    assert {event["action"] for event in events} == {WOD.key_of(action) for action in WOD.actions}
    told = " ".join(gm.get(f"events/{event['id']}/text/")["text"] for event in events)
    expected = {
        "en": ["Failure", "Wits 2 +1 = 3d10, difficulty 7", "Brawl 6 (Throws)", "Mage → Sorcerer"],
        "ru": ["Неудача", "сложность 7", "Драка 6 (Throws)", "Парадокс: 0 → 2"],
    }
    for phrase in expected[language]:
        assert phrase in " ".join(told.split())
    assert "&lt;b&gt;Oath" in gm.page(f"/campaigns/{table.id}/log/?session=all")
    sheet = gm.page(f"/characters/{vera}/")
    assert "<span>&lt;i&gt;Debt" in sheet
    assert "<i>Debt" not in sheet
