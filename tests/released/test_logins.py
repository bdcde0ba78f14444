"""Whoever could get in under a release still can. Its tokens and cookies open the campaigns."""

import pytest

from tests.people import Person
from tests.released.answers import Comparison
from tests.released.releases import each_release

# They are on SQLite, whichever database the tests run on.
pytestmark = [each_release, pytest.mark.once, pytest.mark.slow]


@pytest.fixture(params=["upgraded", "restored"])
def origin(host, release, request):
    return host(release, request.param).origin


@pytest.fixture
def logins(release):
    return release.json("logins.json")


def whose(token, origin):
    return Person(token=token, origin=origin).get("me/")["id"]


def test_a_password_logs_in(origin, logins):
    known = logins["password"]
    made = Person(origin=origin).post("tokens/", username=known["username"], password=known["is"])
    assert whose(made["token"], origin) == known["id"]


def test_a_limited_token_keeps_its_limits(origin, logins):
    overlay, own = Person(token=logins["limited"]["token"], origin=origin), logins["limited"]
    assert overlay.get(f"campaigns/{own['campaign']}/")["id"] == own["campaign"]
    overlay.post(f"campaigns/{own['campaign']}/rolls/", 403, expression="d6")
    gms = Person(token=logins["gm"]["token"], origin=origin).get("campaigns/")["results"]
    other = next(each["id"] for each in gms if each["id"] != own["campaign"])
    assert overlay.send("GET", f"campaigns/{other}/").status_code in (403, 404)


def test_a_guests_link_lets_them_back_in(origin, logins):
    made = Person(origin=origin).post(f"logins/{logins['link']['code']}/")
    assert whose(made["token"], origin) == logins["link"]["id"]


def test_an_invite_still_leads_to_its_campaign(origin, logins):
    player = Person(token=logins["player"]["token"], origin=origin)
    accepted = player.post(f"invites/{logins['invite']['code']}/accept/")
    assert accepted["id"] == logins["invite"]["campaign"]


def test_a_repeated_request_gets_its_first_answer(origin, logins):
    player, receipt = Person(token=logins["player"]["token"], origin=origin), logins["receipt"]
    again = player.send(
        "POST", receipt["path"], receipt["body"], {"Idempotency-Key": receipt["key"]}
    )
    assert list(Comparison().differences(receipt["answer"], again.json())) == []
