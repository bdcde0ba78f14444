from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from accounts.models import LoginLink
from tests.people import PASSWORD, Person

nobody = Person()


@pytest.fixture
def guest(table):
    made = nobody.post(f"invites/{table.invite}/guests/", 201, name="Гость")
    return Person(made["id"], made["token"])


def way_back(table, person):
    return table.gm.post(f"campaigns/{table.id}/members/{person.id}/login-links/")["code"]


def test_a_guest_has_only_a_name(guest):
    assert guest.get("me/") == {"id": guest.id, "name": "Гость", "username": None, "guest": True}
    nobody.post("tokens/", 401, username="Гость", password=PASSWORD)


def test_a_login_link_works_once_and_a_preview_does_not_use_it_up(table, guest):
    code = way_back(table, guest)
    assert code not in str(LoginLink.objects.values().get())
    assert "Гость" in Client().get(f"/enter/{code}/").text
    assert Person(token=nobody.post(f"logins/{code}/", 201)["token"]).get("me/")["id"] == guest.id
    nobody.post(f"logins/{code}/", 404)
    assert Client().get(f"/enter/{code}/").status_code == 404


def test_a_login_link_ends_with_a_newer_one_or_after_a_week(table, guest):
    older, newer = way_back(table, guest), way_back(table, guest)
    nobody.post(f"logins/{older}/", 404)
    LoginLink.objects.update(created=F("created") - timedelta(days=7, minutes=1))
    nobody.post(f"logins/{newer}/", 404)


def test_a_password_shuts_every_way_in_that_the_gm_could_have_kept(table, guest):
    kept_token = Person(token=nobody.post(f"logins/{way_back(table, guest)}/")["token"])
    kept_browser, kept_link = guest.browser(), way_back(table, guest)
    account = guest.post("me/password/", username="ann", password=PASSWORD)
    assert (account["guest"], account["name"]) == (False, "Гость")
    kept_token.get("me/", 401)
    nobody.post(f"logins/{kept_link}/", 404)
    assert kept_browser.get("/account/").status_code == 302
    assert nobody.post("tokens/", username="ann", password=PASSWORD)["id"] == guest.id
    guest.get(f"campaigns/{table.id}/", 200)


def test_a_guest_who_sets_a_password_needs_a_free_username(guest):
    assert list(guest.post("me/password/", 400, password=PASSWORD)["errors"]) == ["username"]
    guest.post("me/password/", 409, username="GM", password=PASSWORD)
    assert guest.get("me/")["guest"]
