import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.people import PASSWORD, Person
from tests.sessions.live.listening import listening, roll


@pytest.fixture
def table(live_table):
    return live_table()


@pytest.fixture
def stream(table):
    return f"campaigns/{table.id}/stream/"


def test_a_stream_starts_from_now_and_sends_what_the_list_shows(table, moth, stream):
    with listening(table.gm, stream) as heard:
        assert heard.headers["Content-Type"].startswith("text/event-stream")
        roll(table.player, moth, "Прыжок\u2028data: x")
        assert heard.event() == table.gm.events(table.id)[-1]


def test_a_stream_resumes_and_the_header_outranks_the_query(table, moth, stream):
    first, second, _third = (roll(table.player, moth, label)["seq"] for label in "abc")
    with listening(table.gm, f"{stream}?after={first}") as heard:
        assert heard.labels(2) == ["b", "c"]
    with listening(table.gm, f"{stream}?after={first}", last_event_id=second) as heard:
        roll(table.player, moth, "d")
        assert heard.labels(2) == ["c", "d"]


def test_a_cursor_past_the_end_gets_a_reset_and_then_what_is_new(table, moth, stream):
    last = table.gm.events(table.id)[-1]["seq"]
    with listening(table.gm, stream, last_event_id=last + 1000) as heard:
        assert heard.next() == {"event": "reset", "id": str(last), "data": f'{{"seq": {last}}}'}
        roll(table.player, moth, "new")
        assert heard.labels(1) == ["new"]


def test_a_stream_is_refused_like_any_other_route(table, stream, server):
    table.stranger.get(stream, 404)
    Person(origin=server.origin).get(stream, 401)
    assert table.gm.send("GET", stream, headers={"Last-Event-ID": "x"}).status_code == 400
    assert table.gm.send("HEAD", stream).status_code == 200


@pytest.mark.slow
def test_a_flood_arrives_whole_and_in_order_live_and_afterwards(table, moth, stream):
    start = table.gm.events(table.id)[-1]["seq"]
    expected = list(range(start + 1, start + 231))
    with listening(table.gm, stream) as heard, ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda seq: roll(table.player, moth, ""), expected))
        assert [heard.event()["seq"] for _seq in expected] == expected
    with listening(table.gm, stream, last_event_id=start) as heard:
        assert [heard.event()["seq"] for _seq in expected] == expected


def test_each_listener_hears_only_what_they_may_see(table, moth, stream):
    with listening(table.gm, stream) as gm, listening(table.fellow, stream) as fellow:
        table.player.patch(f"characters/{moth}/", notes="secret")
        roll(table.player, moth, "open")
        assert gm.event()["action"] == "character.edited"
        assert fellow.labels(1) == gm.labels(1) == ["open"]


def test_revoking_a_token_ends_its_stream_and_no_other(table, moth, stream, server):
    made = table.gm.post("me/tokens/", name="bot")
    bot = Person(token=made["token"], origin=server.origin)
    with listening(bot, stream) as revoked, listening(table.gm, stream) as kept:
        table.gm.delete(f"me/tokens/{made['id']}/")
        assert revoked.next() is None
        roll(table.player, moth, "after")
        assert kept.labels(1) == ["after"]


def test_a_removed_member_hears_nothing_more(table, moth, stream):
    fellow = table.fellow
    with (
        listening(fellow, stream) as all_of,
        listening(fellow, f"characters/{moth}/stream/") as one,
    ):
        table.gm.delete(f"campaigns/{table.id}/members/{fellow.id}/")
        assert (all_of.next(), one.next()) == (None, None)


def test_a_characters_stream_follows_it_out_of_the_campaign(table, moth):
    other = table.character(table.player, "Other")
    with listening(table.player, f"characters/{moth}/stream/") as heard:
        roll(table.player, other, "not this one")
        roll(table.player, moth, "inside")
        assert heard.labels(1) == ["inside"]
        table.gm.delete(f"campaigns/{table.id}/members/{table.player.id}/")
        assert heard.next()["event"] == "reset"
        roll(table.player, moth, "alone")
        assert json.loads(heard.next()["data"])["label"] == "alone"


def test_a_pages_stream_ends_when_the_password_changes_elsewhere(table, moth):
    gm = table.gm
    gm.http.get("/login/")
    csrf = {"X-CSRFToken": gm.http.cookies["shirma_csrf"]}
    login = {"username": f"gm{table.suffix}", "password": PASSWORD}
    gm.http.post("/do/log_in/", data=login, headers=csrf).raise_for_status()
    with listening(gm, f"/campaigns/{table.id}/dashboard/?live=stream") as heard:
        assert "Moth" in heard.next()["data"]
        gm.post("me/password/", current_password=PASSWORD, password="another dark morning")
        assert heard.next() is None
