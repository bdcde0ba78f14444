import pytest
from django.apps import apps

from sessions.models import Seat, Secret
from tests.browsing import PHONE, snap, tap, visit
from tests.expecting import expect
from tests.people import PASSWORD, Person
from tests.sessions.live.listening import listening, roll


def tables_holding(text):
    return [
        model._meta.label
        for model in apps.get_models(include_auto_created=True)
        if text in str(list(model._base_manager.values_list()))
    ]


def delete_account(person, expect=204, password=PASSWORD):
    return person.call("DELETE", "me/", {"password": password}, expect)


def test_a_deleted_campaign_leaves_every_character_with_its_owner(table, moth):
    table.open_session(moth)
    table.gm.act(moth, "ghouls.wound")
    roll(table.player, moth, "a leap")
    table.gm.post("me/tokens/", name="bot", campaign=table.id)
    npc, sheet = table.character(table.gm, "Dove"), table.player.sheet(moth)
    secret = Secret.objects.create(campaign_id=table.id, author_id=table.gm.id)
    Seat.objects.filter(pk=npc).update(npc=True, secret=secret)
    roll(table.gm, npc, "in the dark")

    table.gm.delete(f"campaigns/{table.id}/", 204)
    assert tables_holding(table.id) == tables_holding("a leap") == []
    alone = table.player.get(f"characters/{moth}/")
    assert (alone["campaign"], alone["archived"], alone["sheet"]) == (None, False, sheet)
    assert roll(table.player, moth, "on my own")["label"] == "on my own"
    assert table.gm.get(f"characters/{npc}/")["archived"]
    table.gm.get(f"characters/{moth}/", 404)


def test_only_a_gm_who_means_it_deletes_a_campaign(table):
    path = f"campaigns/{table.id}/"
    table.player.delete(path, 403)
    table.stranger.delete(path, 404)
    for name in ("Day", ""):
        assert table.gm.call("DELETE", path, {"name": name}, 400)["code"] == "wrong_name"
    table.gm.call("DELETE", path, {"name": " night "}, 204)


def test_a_deleted_accounts_events_stay_without_its_name(table, moth):
    table.player.patch("me/", name="Ann Unique")
    table.player.patch(f"characters/{moth}/", notes="my diary")
    table.open_session(moth)
    leap = roll(table.player, moth, "a leap")
    lone = table.player.post("characters/", system="ghouls", name="Lone", sheet={})["id"]
    others, browser = table.character(table.fellow, "Rat"), table.player.browser()

    delete_account(table.player)
    assert tables_holding("Ann Unique") == tables_holding("my diary") == tables_holding(lone) == []
    [kept] = [event for event in table.fellow.events(table.id) if event["id"] == leap["id"]]
    assert (kept["actor"], kept["actor_name"], kept["dice"]) == (None, "", leap["dice"])
    for page in ("", "log/", "dashboard/"):
        table.gm.page(f"/campaigns/{table.id}/{page}")
    table.fellow.get(f"characters/{others}/", 200)
    table.player.get("me/", 401)
    assert browser.get("/account/").status_code == 302
    assert Person.signed_up("player").get("campaigns/")["results"] == []


def test_a_last_gm_hands_the_campaign_over_first(table, moth):
    refusal = delete_account(table.gm, 409)
    assert (refusal["code"], refusal["campaigns"]) == ("last_gm", [table.id])
    assert "only GM" in table.gm.page("/account/")
    session = table.open_session(moth)
    table.gm.patch(f"campaigns/{table.id}/members/{table.fellow.id}/", role="gm")
    delete_account(table.gm)
    table.fellow.act(moth, "ghouls.wound", 201)
    table.fellow.post(f"sessions/{session}/end/", 200)


@pytest.mark.parametrize("password", [None, "not it"])
def test_deleting_an_account_takes_its_password(table, password):
    assert list(delete_account(table.player, 400, password)["errors"]) == ["password"]
    table.player.get("me/", 200)


def test_a_guest_has_no_password_to_give(table):
    guest = Person(token=Person().post(f"invites/{table.invite}/guests/", name="Guest")["token"])
    guest.delete("me/", 204)
    guest.get("me/", 401)


def test_deleting_ends_the_streams(live_table):
    table = live_table()
    player = table.player
    moth = table.character(player)
    with listening(player, f"campaigns/{table.id}/stream/") as heard:
        table.gm.delete(f"campaigns/{table.id}/")
        assert heard.next() is None
    with listening(player, f"characters/{moth}/stream/") as heard:
        delete_account(player)
        assert heard.next() is None


def test_a_gm_deletes_the_campaign_and_then_the_account_on_the_pages(screens, live_table):
    table = live_table()
    page = screens.logged_in(f"gm{table.suffix}", PHONE, locale="ru")
    page.goto("/account/")
    tap(page, "#delete-account summary")
    snap(page, "delete-account")
    visit(page, page.locator("#delete-account a").get_attribute("href"))
    tap(page, "#delete-campaign summary")
    page.fill("#delete-campaign [name=name]", "Day")
    tap(page, "#delete-campaign button")
    expect(page.locator("#delete-campaign .error")).to_have_text("Кампания называется иначе.")
    snap(page, "delete-campaign")
    page.fill("#delete-campaign [name=name]", "Night")
    tap(page, "#delete-campaign button")
    page.wait_for_url(f"{screens.origin}/")
    page.goto("/account/")
    tap(page, "#delete-account summary")
    page.fill("#delete-account [name=password]", PASSWORD)
    tap(page, "#delete-account button")
    page.wait_for_url(f"{screens.origin}/")
    table.gm.get("me/", 401)
