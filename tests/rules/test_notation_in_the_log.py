import pytest
from django.utils.html import strip_tags

from sessions.core.event_text import as_text
from sessions.core.shown import ShownEvent
from tests.people import Table
from tests.sessions.archive.files import download, edited, export, import_campaign


def told(table, expression, faces):
    """The log page's text, with each drawn die as its face."""
    table.player.post(f"campaigns/{table.id}/rolls/", expression=expression, faces=faces)
    return " ".join(strip_tags(table.fellow.page(f"/campaigns/{table.id}/log/")).split())


def test_the_log_shows_each_die_in_its_place_with_what_became_of_it(table):
    text = told(table, "2к20!kh2 - d100 прыжок", [20, 3, 7, 99])
    assert "−72 2d20!kh2 20! 3 (dropped) 7 − 1d100 99 прыжок" in text


def test_many_dice_are_written_and_not_drawn(table):
    assert "62 31d6" + " [2]" * 31 in told(table, "31d6", [2] * 31)


KINDS = [
    ("4d6dl1", [6, 2, 3, 1], "11 · 4d6dl1 [6] [2] [3] [1] (dropped)"),
    ("3d10>=7f1", [1, 1, 7], "Successes: −1 · 3d10>=7f1 [1] [1] [7]"),
    ("/d 2", [1, 7], "1 success [1] [7] · 2d10, difficulty 6 Damage"),
    ("/l 1", [8], "2 successes [8] · 1d10, difficulty 6 real dice · Legendary"),
    ("3 h2", [0, 3, 7], "Bloody success Hunger: [10] [3]"),
    ("2 h1", [1, 3], "Bloody botch Hunger: [1]"),
    ("/h 2", [5, 1], "Hunger grows [5] [1] · Hunger check"),
    ("/h 1", [6], "Hunger does not grow [6] · Hunger check"),
]


def line(person, event):
    return person.get(f"events/{event['id']}/text/")["text"]


@pytest.mark.parametrize(("expression", "faces", "words"), KINDS)
def test_each_kind_of_result_is_told_and_survives_an_archive(db, expression, faces, words):
    table = Table("wod")
    vera = table.character(table.player)
    sheet = table.player.sheet(vera)
    rolled = table.player.post(f"characters/{vera}/rolls/", expression=expression, faces=faces)
    assert words in line(table.fellow, rolled["event"])
    assert words in download(table.gm, table.path("events/csv/")).decode()
    assert table.player.sheet(vera) == sheet

    copy = import_campaign(table.gm, export(table.gm, table.id))
    [again] = [event for event in table.gm.events(copy["id"]) if event["dice"]]
    assert again["result"] == rolled["event"]["result"]
    assert words in line(table.gm, again)


@pytest.mark.parametrize("expression", ["3d10>=7", "/h 1", "3 h2"])
def test_a_blind_roll_tells_its_roller_nothing(db, expression):
    table = Table("wod")
    event = table.player.post(table.path("rolls/"), expression=expression, visibility="blind")
    assert line(table.player, event["event"]) == "player: A roll that only the GM sees"
    assert table.gm.events(table.id)[-1]["result"]["total"] >= 0


def without(fields, value):
    if isinstance(value, dict):
        return {key: without(fields, item) for key, item in value.items() if key not in fields}
    return [without(fields, item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("expression", ["2d10kh1", "2 7"])
def test_a_roll_that_was_logged_without_the_newer_fields_is_told_alike(db, expression):
    table = Table("wod")
    event = table.player.post(table.path("rolls/"), expression=expression, faces=[8, 1])["event"]
    words = line(table.gm, event)
    older = without({"score", "counts", "kind", "legendary", "hunger", "bloody"}, event["result"])
    assert older != event["result"]
    assert as_text(ShownEvent.model_validate(event | {"result": older})) == words
    archive = export(table.gm, table.id)
    archive = edited(archive, "events.jsonl", lambda rows: rows[-1].update(result=older))
    copy = import_campaign(table.gm, archive)
    assert [line(table.gm, one) for one in table.gm.events(copy["id"]) if one["dice"]] == [words]
