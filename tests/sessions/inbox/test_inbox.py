"""What waits for a user is listed, reaches their open pages, and goes when it is dealt with."""

from tests.people import Person, Table
from tests.sessions.live.watching import watching


def inbox(person):
    return [(item["kind"], item["text"]) for item in person.get("me/inbox/")["results"]]


def test_a_request_waits_until_it_is_answered_declined_or_withdrawn(table, moth):
    def ask():
        asked = {"characters": [moth], "label": "Ambush", "input": {"attribute": "senses"}}
        return table.gm.post(table.path("requests/"), **asked)["id"]

    request = ask()
    [item] = table.player.get("me/inbox/")["results"]
    assert (item["kind"], item["campaign"]) == ("request", table.id)
    assert (item["url"], "Ambush" in item["text"]) == (f"/characters/{moth}/", True)
    assert inbox(table.gm) == inbox(table.fellow) == []
    answer = table.player.act(moth, "ghouls.check", request=request)
    assert inbox(table.player) == []
    table.gm.undo(answer)
    assert len(inbox(table.player)) == 1
    table.player.delete(f"characters/{moth}/requests/{request}/")
    table.gm.delete(table.path(f"requests/{ask()}/"))
    assert inbox(table.player) == []


def test_a_hidden_difficulty_stays_out_of_the_text(db):
    table = Table("wod")
    asked = {"input": {"traits": ["wits"], "difficulty": 9}, "hidden": True}
    table.gm.post(table.path("requests/"), characters=[table.character(table.player)], **asked)
    [(_kind, text)] = inbox(table.player)
    assert "Wits" in text
    assert "9" not in text


def test_a_challenge_waits_for_the_other_side(db):
    table = Table("two_d6")
    moth, anvil = table.character(table.player), table.character(table.fellow, "Anvil")
    table.player.act(moth, "two_d6.challenge", stat="will", opponent=anvil, faces=[3, 4])
    assert inbox(table.fellow) == [("challenge", "Moth waits for a throw from Anvil")]
    table.fellow.act(anvil, "two_d6.answer", stat="will", faces=[1, 2])
    assert inbox(table.fellow) == inbox(table.player) == []


def test_a_turn_waits_while_its_session_runs(table, moth):
    session = table.open_session(moth)
    table.gm.post(table.path("npcs/"), name="Lurker")
    table.gm.post(table.path("turns/"))
    assert (inbox(table.player), inbox(table.gm)) == ([("turn", "Your turn: Moth")], [])
    table.player.language = "ru"
    assert inbox(table.player) == [("turn", "Ваш ход: Moth")]
    table.gm.post(table.path("turns/next/"))
    assert (inbox(table.player), inbox(table.gm)) == ([], [("turn", "Your turn: Lurker")])
    table.gm.post(f"sessions/{session}/pause/")
    assert inbox(table.gm) == []


def test_a_sheet_waits_for_every_gm_until_one_approves_it(table):
    other, new = table.co_gm(), {"system": "ghouls", "campaign": table.id, "sheet": {}}
    made = table.player.post("characters/", name="Moth", **new)["id"]
    assert inbox(table.gm) == inbox(other) == [("approval", "Moth: a sheet to approve")]
    assert inbox(table.player) == []
    assert "Moth: a sheet to approve" in table.gm.page("/")
    other.post(f"characters/{made}/approve/")
    assert inbox(table.gm) == []


def test_it_covers_every_campaign_but_a_held_token_only_its_own(table, moth):
    far = Table(suffix="-far")
    far.admit(table.player)
    for each, character in [(table, moth), (far, far.character(table.player))]:
        each.gm.post(each.path("requests/"), characters=[character])
    assert len(inbox(table.player)) == 2
    held = Person(token=table.player.post("me/tokens/", name="Bot", campaign=far.id)["token"])
    assert [item["campaign"] for item in held.get("me/inbox/")["results"]] == [far.id]
    far.gm.delete(far.path(f"members/{table.player.id}/"))
    assert len(inbox(table.player)) == 1


def test_an_open_page_hears_of_another_campaign_without_being_drawn_again(table, moth):
    far = Table(suffix="-far")
    with watching() as pages:
        page = pages.open(table.player, f"/characters/{moth}/")
        table.player.post(f"invites/{far.invite}/accept/")
        heron, anvil = far.character(table.player, "Heron"), far.character(far.fellow, "Anvil")
        pages.serve()
        assert page.inbox == []
        far.gm.post(far.path("turns/"), characters=[heron, anvil])
        assert pages.serve() == set()
        assert [item["text"] for item in page.inbox] == ["Your turn: Heron"]
        far.gm.post(far.path("turns/next/"))
        pages.serve()
        assert page.inbox == []
