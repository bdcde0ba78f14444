import time

import pytest
from django.test import Client

from endpoints.errors import TooFast
from endpoints.limits import Limit
from tests.people import PASSWORD, Person


@pytest.fixture
def clock(monkeypatch):
    """Time stands still until a test moves it."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


@pytest.mark.slow
@pytest.mark.once
def test_a_user_makes_600_changes_a_minute(db, clock, settings):
    ann, bob = Person.named("ann"), Person.named("bob")
    for number in range(600):
        ann.patch("me/", 200, name=str(number))
    clock[0] += 20
    refused = ann.send("PATCH", "me/", {"name": "one more"})
    assert (refused.status_code, refused["Retry-After"]) == (429, "40")
    assert "600" in refused.json()["detail"]
    assert ann.browser().post("/do/rename_account/", {"name": "x"}).status_code == 429
    assert ann.get("me/")["name"] == "599"
    bob.patch("me/", 200, name="unhindered")
    settings.RATE_LIMITS = False
    ann.patch("me/", 200, name="benchmark")
    settings.RATE_LIMITS = True
    clock[0] += 41
    ann.patch("me/", 200, name="later")


@pytest.mark.once
def test_an_address_makes_100_accounts_an_hour_guests_included(clock, table):
    def sign_up(username, **where):
        body = {"username": username, "password": PASSWORD}
        return Client(**where).post("/api/v1/accounts/", body, "application/json").status_code

    assert [sign_up(f"member-{number}") for number in range(4)] == [201] * 4
    for _guest in range(100 - 4):
        Person().post(f"invites/{table.invite}/guests/", 201, name="Guest")
    assert sign_up("ann") == 429
    assert sign_up("ann", HTTP_X_FORWARDED_FOR="127.0.0.2") == 429
    assert sign_up("ann", REMOTE_ADDR="127.0.0.2") == 201
    clock[0] += 3601
    assert sign_up("bob") == 201


def test_a_limit_lifts_when_the_clock_is_put_back(monkeypatch):
    limit, now = Limit("tests", 1, 60, "Too fast"), time.time()
    limit.spend("someone")
    monkeypatch.setattr(time, "time", lambda: now - 3 * 3600)
    limit.spend("someone")
    with pytest.raises(TooFast) as refusal:
        limit.spend("someone")
    assert refusal.value.extra["retry_after"] == 60
