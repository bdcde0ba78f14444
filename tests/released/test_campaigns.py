"""Each release's campaigns open, draw, roll, undo and recap, however they came to this server."""

import csv
from io import StringIO

import pytest

from tests.released.answers import alike, read
from tests.released.releases import RELEASES
from tests.sessions.archive.files import download, export, import_campaign, unzipped

pytestmark = pytest.mark.slow
WAYS = ("upgraded", "restored", "imported")


def campaigns(*ways):
    # A release's own data is opened on SQLite, whichever database the tests run on.
    cases = [
        pytest.param(each, key, way, marks=[pytest.mark.once] * (way != "imported"))
        for each in RELEASES
        for way in ways
        for key in each.systems
    ]
    return pytest.mark.parametrize(("release", "system", "way"), cases, ids=str)


every_way = campaigns(*WAYS)


@pytest.fixture
def opened(open_campaign, release, system, way):
    return open_campaign(release, system, way)


@every_way
def test_the_answers_and_the_recaps_contain_the_released_ones(opened):
    assert opened.differences == []


@every_way
def test_the_spreadsheet_keeps_its_rows_and_columns(opened, release, system):
    old, new = (
        list(csv.DictReader(StringIO(content.decode("utf-8-sig"), newline="")))
        for content in (release.read(f"{system}/log.csv.xz"), opened.log.content)
    )
    columns = list(old[0])
    assert list(new[0])[: len(columns)] == columns
    columns.remove("What happened")  # It may be told in better words.
    assert [[row[c] for c in columns] for row in new] == [[row[c] for c in columns] for row in old]


@campaigns("upgraded", "imported")  # A backup restores the rows that the database has.
def test_every_page_draws(opened):
    at = opened.today(f"campaigns/{opened.released['campaign']}/")
    hero = opened.today(f"characters/{opened.released['hero']}/")
    for role, person in opened.people.items():
        events = read(person, f"{at}events/")
        # Each page with something that must be on it.
        pages = {"": at, at: hero, f"{at}log/": at, f"events/{events[-1]['id']}/": at}
        pages |= {f"{hero}{rest}/": hero for rest in ("log", "versions", "print")}
        for event in events[::-50]:
            pages[f"{at}log/?session=all&before={event['seq'] + 1}"] = event["id"]
        for session in person.get(f"{at}sessions/")["results"]:
            pages[f"sessions/{session['id']}/"] = session["title"]
        for character in person.get(f"{at}characters/")["results"]:
            pages[f"characters/{character['id']}/"] = character["name"]
        if person.get(at)["lore"]:
            pages[f"{at}world/"] = at
        if role == "gm":
            pages |= {
                f"{at}dashboard/": hero,
                f"{at}dashboard/?session=all": hero,
                f"{at}chat/": at,
            }
        for page, shown in pages.items():
            drawn = person.pages.get(f"/{page}")
            assert drawn.status_code == 200, (role, page)
            assert shown in drawn.text, (role, page)


@every_way
def test_the_portrait_is_the_released_one(opened, release, system):
    hero = opened.released["hero"]
    kept = unzipped(release.read(f"{system}/campaign.zip"))[f"portraits/{hero}.webp"]
    assert alike(download(opened.gm, opened.today(f"characters/{hero}/portrait/")), kept)


@every_way
def test_a_roll_goes_into_the_released_session_and_its_recap(opened):
    gm, roll = opened.gm, opened.released["roll"]
    session = opened.today(opened.released["session"])
    before = gm.get(f"sessions/{session}/recap/")["rolls"]
    event = gm.act(opened.today(roll["character"]), roll["action"], 201, **roll["input"])["event"]
    assert event["dice"]
    assert event["session"] == session
    assert gm.get(f"sessions/{session}/recap/")["rolls"] == before + 1
    gm.undo(event)
    assert gm.get(f"sessions/{session}/recap/")["rolls"] == before


@every_way
def test_released_events_are_undone_to_what_was_there_before_them(opened):
    assert opened.released["undos"]
    for undo in opened.released["undos"]:
        assert opened.comparison.of_answers(opened.gm, undo["before"]), undo["action"]
        opened.gm.undo({"id": opened.today(undo["event"])})
        assert opened.comparison.of_answers(opened.gm, undo["before"]) == [], undo["action"]


@campaigns("upgraded")
def test_it_can_be_moved_on(opened):
    gm, campaign = opened.gm, opened.today(opened.released["campaign"])
    copy = import_campaign(gm, export(gm, campaign))["id"]
    old, new = (read(gm, f"campaigns/{each}/events/") for each in (campaign, copy))
    assert [event["action"] for event in new] == [event["action"] for event in old]
