import pytest
from django.test import Client

from tests.people import Person
from tests.sessions.archive.files import export, import_campaign
from tests.sessions.story.test_posts import post, roll


def proof(event, expect=200):
    """Its page, which must agree with the API on whether there is one."""
    Person().get(f"proofs/{event['id']}/", expect)
    response = Client().get(f"/proof/{event['id']}/")
    assert response.status_code == expect
    return response.content.decode()


@pytest.fixture
def allowed(table):
    return table.gm.patch(table.path(""), proofs=True)


def test_a_proof_is_there_only_while_the_gm_allows_it(table, moth):
    thrown = roll(table.player, moth, label="Leap")
    copy, old_link = f"events/{thrown['id']}/text/", f"/events/{thrown['id']}/"
    proof(thrown, 404)
    assert table.player.get(copy)["url"].endswith(old_link)
    table.player.patch(table.path(""), 403, proofs=True)
    table.gm.patch(table.path(""), proofs=True)
    assert "The server threw these dice" in proof(thrown)
    copies, path = table.player.get(copy), f"/proof/{thrown['id']}/"
    assert copies["public"]
    assert copies["url"].endswith(path)
    assert path in copies["bbcode"]
    for browser in (Client(), table.stranger.browser()):
        assert browser.get(old_link)["Location"] == path
    assert "Anyone can open it" in table.player.page(old_link)
    table.gm.undo(table.gm.events(table.id)[-1])
    proof(thrown, 404)
    assert Client().get(old_link)["Location"].startswith("/login/")


def test_it_says_if_the_roll_was_typed_or_undone_and_shows_no_sheet(table, allowed):
    moth = table.character(table.player, qualities=[{"id": "q", "name": "Rooftops"}])
    table.player.patch(f"characters/{moth}/", open=True)
    post(table.gm, table, "Neighbour")
    typed = roll(table.player, moth, faces=[6, 6, 6], qualities=["q"])
    table.gm.undo(typed)
    page = proof(typed)
    assert "typed in by hand" in page
    assert "undone afterwards" in page
    assert [word for word in ("Rooftops", "Neighbour", table.id) if word in page] == []
    shown = Person().get(f"proofs/{typed['id']}/")
    assert (shown["hand_rolled"], shown["undone"], shown["vouched"]) == (True, True, True)


def test_nothing_but_a_public_roll_has_one(table, moth, allowed):
    hidden = table.gm.post(table.path("npcs/"), name="Lurker")["id"]
    secret = [roll(table.player, moth, visibility=how) for how in ("private", "blind")]
    wound = table.player.act(moth, "ghouls.wound")["event"]
    for event in [*secret, roll(table.gm, hidden), post(table.gm, table), wound]:
        proof(event, 404)
        assert not table.gm.get(f"events/{event['id']}/text/")["public"]
    proof(table.gm.post(f"events/{secret[1]['id']}/reveal/")["event"], 404)
    assert "Moth" in proof(secret[1])


def test_the_trays_copy_has_the_link(table, moth, allowed):
    for how, linked in [("table", True), ("private", False)]:
        reply = table.player.submit("roll_as_character", moth, expression="d6", visibility=how)
        assert ("/proof/" in reply.text) == linked


def test_the_server_does_not_vouch_for_a_roll_from_an_archive(table, moth, allowed):
    roll(table.player, moth)
    copy = import_campaign(table.stranger, export(table.gm, table.id))["id"]
    page = proof(table.stranger.events(copy)[-1])
    assert "cannot vouch" in page
    assert "The server threw" not in page
