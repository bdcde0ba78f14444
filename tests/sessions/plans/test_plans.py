from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from django.test import Client
from icalendar import Calendar

from sessions.plans.models import Plan
from tests.people import PASSWORD, Table
from tests.sessions.archive.files import export, import_campaign
from tests.sessions.experience.wishes import inbox

AT = "2999-01-02T21:30:00+03:00"


def announce(table, gm=None, **terms):
    made = (gm or table.gm).post(table.path("plans/"), **{"title": "Hunt", "at": AT} | terms)
    return f"plans/{made['id']}/"


def queue(person, plan):
    return [(each["name"], each["waiting"]) for each in person.get(plan)["sign_ups"]]


@pytest.fixture
def full(table, moth):
    """A plan with one seat, which Moth has. Anvil waits."""
    plan = announce(table, seats=1, notes="The butler")
    table.player.post(f"{plan}sign-ups/", character=moth)
    table.fellow.post(f"{plan}sign-ups/", character=table.character(table.fellow, "Anvil"))
    return plan


def test_each_gm_announces_their_own(table):
    announce(table)
    announce(table, table.co_gm(), title="Ball", at="2998-01-01T00:00:00Z")
    table.player.post(table.path("plans/"), 403, title="Mine", at=AT)
    listed = table.player.get(table.path("plans/"))["results"]
    assert [(p["title"], p["gm"]["name"]) for p in listed] == [("Ball", "co-gm"), ("Hunt", "gm")]
    assert table.player.get(table.path(""))["next_session"]["title"] == "Ball"
    assert "at" in table.gm.post(table.path("plans/"), 400, title="x", at=AT[:19])["errors"]


def test_a_seat_that_comes_free_goes_to_the_first_who_waits(table, moth, full):
    assert queue(table.gm, full) == [("Moth", False), ("Anvil", True)]
    assert table.player.post(f"{full}sign-ups/", 409, character=moth)["code"] == "already_signed_up"
    table.fellow.delete(f"{full}sign-ups/{moth}/", 403)
    table.player.delete(f"{full}sign-ups/{moth}/")
    assert queue(table.gm, full) == [("Anvil", False)]
    assert inbox(table.fellow) == [("plan", "Anvil has got a seat in “Hunt”")]
    table.fellow.post(f"{full}acknowledge/")
    assert inbox(table.fellow) == []


def test_those_who_signed_up_hear_what_becomes_of_it(table, full):
    def heard():
        [(_kind, text)] = inbox(table.fellow)
        assert text in table.fellow.page(f"/{table.path('')}")
        table.fellow.post(f"{full}acknowledge/")
        return text

    table.gm.patch(full, seats=2)
    table.gm.patch(full, seats=1)
    assert heard() == "Anvil has lost the seat in “Hunt”, and waits"
    table.gm.patch(full, at="2999-02-03T00:00:00Z")
    assert heard() == "Anvil: “Hunt” has a new time"
    table.gm.delete(full)
    assert heard() == "Anvil: “Hunt” is called off"
    table.gm.undo(table.gm.events(table.id)[-1])
    assert heard() == "Anvil: “Hunt” is on again"
    assert "at" in table.gm.patch(full, 400, at="2020-01-01T00:00:00Z")["errors"]


@pytest.mark.parametrize("way", ["leave/", "archive/", None])
def test_a_character_that_goes_frees_its_seat(table, moth, full, way):
    if way:
        table.player.post(f"characters/{moth}/{way}")
    else:
        table.gm.delete(table.path(f"members/{table.player.id}/"))
    assert (queue(table.gm, full), len(inbox(table.fellow))) == ([("Anvil", False)], 1)


def test_changing_and_calling_off_are_undone(table, full):
    table.gm.patch(full, seats=0)
    assert queue(table.gm, full) == [("Moth", False), ("Anvil", False)]
    table.gm.undo(table.gm.events(table.id)[-1])
    table.gm.delete(full)
    assert table.player.get(table.path("plans/"))["results"] == []
    table.gm.undo(table.gm.events(table.id)[-1])
    [plan] = table.player.get(table.path("plans/"))["results"]
    assert [each["waiting"] for each in plan["sign_ups"]] == [False, True]


def test_opening_makes_the_session_from_those_with_seats(table, moth, full):
    table.player.post(f"{full}open/", 403)
    session = table.gm.post(f"{full}open/")
    assert (session["title"], session["characters"]) == ("Hunt", [moth])
    [note] = table.gm.get(f"sessions/{session['id']}/gm-notes/")["results"]
    assert (note["text"], table.gm.get(full)["session"]) == ("The butler", session["id"])
    assert table.gm.post(f"{full}open/", 409)["code"] == "plan_opened"
    assert table.gm.get(table.path(""))["next_session"] is None


def test_next_session_is_one_plan_among_the_others(table):
    announce(table)
    for title in ("First", "Second"):
        table.gm.post(table.path("next-session/"), at="2998-01-01T00:00:00Z", title=title)
    assert [p["title"] for p in table.gm.get(table.path("plans/"))["results"]] == ["Second", "Hunt"]
    assert table.gm.delete(table.path("next-session/"))["next_session"]["title"] == "Hunt"


def test_a_calendar_file_keeps_users_text_as_text(table):
    pitch = "Ночь; в городе,\nEND:VEVENT"
    file = table.player.send("GET", f"{announce(table, pitch=pitch)}calendar/")
    [event] = Calendar.from_ical(file.getvalue()).events
    assert (event["summary"], event["description"]) == ("Hunt · Night", pitch)
    assert event.start == datetime(2999, 1, 2, 18, 30, tzinfo=UTC)


def test_a_feed_has_ones_own_games_until_it_is_revoked(table, full):
    announce(table, title="Not mine", seats=3)
    first, second = (urlsplit(table.fellow.post("me/calendar/")["url"]).path for _ in range(2))

    def states():
        feed = Client().get(second).content
        assert b"butler" not in feed
        return [event["status"] for event in Calendar.from_ical(feed).events]

    assert (Client().get(first).status_code, states()) == (404, ["TENTATIVE"])
    table.gm.delete(full)
    assert states() == ["CANCELLED"]
    announce(table, title="For all")
    table.gm.delete(table.path(f"members/{table.fellow.id}/"))
    assert states() == []
    table.fellow.delete("me/calendar/")
    assert Client().get(second).status_code == 404


def test_players_come_and_go_only_in_an_open_session(table, moth):
    at = f"sessions/{table.open_session()}/"
    table.player.post(f"{at}characters/", 403, character=moth)
    table.gm.patch(at, open=True)
    table.fellow.post(f"{at}characters/", 403, character=moth)
    table.player.post(f"{at}characters/", character=moth)
    assert table.gm.get(f"characters/{moth}/")["session"]
    table.player.delete(f"{at}characters/{moth}/")
    assert table.gm.get(f"characters/{moth}/")["session"] is None


def test_a_module_takes_its_characters_out_of_a_game_day(db):
    table = Table("wod")
    vera = table.character(table.player, "Vera")
    table.gm.post(table.path("sessions/"), title="The week", kind="game_day", characters=[vera])
    plan = announce(table, kind="module")
    table.player.post(f"{plan}sign-ups/", character=vera)
    module = table.gm.post(f"{plan}open/")["id"]
    assert table.gm.get(f"characters/{vera}/")["session"] == module
    log = table.player.page(f"/{table.path('log/?session=all')}")
    assert "Its characters are taken out of: The week" in log
    another = {"title": "Another", "kind": "module", "characters": [vera]}
    assert "excuse" in table.gm.post(table.path("sessions/"), 409, **another)["detail"]


def test_requests_at_once_never_take_the_same_last_seat(live_table):
    table = live_table()
    path = f"{announce(table, seats=1)}sign-ups/"
    party = [table.character(table.player, f"Moth {n}") for n in range(6)]
    with ThreadPoolExecutor(len(party)) as pool:
        answers = pool.map(lambda each: table.player.post(path, character=each), party)
    assert sorted(answer["waiting"] for answer in answers) == [False] + [True] * 5


def test_an_archive_keeps_a_plans_kind_and_the_session_that_it_became(db):
    table = Table("wod")
    table.gm.post(f"{announce(table, kind='game_day')}open/")
    moved = import_campaign(table.stranger, export(table.gm, table.id))["id"]
    plan = Plan.objects.get(campaign=moved)
    assert (plan.kind, plan.session.campaign_id) == ("game_day", moved)


def test_a_deleted_account_leaves_its_plan_and_its_awards_and_frees_its_seat(table, moth, full):
    other = table.co_gm()
    theirs = announce(table, other, title="Ball")
    anvil = table.gm.get(full)["sign_ups"][1]["character"]
    other.post(f"characters/{anvil}/experience/", amount=2)
    for person in (other, table.player):
        person.call("DELETE", "me/", {"password": PASSWORD})
    assert (table.gm.get(theirs)["may_run"], queue(table.gm, full)) == (True, [("Anvil", False)])
    assert inbox(table.fellow) == [("plan", "Anvil has got a seat in “Hunt”")]
    assert table.fellow.get(f"characters/{anvil}/experience/")["available"] == 2
    assert "Ball" in table.fellow.page(f"/{table.path('')}")
    assert import_campaign(table.stranger, export(table.gm, table.id))["id"]


def test_a_game_that_is_called_off_has_no_other_news(table, moth, full):
    table.gm.patch(full, at="2999-02-02T21:30:00+03:00")
    table.gm.delete(full)
    told = inbox(table.fellow)
    table.gm.undo(table.gm.events(table.id)[-2])
    table.player.post(f"characters/{moth}/archive/")
    assert inbox(table.fellow) == told
    assert "called off" in told[0][1]


def test_a_session_opened_by_hand_leaves_the_standing_plan_that_has_sign_ups(table, moth):
    table.gm.post(table.path("next-session/"), at=datetime.now(UTC).isoformat())
    [plan] = table.gm.get(table.path("plans/"))["results"]
    table.player.post(f"plans/{plan['id']}/sign-ups/", character=moth)
    table.open_session()
    assert table.gm.get(f"plans/{plan['id']}/")["session"] is None
