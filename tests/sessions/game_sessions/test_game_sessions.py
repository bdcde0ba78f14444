import re
from datetime import timedelta
from unittest.mock import patch

from django.utils import timezone

from tests.people import Table


def test_events_belong_to_the_session_only_while_it_runs(table, moth):
    def feed():
        return table.player.act(moth, "ghouls.feed")["event"]["session"]

    session = table.open_session(moth)
    assert feed() == session
    table.gm.post(f"sessions/{session}/pause/")
    assert feed() is None
    table.gm.post(f"sessions/{session}/resume/")
    assert feed() == session
    table.gm.post(f"sessions/{session}/end/")
    assert feed() is None
    assert table.gm.post(f"sessions/{session}/resume/", 409)["code"] == "session_ended"
    events = table.gm.get(table.path(f"events/?session={session}"))["results"]
    assert [event["action"] for event in events].count("ghouls.feed") == 2


def test_a_character_is_in_one_running_session_and_a_refusal_opens_none(table, moth):
    first = table.open_session(moth)
    second = {"title": "Two", "characters": [moth]}
    assert table.gm.post(table.path("sessions/"), 409, **second)["code"] == "in_another_session"
    assert len(table.gm.get(table.path("sessions/"))["results"]) == 1
    table.gm.post(f"sessions/{first}/pause/")
    table.gm.post(table.path("sessions/"), **second)
    table.gm.post(f"sessions/{first}/resume/", 409)


def test_attendance_has_latecomers_and_those_who_left(table, moth):
    anvil = table.character(table.fellow, "Anvil")
    session = table.open_session(moth)
    table.gm.post(f"sessions/{session}/characters/", character=anvil)
    shown = table.gm.delete(f"sessions/{session}/characters/{moth}/")
    assert [(a["name"], a["left"]) for a in shown["attendance"]] == [
        ("Moth", True),
        ("Anvil", False),
    ]
    cards = table.gm.get(table.path(f"dashboard/?session={session}"))["characters"]
    assert [card["name"] for card in cards] == ["Anvil"]


def test_a_system_without_kinds_of_session_refuses_one(table):
    assert "kind" in table.gm.post(table.path("sessions/"), 400, title="A", kind="module")["errors"]


def test_the_next_session_is_shown_until_it_is_opened(table):
    path = table.path("next-session/")
    table.gm.post(path, 400, at="2031-05-01T19:00")
    table.gm.post(path, at="2031-05-01T19:00+03:00", title="The finale")
    assert 'datetime="2031-05-01T16:00:00+00:00"' in table.player.page(f"/campaigns/{table.id}/")
    table.open_session()
    assert table.player.get(table.path(""))["next_session"]["title"] == "The finale"
    assert table.gm.delete(path)["next_session"] is None
    table.gm.post(path, at=timezone.now().isoformat())
    table.open_session()
    assert table.player.get(table.path(""))["next_session"] is None


def test_the_recap_tells_the_evening(table, moth):
    gm, began = table.gm, timezone.now()

    def after(minutes, verb):
        with patch("django.utils.timezone.now", return_value=began + timedelta(minutes=minutes)):
            gm.post(f"sessions/{session}/{verb}/")

    gm.act(moth, "ghouls.wound")
    session = table.open_session(moth)
    gm.post(table.path("scenes/"), text="*Dusk* [1]")
    for _ in range(3):
        table.player.act(moth, "ghouls.hunger_check", faces=[1])
    gm.undo(gm.act(moth, "ghouls.check", attribute="might", faces=[1, 1]))
    for _ in range(3):
        gm.act(moth, "ghouls.wound")
    after(60, "pause")
    after(600, "resume")
    after(630, "end")
    gm.patch(f"sessions/{session}/", summary="It went **badly**. <b>")
    gm.act(moth, "ghouls.heal")

    recap = table.player.get(f"sessions/{session}/recap/")
    assert (recap["minutes"], recap["rolls"], recap["scenes"]) == (90, 3, ["*Dusk* [1]"])
    assert [point["what"] for point in recap["turning_points"]] == ["frenzy", "out"]
    tracks = {t["name"]: (t["start"], t["end"]) for t in recap["characters"][0]["tracks"]}
    assert tracks == {"hunger_die": (6, 2), "wounds": (1, 4)}

    closed = table.fellow.get(f"sessions/{session}/recap/")
    assert closed["characters"][0]["tracks"] == []
    assert [point["what"] for point in closed["turning_points"]] == ["frenzy"]

    table.player.language = "ru"
    text = table.player.send("GET", f"sessions/{session}/recap/markdown/").getvalue().decode()
    for line in [
        "1 ч 30 мин · 3 броска",
        "It went **badly**. &lt;b>",
        r"1. \*Dusk\* \[1\]",
        "d6 → d2",
    ]:
        assert line in text


def newcomer(table, person, **how):
    made = {"system": table.system, "name": "Late", "campaign": table.id, "sheet": {}} | how
    return person.post("characters/", **made)


def test_a_new_character_comes_to_the_only_running_session_if_it_asks_to(table):
    assert newcomer(table, table.player, arrive=True)["session"] is None
    session = table.open_session()
    assert newcomer(table, table.player)["session"] is None
    late = newcomer(table, table.player, arrive=True)
    assert late["session"] == session
    [card] = table.gm.get(table.path(f"dashboard/?session={session}"))["characters"]
    arrival = table.gm.events(table.id)[-1]
    assert card["id"] == late["id"]
    assert (arrival["action"], arrival["by_gm"]) == ("session.arrived", False)
    table.open_session()
    assert newcomer(table, table.player, arrive=True)["session"] is None


def test_a_latecomer_to_a_module_throws_for_willpower_only_once_it_may_play(db):
    table = Table("wod")
    table.open_session()
    newcomer(table, table.player, arrive=True, sheet=None, start={})
    assert table.gm.events(table.id)[-1]["action"] == "wod.start_module"
    from_paper = newcomer(table, table.player, arrive=True)["id"]
    assert table.gm.events(table.id)[-1]["action"] == "session.arrived"
    table.gm.post(f"characters/{from_paper}/approve/")
    assert table.player.act(from_paper, "wod.start_module")["event"]["dice"]


def test_a_new_day_is_in_the_log_of_the_session_that_its_gm_leads(db):
    table = Table("two_d6")
    other = table.co_gm()
    path = table.path("actions/two_d6.new_day/")
    assert table.gm.post(path)["event"]["session"] is None
    session = table.open_session(table.character(other))
    assert table.gm.post(path)["event"]["session"] == session
    assert other.post(path)["event"]["session"] is None


def test_a_session_keeps_its_length_when_the_clock_is_put_back(table):
    began = timezone.now()

    def at(minutes):
        return patch("django.utils.timezone.now", return_value=began + timedelta(minutes=minutes))

    session = table.open_session()
    for minutes in (20, 20 - 180, 30 - 180):
        with at(minutes):
            table.gm.post(table.path("rolls/"), expression="d6")
    with at(35 - 180):
        assert table.gm.get(f"sessions/{session}/recap/")["minutes"] == 35
    with at(-400):
        assert table.gm.get(f"sessions/{session}/recap/")["minutes"] == 30


def test_the_recap_is_offered_on_a_sheet_while_another_table_plays_on(table, moth):
    own, _other = table.open_session(moth), table.open_session()
    assert "last-recap" not in table.player.page(f"/characters/{moth}/")
    table.gm.post(f"sessions/{own}/end/")
    assert (
        f"/sessions/{own}/" in table.player.page(f"/characters/{moth}/").partition("last-recap")[2]
    )


def test_resuming_leads_to_that_sessions_dashboard_and_does_not_reload_it(table, moth):
    earlier, _later = table.open_session(moth), table.open_session()
    dashboard = f"/{table.path('dashboard/')}?session={earlier}"
    for page, next_page in [(f"/{table.path('')}", dashboard), (dashboard, None)]:
        table.gm.post(f"sessions/{earlier}/pause/")
        headers = {"HX-Current-URL": f"http://testserver{page}"}
        reply = table.gm.browser().post(f"/do/resume_session/{earlier}/", headers=headers)
        assert reply.headers.get("HX-Redirect") == next_page
        assert table.gm.get(f"sessions/{earlier}/")["state"] == "running"


def test_a_dashboard_lets_go_of_a_session_that_is_over_or_not_its_gms(table):
    def shown(person, session):
        page = person.page(f"/{table.path('dashboard/')}?shown={session}&live=once")
        return re.search(r'data-query="(?:shown=)?(\w*)"', page)[1]

    last_week = table.open_session()
    table.gm.post(f"sessions/{last_week}/end/")
    rival = table.co_gm()
    tonight = table.open_session(table.character(rival))
    assert shown(table.gm, last_week) == shown(table.gm, "unknown") == tonight
    own = rival.post(table.path("sessions/"), title="Beside")["id"]
    assert shown(rival, tonight) == own
