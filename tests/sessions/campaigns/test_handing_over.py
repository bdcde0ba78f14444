"""However a GM goes, what they put on the table stays there."""

import pytest

from accounts.models import User
from sessions.models import Member
from tests.people import PASSWORD, Table, names
from tests.sessions.archive.files import download

WAYS = ["leaves", "steps down", "is removed", "is demoted", "deletes the account"]


def go(table, heir, way):
    old, path = table.gm, table.path(f"members/{table.gm.id}/")
    actor = heir if way.startswith("is ") else old
    if way == "deletes the account":
        old.call("DELETE", "me/", {"password": PASSWORD})
    elif way in ("leaves", "is removed"):
        actor.delete(path)
    else:
        actor.patch(path, role="player")


class Evening:
    def __init__(self, table):
        gm, path = table.gm, table.path
        self.heir, self.moth = table.co_gm(), table.character(table.player)
        self.session = table.open_session(self.moth)
        self.npcs = [gm.post(path("npcs/"), name=name)["id"] for name in ("Open", "Told", "Kept")]
        gm.post(f"characters/{self.npcs[0]}/reveal/")
        gm.post(f"characters/{self.npcs[1]}/share/")
        gm.post(path("clocks/"), name="Doom", hidden=True)
        gm.post(path("turns/"))
        gm.patch(f"sessions/{self.session}/gm-notes/", text="For us all", shared=True)
        gm.patch(f"characters/{self.moth}/gm-notes/", text="For me alone")


@pytest.mark.sweep
@pytest.mark.parametrize("system", ["ghouls", "two_d6", "wod"])
@pytest.mark.parametrize("way", WAYS)
def test_the_next_gm_carries_on(db, system, way):
    table = Table(system)
    evening = Evening(table)
    heir, path = evening.heir, table.path
    go(table, heir, way)

    cards = heir.get(path(f"dashboard/?session={evening.session}"))["characters"]
    assert {card["name"]: card["owner"] for card in cards if card["npc"]} == dict.fromkeys(
        ["Open", "Told", "Kept"], heir.id
    )
    assert [gm["id"] for gm in heir.get(f"sessions/{evening.session}/")["gms"]] == [heir.id]
    assert names(heir.get(path("clocks/"))) == ["Doom"]
    entries = {entry["name"]: entry["id"] for entry in heir.get(path("turns/"))["entries"]}
    assert entries.keys() == {"Moth", "Open", "Told", "Kept"}
    heir.delete(path(f"turns/entries/{entries['Kept']}/"))
    notes = heir.get(f"sessions/{evening.session}/gm-notes/")["results"]
    assert [note["text"] for note in notes] == ["For us all"]
    assert heir.get(f"characters/{evening.moth}/gm-notes/")["results"] == []
    assert "pass to" in heir.page(f"/campaigns/{table.id}/log/?session=all")

    assert names(table.player.get(path("characters/"))) == ["Moth", "Open"]
    assert names(table.player.get(path("clocks/"))) == []
    copy = heir.call("POST", "campaigns/import/", download(heir, path("export/")))
    [session] = heir.get(f"campaigns/{copy['id']}/sessions/")["results"]
    assert len(session["characters"]) == 4
    assert heir.get(f"sessions/{session['id']}/gm-notes/")["results"][0]["text"] == "For us all"


def test_a_demoted_gm_is_a_player_like_any_other(table):
    evening = Evening(table)
    go(table, evening.heir, "is demoted")
    evening.heir.act(evening.npcs[2], "ghouls.wound", note="since then")
    assert table.gm.events(table.id)[-1]["action"] == "member.role"
    assert names(table.gm.get("characters/")) == names(table.gm.get(table.path("clocks/"))) == []
    table.gm.get(f"characters/{evening.npcs[2]}/", 404)
    table.gm.act(evening.npcs[0], "ghouls.wound", 403)


def test_an_unshared_note_waits_for_its_authors_return(table):
    evening = Evening(table)
    go(table, evening.heir, "is demoted")
    evening.heir.patch(table.path(f"members/{table.gm.id}/"), role="gm")
    notes = table.gm.get(f"characters/{evening.moth}/gm-notes/")["results"]
    assert [note["text"] for note in notes] == ["For me alone"]


def test_a_shared_note_outlives_an_account_that_left_earlier_but_not_the_campaign(table):
    evening = Evening(table)
    go(table, evening.heir, "leaves")
    go(table, evening.heir, "deletes the account")
    [note] = evening.heir.get(f"sessions/{evening.session}/gm-notes/")["results"]
    assert (note["text"], note["author_name"]) == ("For us all", "Deleted account")
    evening.heir.delete(table.path(""))
    assert not User.objects.filter(id=note["author"]).exists()


def test_any_gm_may_keep_an_inherited_secret_to_themselves(table):
    evening, third = Evening(table), table.co_gm("third")
    go(table, evening.heir, "leaves")
    third.post(f"characters/{evening.npcs[2]}/share/", shared=False)
    evening.heir.get(f"characters/{evening.npcs[2]}/", 404)
    assert names(evening.heir.get("characters/")) == ["Told", "Open"]


def test_a_gm_who_plays_is_passed_over_for_one_who_does_not(table):
    playing, idle = table.co_gm("playing"), table.co_gm("idle")
    table.open_session(table.character(playing))
    npc = table.gm.post(table.path("npcs/"), name="Dove")["id"]
    go(table, playing, "is removed")
    assert idle.get(f"characters/{npc}/")["owner"] == idle.id
    playing.get(f"characters/{npc}/", 404)


def test_a_gms_own_hero_goes_with_them(table):
    heir, hero = table.co_gm(), table.character(table.gm, "Heron")
    go(table, heir, "leaves")
    assert table.gm.get(f"characters/{hero}/")["campaign"] is None


def test_what_an_earlier_release_stranded_is_within_reach(table):
    evening = Evening(table)
    Member.objects.filter(user_id=table.gm.id).update(gm=False)
    asked = f"?session={evening.session}"
    assert names(evening.heir.get(table.path(f"clocks/{asked}"))) == ["Doom"]
    assert len(evening.heir.get(table.path(f"turns/{asked}"))["entries"]) == 4
    go(table, evening.heir, "is removed")
    assert evening.heir.get(f"characters/{evening.npcs[2]}/")["owner"] == evening.heir.id


def test_the_pages_say_so_beforehand(table):
    told = "even those that were never shared"
    assert told not in table.gm.page(f"/campaigns/{table.id}/settings/") + table.player.page(
        "/account/"
    )
    table.co_gm()
    # To step down or leave, and to demote or remove the other.
    assert table.gm.page(f"/campaigns/{table.id}/settings/").count(told) == 4
    assert told in table.gm.page("/account/")


def test_a_player_made_gm_can_run_tonights_session_too(table, moth):
    session = table.open_session(moth, table.character(table.fellow, "Anvil"))
    table.gm.patch(table.path(f"members/{table.fellow.id}/"), role="gm", share_sessions=True)
    cards = table.fellow.get(table.path(f"dashboard/?session={session}"))["characters"]
    assert [card["name"] for card in cards] == ["Moth", "Anvil"]
    assert "No characters yet" not in table.fellow.page(f"/campaigns/{table.id}/dashboard/")


def test_only_a_sessions_gm_shares_it_by_a_promotion(table, moth):
    rival = table.co_gm()
    session = table.open_session(moth, table.character(rival, "Heron"))
    for person in (table.player, rival):
        rival.patch(table.path(f"members/{person.id}/"), role="gm", share_sessions=True)
        person.get(table.path(f"dashboard/?session={session}"), 403)


def test_a_gm_who_stays_a_player_tonight_is_told_why_there_are_no_cards(table, moth):
    table.open_session(moth)
    table.gm.patch(table.path(f"members/{table.player.id}/"), role="gm")
    told = "You are a player in “Evening”"
    assert told in table.player.page(f"/campaigns/{table.id}/dashboard/")
    assert told not in table.gm.page(f"/campaigns/{table.id}/dashboard/")
