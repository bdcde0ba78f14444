"""What is done on a page lands where the table is looking."""

import re

import pytest

from tests.people import Table


def last(table):
    return table.gm.events(table.id)[-1]


def session_field(html):
    [session] = set(re.findall(r'name="session" value="(\w+)"', html))
    return session


def acting(html):
    return re.search(r'aria-current="step".*?<span>(.*?)<', html)[1]


def dashboard(person, table, query=""):
    return person.page(f"/campaigns/{table.id}/dashboard/{query}")


@pytest.mark.parametrize("paused", [False, True])
def test_every_page_writes_to_the_only_unfinished_session(table, moth, paused):
    other = table.co_gm()
    absent = table.character(table.fellow, "Anvil")
    session = table.open_session(moth)
    if paused:
        table.gm.post(f"sessions/{session}/pause/")
    for person, path in [
        (other, f"/campaigns/{table.id}/dashboard/"),
        (table.gm, f"/campaigns/{table.id}/dashboard/"),
        (table.fellow, f"/campaigns/{table.id}/log/"),
        (table.fellow, f"/campaigns/{table.id}/log/?session=all"),
        (table.fellow, f"/characters/{absent}/"),
        (table.player, f"/characters/{moth}/"),
    ]:
        assert session_field(person.page(path)) == session, path


def test_the_api_keeps_its_defaults(table, moth):
    other = table.co_gm()
    session = table.open_session(moth)
    assert other.post(table.path("notes/"), text="Hi")["event"]["session"] is None
    other.submit("add_note", table.id, text="Hi")
    assert last(table)["session"] == session
    other.submit("add_note", table.id, text="Hi", session="all")
    assert last(table)["session"] is None


@pytest.mark.parametrize(
    ("system", "harm", "track"),
    [
        ("ghouls", "wound", "wounds"),
        ("two_d6", "injure", "injuries"),
        ("wod", "damage", "damage_taken"),
    ],
)
def test_harm_and_rolls_in_a_pause_are_in_the_sessions_log_and_recap(db, system, harm, track):
    table = Table(system)
    hero = table.character(table.player)
    session = table.open_session(hero)
    table.gm.post(f"sessions/{session}/pause/")
    before = table.gm.get(f"sessions/{session}/recap/")["rolls"]
    table.gm.submit(f"{system}.{harm}", hero)
    table.player.submit("roll_as_character", hero, expression="2d6")
    recap = table.player.get(f"sessions/{session}/recap/")
    assert recap["rolls"] == before + 1
    assert {t["name"]: t["end"] for t in recap["characters"][0]["tracks"]}[track] == 1


def test_a_character_who_is_not_there_rolls_in_its_sight_unless_it_was_excused(table, moth):
    anvil = table.character(table.fellow, "Anvil")
    session = table.open_session(moth)
    table.fellow.submit("roll_as_character", anvil, expression="2d6")
    assert last(table)["session"] == session
    table.gm.delete(f"sessions/{session}/characters/{moth}/")
    table.player.submit("roll_as_character", moth, expression="2d6")
    assert last(table)["session"] is None


def test_a_gm_who_plays_there_still_keeps_other_sheets_outside_it(table, moth):
    other = table.co_gm()
    table.open_session(table.character(other, "Anvil"))
    other.submit("ghouls.wound", moth)
    assert (last(table)["action"], last(table)["session"]) == ("ghouls.wound", None)


def test_with_several_sessions_each_page_says_where_it_writes(table, moth):
    other, anvil = table.co_gm(), table.character(table.fellow, "Anvil")
    table.open_session(moth)
    table.gm.post(table.path("sessions/"), title="Second")
    assert "You are outside any session" in dashboard(other, table)
    assert "· Evening" in table.player.page(f"/characters/{moth}/")
    assert "· outside any session" in table.fellow.page(f"/characters/{anvil}/")
    assert "Session: Evening" in table.player.page(f"/campaigns/{table.id}/log/")
    table.fellow.submit("roll_as_character", anvil, expression="2d6")
    assert last(table)["session"] is None


def test_with_no_session_no_page_speaks_of_one(table, moth):
    assert "outside any session" not in dashboard(table.gm, table)
    assert "outside any session" not in table.player.page(f"/characters/{moth}/")


@pytest.mark.parametrize("first", ["next", "number"])
def test_a_fight_goes_on_in_the_session_that_opens(table, moth, first):
    anvil = table.character(table.fellow, "Anvil")
    table.gm.post(table.path("turns/"))
    entry = table.gm.post(table.path("turns/next/"))["entries"][0]["id"]
    session = table.open_session(moth, anvil)
    for html in (dashboard(table.gm, table), table.player.page(f"/characters/{moth}/")):
        assert acting(html) == "Anvil"
    if first == "next":
        table.gm.submit("next_turn", table.id, session=session)
    else:
        table.gm.submit("edit_turn", table.id, entry, number=3)
    assert last(table)["session"] == session
    turns = table.gm.get(table.path("turns/"))
    assert (turns["session"], len(turns["entries"])) == (session, 2)
    assert table.gm.get(table.path("turns/?session=all"))["entries"] == []
    table.gm.undo(last(table))
    assert acting(dashboard(table.gm, table)) == "Anvil"


def test_a_request_is_still_watched_in_the_session_that_opens(table, moth):
    asked = table.gm.post(table.path("requests/"), input={"attribute": "might"})["id"]
    elsewhere = table.open_session()
    table.open_session(moth)
    assert f"request-{asked}" in dashboard(table.gm, table)
    assert f"request-{asked}" not in dashboard(table.gm, table, f"?session={elsewhere}")


def test_a_request_made_in_a_pause_is_awake_and_one_from_before_it_sleeps(table, moth):
    session = table.open_session(moth)
    table.gm.post(table.path("requests/"), label="Before")
    table.gm.post(f"sessions/{session}/pause/")
    table.gm.submit("request_roll", table.id, characters=[moth], label="During")
    [waiting] = table.player.get(f"characters/{moth}/requests/")["results"]
    assert (waiting["event"]["label"], waiting["event"]["session"]) == ("During", session)


def test_a_crowd_is_not_ticked_for_a_new_session(table):
    def ticked():
        html = table.gm.page(f"/campaigns/{table.id}/")
        return len(re.findall(r'name="characters" value="\w+" checked', html))

    for _ in range(12):
        table.character(table.player)
    assert ticked() == 12
    table.character(table.player)
    assert ticked() == 0
