"""The read position, an event's text, and how the log weighs story against bookkeeping."""

import re

from sessions.log import reading
from tests.characters.pictures import picture
from tests.people import Person


def unread(person, table, query=""):
    return person.get(table.path(f"read-position/{query}"))["unread"]


def test_only_others_story_that_one_may_see_is_unread(table, moth):
    assert unread(table.fellow, table) == 0
    table.player.act(moth, "ghouls.check", attribute="might")
    note = table.gm.post(table.path("notes/"), text="Aloud")["event"]
    table.gm.post(table.path("notes/"), text="Hush", visibility="private")
    table.gm.patch(table.path(""), name="Dawn")
    table.fellow.post(table.path("notes/"), text="Mine")
    assert (unread(table.fellow, table), unread(table.player, table)) == (2, 2)
    read = table.fellow.call("PUT", table.path("read-position/"), {"seq": note["seq"] - 1})
    assert (read["unread"], unread(table.player, table)) == (1, 2)
    assert "Unread: 1" in table.fellow.page("/")


def test_the_position_moves_only_forward_and_never_past_the_log(table):
    path = table.path("read-position/")
    last = table.gm.post(table.path("notes/"), text="One")["event"]["seq"]
    assert table.player.call("PUT", path, {"seq": 10**30})["seq"] == last
    assert table.player.call("PUT", path, {"seq": 0})["seq"] == last
    table.gm.post(table.path("notes/"), text="Two")
    assert unread(table.player, table) == 1
    table.stranger.call("PUT", path, {"seq": 1}, 404)


def test_a_newcomer_has_read_all_before_and_the_count_stops(table, moth, monkeypatch):
    monkeypatch.setattr(reading, "MOST", 2)
    for _note in range(3):
        table.gm.post(table.path("notes/"), text="Before")
    newcomer = Person.named("newcomer")
    newcomer.post(f"invites/{table.invite}/accept/")
    assert (unread(newcomer, table), unread(table.player, table)) == (0, 2)
    assert unread(table.player, table, f"?session={table.open_session(moth)}") == 1


def test_an_event_has_its_line_as_each_reader_may_see_it(table, moth):
    asked = {"attribute": "might", "label": "Door", "faces": [6, 2], "visibility": "blind"}
    event = table.gm.act(moth, "ghouls.check", **asked)["event"]
    assert event["text"] == table.gm.get(f"events/{event['id']}/text/")["text"]
    assert event["text"].startswith("Moth: Success [6] [2]")
    blind = "Moth: A roll that only the GM sees: «Door» real dice"
    assert table.player.events(table.id)[-1]["text"] == blind
    table.gm.undo(event)
    table.gm.language = "ru"
    assert "Moth: Успех" in (text := table.gm.get(f"events/{event['id']}/")["text"])
    assert text.startswith("(")


def test_one_persons_bookkeeping_folds_into_a_line_that_leads_to_all_of_it(table, moth):
    table.player.act(moth, "ghouls.wound")
    edits = [table.player.act(moth, "ghouls.add_gear", name=name)["event"] for name in "ABC"]
    sheet = table.player.page(f"/characters/{moth}/")
    assert [f"event-{edit['id']}" in sheet for edit in edits] == [False, False, True]
    [link] = re.findall(r'class="folded" href="([^"]+)">and 2 more', sheet)
    log = table.player.page(link.replace("&amp;", "&"))
    assert re.search(r"<details open>\s*<summary>.*3 changes", log)
    assert all(f"undo_event/{edit['id']}" in log for edit in edits)


def test_an_entry_has_a_portrait_and_its_outcome_leads_to_the_rule(table, moth):
    tag = table.player.call("PUT", f"characters/{moth}/portrait/", picture())["portrait"]
    label = '<strong class="verdict">x</strong>'
    event = table.gm.act(moth, "ghouls.check", attribute="might", faces=[6, 6], label=label)
    log = table.fellow.page(f"/{table.path('log/')}")
    assert f"{moth}/?{tag}" in log
    assert re.findall(r'#check" title="See the rule"><strong[^>]*>(\w+)', log) == ["Success"]
    assert ">gm<" not in log
    assert "Done by: gm" in table.fellow.page(f"/events/{event['event']['id']}/")


def test_a_long_run_of_bookkeeping_takes_one_line_of_a_page(table, moth):
    table.gm.post(table.path("notes/"), text="The door breathes")
    for count in range(60):
        table.player.patch(f"characters/{moth}/", notes=str(count))
    assert "The door breathes" in table.player.page(f"/{table.path('log/')}")
