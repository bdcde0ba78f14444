import json

import pytest
from django.test import Client

from rules.systems import SYSTEMS
from sessions.spectators import pages
from tests.characters.pictures import picture
from tests.people import Person, Table
from tests.sessions.archive.played import well_played
from tests.sessions.live.listening import listening
from tests.sessions.live.watching import watching
from tests.sessions.story.test_posts import post, roll


class Spectator(Person):
    def __init__(self, gm, campaign, **asked):
        self.link = gm.post(f"campaigns/{campaign}/spectators/", 201, **asked)
        super().__init__(token=self.link["token"], origin=gm.origin)
        self.path = f"/watch/{self.link['url'].partition('/watch/')[2]}"

    def browser(self):
        return Client()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_spectator_sees_public_rolls_posts_clocks_and_turns_and_no_sheet(db, system):
    played = well_played(system)
    spectator = Spectator(played.gm, played.id)
    events = spectator.events(played.id)
    told = [event["about"] or event for event in events]
    others = {
        each["action"].partition(".")[0] for each in told if each["kind"] not in ("roll", "note")
    }
    assert others == {"clock", "turns"}
    assert all(each["visibility"] == "table" or each["revealed"] for each in told)
    assert not any(each["hidden"] or each["changes"] or each["may_undo"] for each in events)
    screen = spectator.get(f"{played.at}screen/")
    assert [clock["name"] for clock in screen["clocks"]][-1] == "Рассвет"
    assert screen["party"] == []
    page = spectator.page(spectator.path)
    assert "Раунд" in page
    assert "Тень" not in page + json.dumps([events, screen], ensure_ascii=False)


def test_a_sheet_that_is_open_to_the_table_is_closed_to_spectators(table):
    moth = table.character(table.player, qualities=[{"id": "q", "name": "Rooftops"}])
    table.player.patch(f"characters/{moth}/", open=True)
    roll(table.player, moth, qualities=["q"])
    assert "Rooftops" in str(table.fellow.events(table.id))
    assert "Rooftops" not in str(Spectator(table.gm, table.id, tracks=True).events(table.id))


def test_tracks_are_shown_only_by_a_link_made_so_and_the_players_are_told(table, moth):
    table.gm.post(table.path("npcs/"), name="Guard", hidden=False)
    plain = Spectator(table.gm, table.id)
    assert "tracks" not in table.player.page(f"/characters/{moth}/").partition('id="watched"')[2]
    tracking = Spectator(table.gm, table.id, tracks=True)
    table.player.act(moth, "ghouls.wound")
    assert plain.get(table.path("screen/"))["party"] == []
    [shown] = tracking.get(table.path("screen/"))["party"]
    assert (shown["name"], shown["tracks"][-1]["value"]) == ("Moth", 1)
    assert "party's tracks" in table.player.events(table.id)[-2]["text"]
    assert "tracks" in table.player.page(f"/characters/{moth}/").partition('id="watched"')[2]


def test_members_know_of_a_link_and_only_a_gm_has_it(table):
    link, path = Spectator(table.gm, table.id).link, table.path("spectators/")
    reader = Person(token=table.gm.post("me/tokens/", name="TV", read_only=True)["token"])
    for person in (table.player, reader):
        assert person.get(path)["results"] == [link | {"url": None, "token": None}]
    settings = table.player.page(f"/{table.path('settings/')}")
    assert "Anyone with the link sees" in settings
    assert link["token"] not in settings
    table.player.post(path, 403)
    table.player.delete(f"{path}{link['id']}/", 403)


def test_its_token_opens_nothing_else(table, moth):
    spectator, other = Spectator(table.gm, table.id), Table(suffix="2")
    for path in ("me/", table.path(""), table.path("events/csv/"), f"characters/{moth}/events/"):
        spectator.get(path, 401)
    spectator.post(table.path("rolls/"), 401, expression="d6")
    spectator.get(other.path("events/"), 404)
    other.gm.delete(other.path(f"spectators/{spectator.link['id']}/"), 404)


def test_a_portrait_comes_by_the_link_unless_its_character_is_hidden(table, moth):
    hidden = table.gm.post(table.path("npcs/"), name="Lurker")["id"]
    for character in (moth, hidden):
        table.gm.call("PUT", f"characters/{character}/portrait/", picture())
    spectator = Spectator(table.gm, table.id)
    post(table.player, table, character=moth)
    assert f"{spectator.path}portraits/{moth}/" in spectator.page(spectator.path)
    statuses = [Client().get(f"{spectator.path}portraits/{c}/").status_code for c in (moth, hidden)]
    assert statuses == [200, 404]


def test_spectators_share_one_drawing_and_a_secret_costs_none(table, moth, monkeypatch):
    spectator, drawings, draw = Spectator(table.gm, table.id, tracks=True), [], pages.screen_of
    monkeypatch.setattr(pages, "screen_of", lambda *asked: drawings.append(1) or draw(*asked))
    with watching() as screens:
        crowd = [screens.open(spectator, spectator.path) for _one in range(5)]
        for write, cost in [
            (lambda: roll(table.player, moth, label="Leap"), 1),
            (lambda: table.player.act(moth, "ghouls.wound"), 1),
            (lambda: table.gm.post(table.path("clocks/"), name="Doom", hidden=True), 0),
            (lambda: table.gm.patch(f"characters/{moth}/gm-notes/", text="Hush"), 0),
            (lambda: table.player.patch(f"characters/{moth}/", name="Lamp"), 1),
        ]:
            drawings.clear()
            write()
            screens.serve()
            assert len(drawings) == cost
            assert {page.html for page in crowd} == {crowd[0].fresh()}
        assert "Leap" in crowd[0].html


def test_revoking_stops_the_page_and_the_token_at_once(live_table):
    table = live_table()
    spectator = Spectator(table.gm, table.id)
    with (
        listening(spectator, table.path("stream/")) as events,
        listening(spectator, f"{spectator.path}?live=stream") as screen,
    ):
        assert "The first roll" in screen.next()["data"]
        post(table.gm, table, "Hush", to=[table.player.id])
        post(table.gm, table, "Aloud")
        assert events.event()["result"] == {"text": "Aloud"}
        assert "Aloud" in screen.next()["data"]
        table.gm.delete(table.path(f"spectators/{spectator.link['id']}/"), 204)
        assert (events.next(), screen.next()) == (None, None)
    spectator.get(table.path("events/"), 401)
    assert spectator.http.get(spectator.path).status_code == 404


def test_an_overlay_has_only_rolls_and_is_blank_once_revoked(table, moth):
    spectator = Spectator(table.gm, table.id)
    thrown = roll(table.player, moth, label="Leap", visibility="private")
    table.gm.post(f"events/{thrown['id']}/reveal/")
    post(table.player, table, "Back in five")
    overlay = spectator.page(f"{spectator.path}?overlay")
    assert (overlay.count("Leap"), "Back in five" in overlay) == (1, False)
    table.gm.delete(table.path(f"spectators/{spectator.link['id']}/"))
    assert spectator.page(f"{spectator.path}?overlay", 404) == "<!DOCTYPE html>"
