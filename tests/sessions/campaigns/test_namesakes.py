"""A guest who has lost the login, and types the same name again."""

import pytest

from sessions.core.namesakes import name_key
from tests.characters.pictures import picture
from tests.people import Person, names
from tests.sessions.archive.files import download


def guest(table, name="Алёна", **more):
    made = Person().post(f"invites/{table.invite}/guests/", name=name, **more)
    return Person(made["id"], made["token"])


@pytest.mark.parametrize("again", ["Алёна", "алена", "Алёна\u200b", "Player"])
def test_the_door_warns_of_a_name_that_is_here_already(table, again):
    guest(table, namesake=False)
    refusal = Person().post(f"invites/{table.invite}/guests/", 409, name=again, namesake=False)
    assert (refusal["code"], list(refusal["errors"])) == ("name_taken", ["name"])
    assert len(table.gm.get(table.path("members/"))["results"]) == 4
    guest(table, again)


def test_their_rows_differ_and_a_removal_names_what_it_takes(table):
    first, _second, _third = guest(table), guest(table, "алена"), guest(table, "Алёна (1)")
    table.character(first, "Moth")
    rows = table.gm.get(table.path("members/"))["results"]
    assert [row["label"] for row in rows[2:]] == ["fellow", "Алёна (2)", "алена (3)", "Алёна (1)"]
    assert [[one["name"] for one in row["characters"]] for row in rows[3:]] == [["Moth"], [], []]
    page = table.gm.page(f"/campaigns/{table.id}/settings/")
    assert "Remove Алёна (2)? These characters leave too: Moth." in " ".join(page.split())
    assert ">алена (3)</option>" in table.gm.page(f"/characters/{table.character(table.gm)}/")


def test_the_rows_name_no_npc(table):
    table.gm.post(table.path("npcs/"), name="Dove")
    assert "Dove" not in str(table.player.get(table.path("members/")))


def test_the_wrong_twins_character_can_be_given_to_the_right_one(table):
    lost, back = guest(table), guest(table)
    moth = table.character(lost)
    lost.act(moth, "ghouls.wound")
    lost.patch(f"characters/{moth}/", notes="my diary")
    lost.post(f"characters/{moth}/counters/", name="Rounds", maximum=6)
    was = lost.call("PUT", f"characters/{moth}/portrait/", picture())
    table.gm.delete(table.path(f"members/{lost.id}/"))

    [kept] = table.gm.get(table.path("characters/"))["results"]
    assert kept["archived"]
    table.gm.post(f"characters/{kept['id']}/restore/")
    table.gm.post(f"characters/{kept['id']}/give/", user=back.id)
    now = back.get(f"characters/{kept['id']}/")
    same = ["name", "sheet", "notes", "counters", "portrait", "approved", "npc"]
    assert [now[field] for field in same] == [was[field] for field in same]
    assert lost.get(f"characters/{moth}/")["campaign"] is None


def test_nothing_is_kept_of_someone_who_has_a_way_back_in(table, moth):
    leaving = guest(table)
    table.character(leaving)
    leaving.delete(table.path(f"members/{leaving.id}/"))
    table.gm.delete(table.path(f"members/{table.player.id}/"))
    assert names(table.gm.get(table.path("characters/"))) == []


def test_a_vandal_leaves_only_a_few_copies_and_they_move_with_the_campaign(table):
    vandal = guest(table)
    for number in range(12):
        table.character(vandal, str(number))
    assert "8, 9 (+2)." in table.gm.page(f"/campaigns/{table.id}/settings/")
    table.gm.delete(table.path(f"members/{vandal.id}/"))
    copy = table.gm.call("POST", "campaigns/import/", download(table.gm, table.path("export/")))
    assert names(table.gm.get(f"campaigns/{copy['id']}/characters/")) == list("0123456789")


def test_a_copy_has_the_gms_notes_on_the_original(table):
    lost = guest(table)
    table.gm.patch(f"characters/{table.character(lost)}/gm-notes/", text="Owes a debt")
    table.gm.delete(table.path(f"members/{lost.id}/"))
    [copy] = table.gm.get(table.path("characters/"))["results"]
    assert "Owes a debt" in str(table.gm.get(f"characters/{copy['id']}/gm-notes/"))


def test_a_latin_letter_in_a_russian_name_makes_no_other_name():
    assert name_key("Aлёна") == name_key("Алена") != name_key("Елена")
