import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sessions.wiki import operations
from tests.people import PASSWORD
from tests.sessions.live.watching import watching
from tests.sessions.wiki.writing import id_of, titles, write


def test_a_page_is_for_the_gm_the_chosen_or_the_table(table):
    write(table.gm, table, "A plot")
    letter = write(table.gm, table, "B letter", readers=[table.player.id], gm_text="Forged")
    write(table.gm, table, "C city", readers="table")
    write(table.fellow, table, "D diary")
    assert titles(table.gm, table) == ["A plot", "B letter", "C city", "D diary"]
    assert titles(table.player, table) == ["B letter", "C city"]
    assert titles(table.fellow, table) == ["C city", "D diary"]
    assert (table.gm.get(letter)["gm_text"], table.player.get(letter)["gm_text"]) == (
        "Forged",
        None,
    )
    for person in (table.fellow, table.stranger):
        person.get(letter, 404)
        person.patch(letter, 404, text="Mine")
    assert table.player.patch(letter, 403, text="Mine")["code"] == "not_yours"


def test_a_chosen_reader_does_not_learn_of_the_others(table):
    both = [table.player.id, table.fellow.id]
    letter = write(table.gm, table, readers=both)
    assert table.gm.get(letter)["readers"] == both
    assert table.player.get(letter)["readers"] == [table.player.id]
    assert "fellow" not in table.player.page(f"/{letter}")


def test_bad_readers_and_a_players_secret_text_are_refused_and_nothing_is_stored(table):
    for readers in ("everyone", [table.stranger.id], ["table", table.player.id], 7):
        assert list(write(table.gm, table, expect=400, readers=readers)["errors"]) == ["readers"]
    assert write(table.player, table, expect=403, gm_text="Hush")["code"] == "gm_only"
    assert titles(table.gm, table) == []


@pytest.mark.parametrize("sent", ["gm", "table"])
def test_the_form_of_readers(table, sent):
    page = write(table.gm, table, readers=[table.fellow.id])
    table.gm.submit("edit_page", id_of(page), readers=["gm", table.player.id])
    assert table.gm.get(page)["readers"] == [table.player.id]
    table.gm.submit("edit_page", id_of(page), readers=sent)
    assert table.gm.get(page)["readers"] == sent


@pytest.mark.parametrize("field", ["text", "gm_text", "title"])
def test_a_stale_edit_is_refused_with_what_it_now_reads(table, field):
    page = write(table.gm, table, **{"title": "Café", field: "One"})
    table.gm.patch(page, **{field: "Two"}, base="One")
    refused = table.gm.patch(page, 409, **{field: "Three"}, base="One", readers="table")
    assert (refused["code"], refused["current"]) == ("stale_edit", "Two")
    assert (table.gm.get(page)[field], table.gm.get(page)["readers"]) == ("Two", "gm")


def test_erased_text_is_kept_for_its_editors(table):
    page = write(table.player, table, text="The first draft", readers="table")
    table.gm.patch(page, text="Another", gm_text="He lies")
    table.gm.patch(page, gm_text="")
    kept = {
        person: [(v["field"], v["text"]) for v in person.get(f"{page}versions/")["results"]]
        for person in (table.gm, table.player)
    }
    assert kept[table.gm] == [("gm_note", "He lies"), ("page", "The first draft")]
    assert kept[table.player] == [("page", "The first draft")]
    table.fellow.get(f"{page}versions/", 403)
    assert 'name="gm_text"' in table.gm.page(f"/{page}versions/")


def test_secret_text_is_each_gms_own_until_it_is_shared(table):
    other, page = table.co_gm(), write(table.gm, table, gm_text="Mine")
    other.patch(page, gm_text="Theirs")
    assert (other.get(page)["gm_text"], other.get(page)["gm_notes"]) == ("Theirs", [])
    table.gm.patch(page, gm_text_shared=True)
    assert [note["text"] for note in other.get(page)["gm_notes"]] == ["Mine"]
    table.gm.call("DELETE", "me/", {"password": PASSWORD})
    assert "Mine" in other.page(f"/{page}")


def test_a_gms_pages_stay_with_the_gms_and_a_players_with_the_campaign(table):
    other = table.co_gm()
    plot, diary = write(other, table, "Plot", gm_text="Hush"), write(table.player, table, "Diary")
    letter = write(table.gm, table, "Letter", readers=[table.fellow.id])
    table.gm.patch(table.path(f"members/{other.id}/"), role="player")
    other.get(plot, 404)
    for person, page in [(table.player, diary), (table.fellow, letter)]:
        person.delete(table.path(f"members/{person.id}/"))
        person.get(page, 404)
        table.admit(person)
    assert (titles(table.player, table), titles(table.fellow, table)) == (["Diary"], [])
    table.gm.delete(table.path(""))


def test_a_removed_page_comes_back_for_the_same_readers(table):
    page = write(table.player, table, readers=[table.fellow.id])
    table.player.delete(page)
    for person in (table.gm, table.player, table.fellow):
        person.get(page, 404)
    assert [titles(p, table, "removed=1") for p in (table.player, table.fellow)] == [["Café"], []]
    table.fellow.post(f"{page}restore/", 404)
    table.player.call("DELETE", page, {"for_good": True}, 403)
    table.player.post(f"{page}restore/")
    assert titles(table.fellow, table) == ["Café"]


def test_deleting_for_good_makes_room_and_leaves_nothing(table, settings):
    settings.PAGE_LIMIT = 1
    page = write(table.gm, table, text="Draft", gm_text="Hush")
    table.gm.patch(page, text="")
    table.gm.delete(page)
    assert "SHIRMA_PAGES" in write(table.gm, table, expect=409)["detail"]
    table.gm.call("DELETE", page, {"for_good": True})
    assert not table.campaign.gm_notes.exists()
    assert not table.campaign.text_versions.exists()
    assert table.gm.get(write(table.gm, table))["title"] == "Café"


def test_the_list_goes_on_and_costs_the_same_for_many(table, monkeypatch):
    def queries():
        with CaptureQueriesContext(connection) as made:
            titles(table.gm, table)
        return len(made)

    counts = []
    for number in range(6):
        write(table.gm, table, f"P{number}", text="[[P0]]", gm_text="[[P1]]", kind="place")
        counts.append(queries())
    assert len(set(counts)) == 1
    monkeypatch.setattr(operations, "MAX_ITEMS", 4)
    first = table.gm.get(table.path("pages/?kind=place"))
    assert first["next"].endswith("?kind=place&skip=4")
    assert titles(table.gm, table, "kind=place&skip=4") == ["P4", "P5"]
    assert titles(table.gm, table, "kind=person") == []


def test_typing_redraws_only_the_screens_that_show_the_page(table, moth):
    page, secret = write(table.gm, table, readers="table"), write(table.gm, table, "Plot")
    with watching() as screens:
        screens.open(table.player, f"/characters/{moth}/")
        screens.open(table.player, f"/{table.path('pages/')}")
        table.gm.patch(page, text="Steam")
        table.gm.patch(secret, title="Scheme", text="[[Moth]]", gm_text="Hush")
        assert screens.serve() == set()
        reading = screens.open(table.fellow, f"/{page}")
        table.gm.patch(page, text="Steam and [[Moth]]")
        screens.serve()
        assert all("Café" in each.html and each.html == each.fresh() for each in screens.pages)
        table.gm.patch(page, readers="gm")
        screens.serve()
        assert not reading.open
