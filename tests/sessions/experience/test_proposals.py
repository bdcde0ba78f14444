from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.systems import SYSTEMS
from sessions.models import Seat
from tests.people import Table
from tests.sessions.experience.test_ledger import totals
from tests.sessions.experience.wishes import dot, inbox, wish


class Chronicle:
    """Approvals are on, and the player's mage has 20 experience."""

    def __init__(self, table):
        self.table, self.gm, self.player = table, table.gm, table.player
        sheet = {"attributes": {"wits": 2}, "backgrounds": [{"id": "b", "name": "Node", "dots": 2}]}
        self.vera = table.character(table.player, "Vera", line="mage", **sheet)
        self.at = f"characters/{self.vera}/"
        self.gm.patch(table.path(""), approvals=True)
        self.gm.post(f"{self.at}experience/", amount=20)

    def propose(self, asked, expect=None):
        return self.player.post(f"{self.at}proposals/", expect, **asked)

    def wits(self):
        return self.gm.sheet(self.vera)["attributes"]["wits"]

    def totals(self):
        return totals(self.player, self.vera)


@pytest.fixture
def game(db):
    return Chronicle(Table("wod"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_change_of_build_goes_through_the_gm(db, system):
    table, asked = Table(system), wish(system)
    hero = table.character(table.player)
    table.gm.patch(table.path(""), approvals=True)
    assert (
        table.player.act(hero, asked["action"], 409, **asked["input"])["code"] == "needs_approval"
    )
    proposal = table.player.post(f"characters/{hero}/proposals/", **asked)
    assert (proposal["cost"], [kind for kind, _text in inbox(table.gm)]) == (None, ["proposal"])
    assert "Мечта" not in str(table.player.sheet(hero))
    table.gm.post(f"proposals/{proposal['id']}/approve/")
    assert "Мечта" in str(table.player.sheet(hero))
    assert (inbox(table.gm), len(inbox(table.player))) == ([], 1)
    table.player.post(f"proposals/{proposal['id']}/acknowledge/")
    assert inbox(table.player) == []


def test_the_price_is_shown_held_spent_and_refunded(game):
    offer = game.player.post(f"{game.at}proposals/preview/", **dot("wits", 3))
    assert (offer["text"], offer["cost"], game.totals()) == ("Wits 2 → 3", 8, [20, 0, 0, 20])
    proposal = game.propose(dot("wits", 3))["id"]
    assert (game.wits(), game.totals()) == (2, [20, 0, 8, 12])
    game.player.post(f"proposals/{proposal}/approve/", 403)
    approval = game.gm.post(f"proposals/{proposal}/approve/", cost=6)
    assert (game.wits(), game.totals()) == (3, [20, 6, 0, 14])
    assert game.gm.post(f"proposals/{proposal}/approve/", 409)["code"] == "already_decided"
    game.player.undo(approval, 403)
    game.gm.undo(approval)
    assert (game.wits(), game.totals()) == (2, [20, 0, 0, 20])


def test_declining_and_withdrawing_free_what_is_held(game):
    declined = game.propose(dot("wits", 4))["id"]
    assert game.propose(dot("strength", 3), 409)["code"] == "not_enough_experience"
    game.gm.post(f"proposals/{declined}/decline/", reason="Find a teacher")
    assert "declined" in inbox(game.player)[0][1]
    assert "Find a teacher" in game.player.page(f"/{game.at}")
    withdrawn = game.propose(dot("wits", 3))["id"]
    assert game.propose(dot("wits", 3), 409)["code"] == "already_proposed"
    game.table.fellow.delete(f"proposals/{withdrawn}/", 404)
    game.player.delete(f"proposals/{withdrawn}/")
    assert (game.wits(), game.totals(), inbox(game.gm)) == (2, [20, 0, 0, 20], [])


def test_a_higher_price_must_be_affordable(game):
    proposal = game.propose(dot("wits", 3))["id"]
    assert "cost" in game.gm.post(f"proposals/{proposal}/approve/", 409, cost=21)["errors"]
    assert game.totals() == [20, 0, 8, 12]
    game.gm.post(f"proposals/{proposal}/approve/", cost=20)
    assert game.totals() == [20, 20, 0, 0]


def test_a_proposal_does_only_what_the_gm_was_shown(game):
    proposal = game.propose(dot("wits", 3))["id"]
    game.gm.act(game.vera, "wod.edit_trait", trait="wits", dots=1)
    assert game.gm.post(f"proposals/{proposal}/approve/", 409)["code"] == "no_longer_fits"
    smuggled = {"action": "wod.correct", "input": {"arcs": 1, "points": 1}}
    assert list(game.propose(smuggled, 400)["errors"]) == ["input.points"]


@pytest.mark.parametrize(
    ("action", "asked"),
    [
        ("edit_trait", {"trait": "wits", "dots": 1}),
        ("edit_trait", {"trait": "b", "name": "Avatar"}),
        ("edit_trait", {"trait": "b", "specialty": "Deep"}),
        ("edit_trait", {"trait": "b", "favoured": True}),
        ("remove_trait", {"trait": "b"}),
        ("rate_willpower", {"rating": 8}),
        ("add_pool", {"name": "Luck", "dots": 5}),
    ],
)
def test_no_edit_of_a_player_changes_a_build(game, action, asked):
    assert game.player.act(game.vera, f"wod.{action}", 409, **asked)["code"] == "needs_approval"


def test_the_state_stays_the_players_own(game):
    game.player.act(game.vera, "wod.edit_trait", trait="b", description="Under the bridge")
    game.player.undo(game.player.act(game.vera, "wod.damage", levels=1))
    assert game.gm.sheet(game.vera)["backgrounds"][0]["description"] == "Under the bridge"


def test_an_undo_is_no_way_round(game):
    game.gm.patch(game.table.path(""), approvals=False)
    lowered = game.player.act(game.vera, "wod.edit_trait", trait="wits", dots=1)
    game.gm.patch(game.table.path(""), approvals=True)
    assert (game.player.undo(lowered, 409)["code"], game.wits()) == ("needs_approval", 1)


def test_leaving_and_rejoining_is_no_way_round(game):
    game.propose(dot("strength", 3))
    game.player.post(f"{game.at}leave/")
    assert (inbox(game.gm), game.totals()) == ([], [20, 0, 0, 20])
    game.player.act(game.vera, "wod.edit_trait", trait="wits", dots=5)
    assert not game.player.post(f"{game.at}join/", campaign=game.table.id)["approved"]
    assert "Wits 2 → 5" in game.gm.page(f"/{game.at}")
    dashboard = game.gm.page(f"/{game.table.path('dashboard/')}")
    assert "Look it over" in dashboard
    assert "approve_character" not in dashboard


def test_without_approvals_a_player_edits_freely_or_asks_to_buy(game):
    game.gm.patch(game.table.path(""), approvals=False)
    game.player.act(game.vera, "wod.edit_trait", trait="wits", dots=3)
    game.gm.post(f"proposals/{game.propose(dot('wits', 4))['id']}/approve/")
    assert (game.wits(), game.totals()) == (4, [20, 12, 0, 8])


def test_a_gm_does_not_decide_for_their_own_character(game):
    game.gm.patch(game.table.path(f"members/{game.player.id}/"), role="gm")
    proposal = game.propose(dot("wits", 3))
    refused = game.player.post(f"proposals/{proposal['id']}/approve/", 403)
    assert (proposal["may_decide"], refused["code"]) == (False, "own_character")


def test_a_sheet_is_sent_back_and_approved_through_the_inbox(game):
    player, gm = game.player, game.gm
    new = {"system": "wod", "name": "Lark", "sheet": {}, "campaign": game.table.id}
    lark = player.post("characters/", **new)["id"]
    assert len(inbox(gm)) == 1
    gm.post(f"characters/{lark}/send-back/", 400, comment=" ")
    gm.post(f"characters/{lark}/send-back/", comment="Too few dots")
    assert (inbox(gm), inbox(player)[0][1]) == ([], "Lark: the GM has sent the sheet back")
    assert "Too few dots" in player.page(f"/characters/{lark}/")
    assert "Too few dots" not in str(game.table.fellow.events(game.table.id))
    player.act(lark, "wod.edit_trait", trait="wits", dots=3)
    player.post(f"characters/{lark}/submit/")
    assert (len(inbox(gm)), inbox(player)) == (1, [])
    gm.post(f"characters/{lark}/approve/")
    assert inbox(player)[0][1] == "Lark: the sheet is approved"
    player.post(f"characters/{lark}/acknowledge/")
    assert inbox(player) == []


def test_an_arc_allows_willpower_9(game):
    game.gm.act(game.vera, "wod.rate_willpower", rating=8)
    nine, arc = (
        {"action": "wod.rate_willpower", "input": {"rating": 9}},
        "actions/wod.complete_arc/",
    )
    game.propose(nine, 409)
    game.player.post(game.table.path(arc), 403, characters=[game.vera])
    game.gm.post(game.table.path(arc), characters=[game.vera], title="The Flood")
    assert game.propose(nine)["cost"] == 8
    for person in (game.player, game.table.fellow):
        assert "The Flood" in person.page(f"/{game.table.path('log/')}")


def test_the_gm_edits_the_prices(game):
    game.gm.post(game.table.path("actions/wod.edit_price/"), price="attribute", times=5)
    assert game.propose(dot("wits", 3))["cost"] == 10


def test_requests_at_once_never_spend_the_same_experience(live_table):
    game = Chronicle(live_table("wod"))
    traits = ["strength", "dexterity", "stamina", "charisma", "perception", "intelligence"]

    def together(person, requests):
        with ThreadPoolExecutor(len(requests)) as pool:
            return sorted(pool.map(lambda each: person.send("POST", *each).status_code, requests))

    game.gm.post(f"{game.at}experience/", amount=8)
    asked = [(f"{game.at}proposals/", dot(trait, 4)) for trait in traits]
    assert together(game.player, asked) == [201] + [409] * 5
    free = [game.propose(wish("wod", n))["id"] for n in range(3)] * 2
    approvals = [(f"proposals/{each}/approve/", {"cost": 5}) for each in free]
    assert together(game.gm, approvals) == [201] + [409] * 5
    assert game.totals() == [28, 5, 20, 3]


def test_under_approvals_a_module_waits_to_throw_for_a_sheet_that_is_not_approved(db):
    table = Table("wod")
    table.gm.patch(table.path(""), approvals=True)
    new = table.player.post("characters/", system="wod", name="Vera", campaign=table.id, sheet={})
    table.open_session(new["id"], table.character(table.fellow), kind="module")
    thrown = [e for e in table.gm.events(table.id) if e["action"] == "wod.start_module"]
    assert [event["character_names"] for event in thrown] == [["Moth"]]


def test_the_news_of_an_approval_goes_when_the_approval_does(table):
    new = table.player.post("characters/", system="ghouls", name="Ash", campaign=table.id, sheet={})
    table.gm.patch(table.path(""), approvals=True)
    table.gm.post(f"characters/{new['id']}/approve/")
    assert [kind for kind, _text in inbox(table.player)] == ["approved"]
    Seat.objects.filter(pk=new["id"]).update(vetted=False)  # As finishing a draft anew does.
    assert inbox(table.player) == []
