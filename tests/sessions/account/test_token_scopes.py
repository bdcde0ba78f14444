import re

import pytest

from config.urls import OPERATIONS
from sessions.models import Event
from tests.people import PASSWORD, Person
from tests.sessions.live.listening import listening, roll

PRIVATE = [each for each in OPERATIONS if not each.public and each.name != "log_out"]


def bot(person, **limits):
    token = person.post("me/tokens/", 201, name="bot", **limits)["token"]
    return Person(person.id, token, person.origin)


def outcomes(person, operations, ids):
    """What each operation answers. An id that `ids` lacks is one that nothing has."""
    answers = {}
    for operation in operations:
        path = re.sub(r"{(\w+)}", lambda name: ids.get(name[1], "none"), operation.path)
        response = person.send(operation.method, path)
        refused = response.status_code >= 400
        answers[operation.name] = response.json()["code"] if refused else "done"
    return answers


@pytest.fixture
def ids(table, moth):
    return {
        "campaign_id": table.id,
        "character_id": moth,
        "session_id": table.open_session(moth),
        "event_id": roll(table.player, moth, "")["id"],
        "user_id": table.player.id,
        "code": table.invite,
    }


@pytest.fixture
def elsewhere(table):
    return table.gm.post("campaigns/", name="Elsewhere", system="ghouls")["id"]


def test_a_read_only_token_reads_and_asks_for_odds(table, moth):
    reader = bot(table.gm, read_only=True)
    assert reader.events(table.id) == table.gm.events(table.id)
    assert reader.odds(moth, "ghouls.check", attribute="grace")["odds"]


def test_a_read_only_token_is_refused_every_write(table, ids):
    posts = [each for each in PRIVATE if each.method != "GET"]
    writes = [each for each in posts if not re.search("/odds/|/preview/|/budget/", each.path)]
    answers = outcomes(bot(table.gm, read_only=True), writes, ids)
    assert answers == dict.fromkeys(answers, "token_scope")


def test_a_read_only_token_learns_no_invite(table, ids):
    reader = bot(table.gm, read_only=True)
    for operation in (each for each in PRIVATE if each.method == "GET"):
        path = re.sub(r"{(\w+)}", lambda name: ids.get(name[1], "none"), operation.path)
        assert table.invite.encode() not in reader.send("GET", path).getvalue(), path


def test_a_held_token_plays_in_its_campaign(table, ids):
    held = bot(table.gm, campaign=table.id)
    made = held.post("characters/", system="ghouls", name="Rat", campaign=table.id, sheet={})
    held.act(made["id"], "ghouls.wound", 201)
    held.post(f"sessions/{ids['session_id']}/end/", 200)
    assert held.get(f"campaigns/{table.id}/")["invite_code"] == table.invite


def test_a_held_token_reaches_nothing_in_another_campaign_by_any_route(table, ids, elsewhere):
    events = Event.objects.count()
    answers = outcomes(bot(table.gm, campaign=elsewhere), PRIVATE, ids)
    passed = {name for name, code in answers.items() if code not in ("not_found", "token_scope")}
    assert passed == {"get_account", "list_campaigns", "list_characters", "list_inbox"}
    assert Event.objects.count() == events


def test_every_route_with_an_id_can_be_traced_to_a_campaign(table, ids):
    routes = [each for each in PRIVATE if each.ids and not each.credentials]
    answers = outcomes(bot(table.gm, campaign=table.id), routes, {})
    untraced = {name for name, code in answers.items() if code != "not_found"}
    of_an_account = {"revoke_token", "dismiss_notice", "edit_telegram_link", "unlink_telegram"}
    assert untraced == {*of_an_account, "delete_campaign"}


def test_a_held_token_neither_lists_nor_moves_what_is_outside(table, elsewhere):
    new = {"system": "ghouls", "name": "Rat", "sheet": {}}
    inside, lone = table.character(table.gm), table.gm.post("characters/", **new)["id"]
    held = bot(table.gm, campaign=table.id)
    assert [each["id"] for each in held.get("campaigns/")["results"]] == [table.id]
    assert [each["id"] for each in held.get("characters/")["results"]] == [inside]
    held.get(f"characters/{lone}/", 404)
    held.post(f"characters/{lone}/join/", 404, campaign=table.id)
    held.post("characters/", 404, campaign=elsewhere, **new)
    held.post("characters/", 403, **new)
    # Naming its campaign does not open a route that takes none.
    held.post("campaigns/", 400, name="Mine", system="ghouls", campaign=table.id)


@pytest.mark.parametrize("limit", ["read_only", "campaign"])
def test_a_limited_token_cannot_get_a_wider_one_but_can_revoke_itself(table, limit):
    limited = bot(table.gm, **{limit: table.id if limit == "campaign" else True})
    guest = Person().post(f"invites/{table.invite}/guests/", name="Guest")["id"]
    limited.post("me/tokens/", 403, name="wider", campaign=table.id)
    limited.post("me/password/", 403, current_password=PASSWORD, password="another dark morning")
    limited.post(f"campaigns/{table.id}/members/{guest}/login-links/", 403)
    limited.post("me/logout/", 204)
    limited.get("me/", 401)


def test_a_token_is_held_only_to_a_campaign_of_ones_own(table):
    table.stranger.post("me/tokens/", 404, name="bot", campaign=table.id)


def test_the_page_makes_a_limited_token_and_says_what_it_may_do(table):
    form = {"name": "overlay", "read_only": "true", "campaign": table.id}
    table.player.browser().post("/do/create_token/", form)
    made = table.player.get("me/tokens/")["results"][-1]
    assert (made["read_only"], made["campaign"]) == (True, table.id)
    assert re.search(r"Read only ·\s+Night ·", table.player.page("/account/"))


def test_a_held_tokens_stream_does_not_follow_a_character_out(live_table):
    table = live_table()
    moth = table.character(table.player)
    with listening(bot(table.player, campaign=table.id), f"characters/{moth}/stream/") as heard:
        roll(table.player, moth, "inside")
        assert heard.labels(1) == ["inside"]
        table.player.post(f"characters/{moth}/leave/")
        assert heard.next() is None


def test_the_account_page_makes_a_token_for_everywhere(table):
    form = {"name": "bot", "read_only": "false", "campaign": ""}
    assert table.gm.browser().post("/do/create_token/", form).status_code == 200
    made = table.gm.get("me/tokens/")["results"][-1]
    assert (made["name"], made["campaign"]) == ("bot", None)
