from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.core import serializers
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from accounts.models import Token, User
from tests.people import PASSWORD, Person

NEW_PASSWORD = "another dark morning"
nobody = Person()


@pytest.fixture
def ann(db):
    return Person.signed_up("Алёна")


def log_in(username, password=PASSWORD, address="127.0.0.1", **headers):
    body = {"username": username, "password": password}
    client = Client(REMOTE_ADDR=address, headers=headers)
    return client.post("/api/v1/tokens/", body, "application/json")


@pytest.mark.parametrize("spelling", ["Алёна", "алена", " АЛЁНА ", "Але\u0308на"])
def test_a_username_is_one_however_a_phone_spells_it(ann, spelling):
    assert Person(token=log_in(spelling).json()["token"]).get("me/")["id"] == ann.id
    taken = nobody.post("accounts/", 409, username=spelling, password=PASSWORD)
    assert (taken["code"], list(taken["errors"])) == ("username_taken", ["username"])


def test_a_wrong_password_and_an_unknown_username_get_the_same_answer(ann):
    wrong, unknown = log_in("Алёна", "not it"), log_in("nobody")
    assert (wrong.status_code, unknown.status_code) == (401, 401)
    assert wrong.json() == unknown.json()


@pytest.mark.parametrize("password", ["short", "password123"])
def test_a_weak_password_is_refused_at_its_field_in_the_readers_language(db, password):
    refusal = Person(language="ru").post("accounts/", 400, username="ann", password=password)
    assert "пароль" in refusal["errors"]["password"][0]
    assert not User.objects.exists()


def test_by_invitation_only_the_first_account_needs_none(db, settings):
    settings.SIGNUP = "invite"
    campaign = Person.signed_up("gm").post("campaigns/", name="Night", system="ghouls")
    account = {"username": "ann", "password": PASSWORD}
    for code in ({}, {"invite_code": ""}, {"invite_code": "wrong"}):
        assert nobody.post("accounts/", 403, **account, **code)["code"] == "invite_needed"
    link = f"http://shirma.test/join/{campaign['invite_code']}/"
    assert nobody.post("accounts/", 201, **account, invite_code=link)["campaign"] == campaign["id"]


def test_ten_wrong_passwords_lock_that_username_at_that_address_for_a_while(ann):
    Person.signed_up("bob")
    spellings = ["Алёна", "алена"] * 5
    statuses = [
        log_in(name, "not it", user_agent=str(n)).status_code for n, name in enumerate(spellings)
    ]
    assert statuses == [401] * 9 + [429]
    locked = log_in("Алёна", x_forwarded_for="127.0.0.9")
    assert (locked.json()["code"], locked["Retry-After"]) == ("locked_out", "900")
    assert log_in("bob").status_code == 201
    assert log_in("Алёна", address="127.0.0.2").status_code == 201
    assert log_in("Алёна").status_code == 429
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert log_in("Алёна").status_code == 201


def test_a_good_login_forgets_the_failures_before_it(ann):
    for _round in range(2):
        assert {log_in("Алёна", "not it").status_code for _try in range(9)} == {401}
        assert log_in("Алёна").status_code == 201


def test_a_mistyped_password_is_never_stored(ann):
    as_curl_sends_it = '{"username": "ann", "password": "almost my secret"}'
    form = "application/x-www-form-urlencoded"
    assert Client().post("/api/v1/tokens/", as_curl_sends_it, form).status_code == 401
    Client().post("/do/log_in/", {"username": "bob", "password": "almost my secret"})
    assert AccessAttempt.objects.count() == 2
    assert "secret" not in serializers.serialize("json", AccessAttempt.objects.all())


def test_changing_the_password_logs_out_other_browsers_and_keeps_tokens(ann):
    here, elsewhere = ann.browser(), ann.browser()
    change = {"current_password": PASSWORD, "password": NEW_PASSWORD}
    assert here.post("/do/set_password/", change).status_code == 204
    assert [client.get("/account/").status_code for client in (here, elsewhere)] == [200, 302]
    assert ann.get("me/")["username"] == "Алёна"
    assert [log_in("Алёна", word).status_code for word in (PASSWORD, NEW_PASSWORD)] == [401, 201]


def test_changing_the_password_takes_the_current_one_and_is_throttled(ann):
    refusal = ann.post("me/password/", 400, password=NEW_PASSWORD)
    assert list(refusal["errors"]) == ["current_password"]
    guess = {"current_password": "not it", "password": NEW_PASSWORD}
    assert [ann.send("POST", "me/password/", guess).status_code for _try in range(9)][-1] == 429
    assert User.objects.get().check_password(PASSWORD)


def test_a_token_is_named_shown_once_stored_hashed_and_revoked(ann):
    made = ann.post("me/tokens/", 201, name="bot")
    bot = Person(token=made["token"])
    assert bot.get("me/")["id"] == ann.id
    listed = ann.get("me/tokens/")["results"]
    assert [token["name"] for token in listed] == ["API", "bot"]
    stored = serializers.serialize("json", Token.objects.all())
    assert made["token"] not in stored + str(listed) + ann.page("/account/")
    Person(token=Token.objects.get(name="bot").digest).get("me/", 401)
    Person.signed_up("bob").delete(f"me/tokens/{made['id']}/", 404)
    ann.delete(f"me/tokens/{made['id']}/", 204)
    bot.get("me/", 401)


def test_logging_out_ends_only_the_token_or_the_cookie_that_asked(ann):
    other, browser = Person(token=log_in("Алёна").json()["token"]), ann.browser()
    ann.post("me/logout/", 204)
    ann.get("me/", 401)
    assert browser.get("/account/").status_code == 200
    browser.post("/do/log_out/")
    assert browser.get("/account/").status_code == 302
    other.get("me/", 200)


def test_a_login_lasts_a_year_from_its_last_use(ann):
    browser = ann.browser()
    Session.objects.update(expire_date=F("expire_date") - timedelta(days=300))
    before = Session.objects.get().expire_date
    cookie = browser.get("/account/").cookies["shirma_login"]
    assert (Session.objects.get().expire_date - before).days == 300
    assert (cookie["max-age"], cookie["httponly"], cookie["secure"]) == (365 * 86400, True, "")


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/account/", "/account/"), ("//other.test/", "/"), ("https://other.test/", "/")],
)
def test_a_login_returns_only_to_a_page_of_this_site(ann, wanted, reached):
    client = Client(headers={"HX-Current-URL": f"http://testserver/login/?next={wanted}"})
    response = client.post("/do/log_in/", {"username": "Алёна", "password": PASSWORD})
    assert response["HX-Redirect"] == reached
    assert Token.objects.count() == 1


def test_the_host_resets_a_forgotten_password_and_lifts_its_lock(ann, capsys):
    browser = ann.browser()
    assert [log_in("Алёна", "not it").status_code for _try in range(10)][-1] == 429
    call_command("reset_password", "алена")
    assert log_in("Алёна", capsys.readouterr().out.split()[-1]).status_code == 201
    assert browser.get("/account/").status_code == 302
    with pytest.raises(SystemExit, match="nobody has the username “bob”"):
        call_command("reset_password", "bob")
