"""An undo gives a player nothing that the rules refuse, and is offered only where it is allowed."""

from datetime import timedelta

import pytest
from django.db.models import F

from rules.systems import SYSTEMS
from sessions.models import Event
from tests.people import Table
from tests.sessions.archive.played import all_events, well_played


def wait(**time):
    Event._base_manager.update(at=F("at") - timedelta(**time))


def offered(person, event):
    """What the API and the event's page both say."""
    event = event.get("event", event)
    may = person.get(f"events/{event['id']}/")["may_undo"]
    assert (f"/do/undo_event/{event['id']}/" in person.page(f"/events/{event['id']}/")) == may
    return may


def only_the_gm_undoes(table, event):
    assert not offered(table.player, event)
    assert table.player.undo(event, 403)["code"] == "gm_only"
    assert offered(table.gm, event)
    table.gm.undo(event, 201)


def finished(table):
    new = {"system": "two_d6", "name": "Lantern", "campaign": table.id, "start": {}}
    hero = table.player.post("characters/", **new)["id"]

    def do(action, **asked):
        return table.player.act(hero, f"two_d6.{action}", **asked)

    do("throw_stats")
    do("take_profession", profession=table.campaign.read_lore().professions[0].id)
    do("throw_skills")
    do("assign_rest")
    return hero, do("finish")


def mage(table, points=5):
    hero = table.character(table.player, line="mage", willpower={"rating": 8})
    table.open_session(hero)
    table.gm.act(hero, "wod.correct", points=points)
    return hero


def finish():
    table = Table("two_d6")
    return table, *finished(table)


def spend():
    hero = mage(table := Table("wod"))
    return table, hero, table.player.act(hero, "wod.spend", purpose="resist")


def lower_willpower():
    hero = mage(table := Table("wod"))
    return table, hero, table.player.act(hero, "wod.rate_willpower", rating=2)


def regain():
    hero = mage(table := Table("wod"))
    return table, hero, table.player.act(hero, "wod.recover", source="nature")


def retract_kagune():
    hero = (table := Table()).character(table.player, kagune_active=True)
    return table, hero, table.player.act(hero, "ghouls.retract_kagune")


def starve_by_hand():
    hero = (table := Table()).character(table.player)
    return table, hero, table.player.act(hero, "ghouls.hunger_check", faces=[1])


def answer_by_hand():
    table = Table("two_d6")
    hero, rival = table.character(table.player), table.character(table.fellow)
    table.fellow.act(rival, "two_d6.challenge", opponent=hero, stat="strength", faces=[3, 4])
    [asked] = table.player.get(f"characters/{hero}/requests/")["results"]
    answer = {"stat": "strength", "faces": [1, 2], "request": asked["event"]["id"]}
    return table, hero, table.player.act(hero, "two_d6.answer", **answer)


BINDING = [finish, spend, lower_willpower, regain, retract_kagune, starve_by_hand, answer_by_hand]


@pytest.mark.parametrize("make", BINDING)
def test_a_slip_is_undone_at_once(db, make):
    table, hero, played = make()
    table.player.post(f"characters/{hero}/counters/", name="Rounds")
    wait(minutes=14)
    assert played["event"]["may_undo"]
    assert offered(table.player, played)
    table.player.undo(played, 201)


@pytest.mark.parametrize("make", BINDING)
@pytest.mark.parametrize("since", ["time", "roll"])
def test_it_stands_once_play_has_moved_on(db, make, since):
    table, hero, played = make()
    if since == "time":
        wait(minutes=16)
    else:
        table.player.post(f"characters/{hero}/rolls/", expression="d6")
    only_the_gm_undoes(table, played)


@pytest.mark.parametrize("since", ["session", "vice"])
def test_a_character_is_ready_for_good_once_the_gm_has_taken_it_up(db, since):
    table, hero, played = finish()
    if since == "session":
        table.open_session(hero)
    else:
        table.gm.act(hero, "two_d6.give_vice", name="Greed")
    only_the_gm_undoes(table, played)


def test_the_fourth_wound_is_the_gms_to_undo_and_the_third_the_players(table, moth):
    first, _second, third, fourth = (table.player.act(moth, "ghouls.wound") for _ in range(4))
    assert not fourth["event"]["may_undo"]
    assert table.player.undo(first, 409)["code"] == "in_the_way"
    only_the_gm_undoes(table, fourth)
    wait(days=3)
    table.player.undo(third, 201)


@pytest.mark.parametrize("by", ["spend", "roll", "retry"])
def test_the_last_point_of_willpower_is_the_gms_to_undo(db, by):
    hero = mage(table := Table("wod"), points=1)
    table.player.act(hero, "wod.roll", pool=1, faces=[3])
    asked = {
        "spend": {"purpose": "resist"},
        "roll": {"pool": 1, "faces": [7], "willpower": "no_botch"},
        "retry": {"faces": [9]},
    }
    played = table.player.act(hero, f"wod.{by}", **asked[by])
    assert played["character"]["sheet"]["taken_over_in"]
    only_the_gm_undoes(table, played)


def test_a_gm_who_now_plays_in_a_session_undoes_as_a_player(table):
    guest_star = table.co_gm()
    hero = table.character(guest_star, wounds=[{}] * 3)
    fourth = guest_star.act(hero, "ghouls.wound")
    table.open_session(hero)
    assert not offered(guest_star, fourth)
    guest_star.undo(fourth, 403)


def test_the_owner_of_a_lone_character_undoes_anything(table):
    new = {"system": "ghouls", "name": "Moth", "sheet": {"wounds": [{}] * 3}}
    fourth = table.player.act(table.player.post("characters/", **new)["id"], "ghouls.wound")
    wait(days=3)
    assert offered(table.player, fourth)
    table.player.undo(fourth, 201)


@pytest.mark.parametrize("since", ["approve", "archive", "leave"])
def test_undo_is_not_offered_once_the_right_is_gone(table, since):
    new = {"system": "ghouls", "name": "Moth", "campaign": table.id, "sheet": {}}
    hero = table.player.post("characters/", **new)["id"]
    corrected = table.player.act(hero, "ghouls.correct", might=1)
    assert offered(table.player, corrected)
    table.gm.post(f"characters/{hero}/{since}/")
    assert not offered(table.player, corrected)
    table.player.undo(corrected, 403 if since == "approve" else 409)


def test_the_gm_is_not_offered_to_close_a_sheet_that_its_owner_opened(table, moth):
    table.player.patch(f"characters/{moth}/", open=True)
    opened = table.gm.events(table.id)[-1]
    assert (offered(table.gm, opened), offered(table.player, opened)) == (False, True)


def test_a_page_leaves_out_undo_where_a_later_event_is_in_the_way(table, moth):
    def arrows():
        page = table.gm.page(f"/campaigns/{table.id}/log/")
        return [f"/do/undo_event/{played['event']['id']}/" in page for played in events]

    events = [table.player.act(moth, "ghouls.wound", note="x" * 200) for _ in range(3)]
    events += [table.player.act(moth, "ghouls.add_gear", name=name * 200) for name in "abc"]
    assert arrows() == [False, False, True, True, True, True]
    table.gm.undo(events[2])
    assert arrows() == [False, True, False, True, True, True]


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.once
def test_whatever_is_offered_works_unless_a_later_event_is_in_the_way(db, system):
    played, undone = well_played(system), 0
    for person in (played.player, played.gm):
        for event in reversed(all_events(person, played.id)):
            may = person.get(f"events/{event['id']}/")["may_undo"]
            answer = person.send("POST", f"events/{event['id']}/undo/")
            undone += answer.status_code == 201
            if answer.json().get("code") != "in_the_way":
                assert (answer.status_code == 201) == may, (event["action"], answer.json())
    assert undone > 20


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_fields_that_only_the_gm_undoes_are_on_the_sheet(system):
    named = {field for action in system.actions for field in action.gm_undoes}
    assert named <= system.sheet.model_fields.keys()
