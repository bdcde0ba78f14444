"""The log stores the rows that changed, and the API still gives whole values."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from endpoints.models import Receipt
from endpoints.sql import run
from sessions.core import revisions
from sessions.core.edits import edited, edits_between
from sessions.models import Event, Revision
from tests.durability.crowd import check_log
from tests.people import Table
from tests.sessions.archive.files import export, import_campaign, rows_in, unzipped
from tests.sessions.archive.played import all_events
from tests.sessions.archive.test_long_campaigns import peak_of

IDS = st.sampled_from("abcdef")
VALUES = st.recursive(
    st.none() | st.integers(2, 4) | IDS,
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.dictionaries(IDS, inner, max_size=2),
    ),
    max_leaves=4,
)


def rows(held):
    return st.lists(st.fixed_dictionaries({"id": IDS, "held": held}), unique_by=lambda r: r["id"])


ROWS = rows(VALUES | rows(IDS))


@given(ROWS | VALUES, ROWS | VALUES)
def test_edits_turn_any_value_into_any_other_and_leave_the_first_alone(old, new):
    kept = json.dumps(old)
    assert edited(old, json.loads(json.dumps(list(edits_between(old, new))))) == new
    assert json.dumps(old) == kept


def logged():
    stored = [*Event.objects.values_list("changes"), *Revision.objects.values_list()]
    return len(json.dumps(stored))


def hoard(table, gear=10, qualities=40):
    def piece(number):
        own = [{"id": f"q{number}-{each}", "name": "Острый"} for each in range(qualities)]
        return {"id": f"g{number}", "name": f"Нож {number}", "qualities": own}

    return table.character(table.player, gear=[piece(number) for number in range(gear)])


def rename(table, character, times):
    return [
        table.player.act(character, "ghouls.edit_quality", quality="q3-7", name=f"Имя {n}")["event"]
        for n in range(times)
    ]


@pytest.mark.once
def test_ten_times_the_gear_is_about_ten_times_the_log(table):
    grown = []
    for count in (20, 199):
        hero, before = table.character(table.player), logged()
        for number in range(count):
            table.player.act(hero, "ghouls.add_gear", name=f"Rope {number}")
        grown.append(logged() - before)
    assert grown[1] < 12 * grown[0]
    check_log(table, [])


def test_a_small_edit_deep_in_a_large_sheet_stores_little_and_answers_whole(table):
    hero = hoard(table)
    was, before = table.player.sheet(hero)["gear"], logged()
    [event] = rename(table, hero, 1)
    assert logged() - before < 600
    [change] = event["changes"]
    assert (change["before"], change["after"]) == (was, table.player.sheet(hero)["gear"])
    assert table.gm.get(f"events/{event['id']}/")["changes"] == [change]
    undoing = table.player.undo(event)["event"]
    assert undoing["about"]["changes"] == [change]
    assert table.player.events(table.id)[-1] == undoing
    assert "Острый" not in json.dumps(table.fellow.events(table.id), ensure_ascii=False)


def test_every_way_out_gives_whole_values_across_chains_and_pages(table, monkeypatch):
    monkeypatch.setattr(revisions, "AT_ONCE", 20_000)
    hero = hoard(table, 4, 8)
    told = rename(table, hero, 40)
    assert Revision.objects.filter(step=0).count() > 2
    events = check_log(table, told)
    first = table.gm.get(table.path("events/"))
    assert first["next"].endswith(f"after={first['results'][-1]['seq']}")
    assert len(first["results"]) < 10

    streamed = []
    while len(streamed) < len(events):
        sent = table.gm.send("GET", table.path(f"stream/?after={len(streamed)}")).content.decode()
        lines = [line[6:] for line in sent.splitlines() if line.startswith("data: ")]
        assert 0 < len(lines) < 10
        streamed += map(json.loads, lines)
    assert streamed == events

    def states(events):
        return [(change["before"], change["after"]) for e in events for change in e["changes"]]

    archive, stored = export(table.gm, table.id), logged()
    assert states(rows_in(unzipped(archive)["events.jsonl"])) == states(events)
    again = import_campaign(table.stranger, archive)["id"]
    assert states(all_events(table.stranger, again)) == states(events)
    assert logged() < 2.1 * stored


def test_a_turning_point_in_a_recap_has_its_whole_changes(table, moth):
    session = table.open_session(moth)
    *_, last = (table.gm.act(moth, "ghouls.wound", note="x" * 200)["event"] for _ in range(4))
    [point] = table.gm.get(f"sessions/{session}/recap/")["turning_points"]
    assert point["event"]["changes"] == last["changes"]


def test_a_list_that_changed_in_another_journal_is_stored_afresh(table):
    hero = hoard(table, 4, 8)
    rename(table, hero, 1)
    table.player.post(f"characters/{hero}/leave/")
    table.player.act(hero, "ghouls.remove_gear", gear="g0")
    table.player.post(f"characters/{hero}/join/", campaign=table.id)
    event = table.player.act(hero, "ghouls.add_gear", name="Rope")["event"]
    assert table.player.events(table.id)[-1] == event
    table.player.post(f"characters/{hero}/leave/")
    table.player.delete(f"characters/{hero}/")
    assert table.gm.get(f"events/{event['id']}/")["changes"] == event["changes"]


def test_a_page_of_the_log_makes_no_query_for_each_event(table):
    hero, browser = hoard(table, 4, 8), table.player.browser()
    browser.get("/")

    def queries():
        with CaptureQueriesContext(connection) as page:
            browser.get(f"/campaigns/{table.id}/log/")
        with CaptureQueriesContext(connection) as api:
            table.player.events(table.id)
        assert not any("play_revision" in query["sql"] for query in page)
        return len(page), len(api)

    def play(times):
        for event in rename(table, hero, times)[-times // 2 :][::-1]:
            table.player.undo(event)
            table.player.act(hero, "ghouls.hunger_check", faces=[2])

    play(2)
    few = queries()
    play(20)
    assert queries() == few


def test_a_roll_that_changes_a_long_list_makes_no_more_queries(db):
    table = Table("two_d6")
    vices = [{"id": f"v{number}", "name": f"Vice {number}"} for number in range(8)]
    hero = table.character(table.player, vices=vices)
    with CaptureQueriesContext(connection) as queries:
        event = table.player.act(hero, "two_d6.hold_back", vice="v3")["event"]
    assert not any("play_revision" in query["sql"] for query in queries)
    check_log(table, [event, table.gm.act(hero, "two_d6.pass_day")["event"]])


def test_the_whole_values_of_a_release_are_shortened_and_still_undone(table, monkeypatch):
    with monkeypatch.context() as released:
        released.setattr(revisions, "SHORT", 10**9)
        hero = hoard(table)
        sheet, told = table.player.sheet(hero), rename(table, hero, 20)
    events, stored = all_events(table.gm, table.id), logged()
    import_module("sessions.migrations.0007_shorten_changes").shorten(apps, None)
    assert logged() < stored / 20
    assert all_events(table.gm, table.id) == events
    browser = table.gm.browser()
    browser.get(f"/campaigns/{table.id}/log/?before=4")
    assert peak_of(browser.get, f"/campaigns/{table.id}/log/")[1] < 2**21
    for event in reversed(told):
        table.player.undo(event)
    assert table.player.sheet(hero) == sheet


def test_a_pages_edit_keeps_no_copy_of_the_sheet_for_its_retry(table):
    hero, browser = hoard(table), table.player.browser()
    for _try in range(2):
        at, key = f"/do/ghouls.add_gear/{hero}/", {"Idempotency-Key": "once"}
        assert browser.post(at, {"name": "Rope"}, headers=key).status_code == 204
    assert [gear["name"] for gear in table.player.sheet(hero)["gear"]].count("Rope") == 1
    assert len(Receipt.objects.get().answer) < 100


def test_cyrillic_is_stored_as_it_is(table):
    rename(table, hoard(table, 4, 8), 1)
    import_campaign(table.stranger, export(table.gm, table.id))
    columns = [("stored_sheet", "characters_character"), ("result", "play_event")]
    for column, name in [*columns, ("edits", "play_revision")]:
        stored = "".join(text for (text,) in run(f"SELECT CAST({column} AS text) FROM {name}"))
        assert (stored.count("Имя 0") >= 2, "\\u" in stored) == (True, False)
