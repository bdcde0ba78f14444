import pytest

from sessions.story import posts
from tests.characters.pictures import picture
from tests.people import PASSWORD, Person
from tests.sessions.archive.files import edited, export, import_campaign


def post(person, table, text="The door creaks", expect=None, **more):
    answer = person.post(table.path("notes/"), expect, text=text, **more)
    return answer.get("event", answer)


def roll(person, moth, **more):
    return person.act(moth, "ghouls.check", attribute="grace", **more)["event"]


def seen_by(person, table):
    return {event["id"]: event for event in person.events(table.id)}


def waiting(person):
    return [item["text"] for item in person.get("me/inbox/")["results"] if item["kind"] == "post"]


def test_a_plain_note_is_as_it_was_released(table):
    note = post(table.player, table)
    assert (note["result"], note["characters"]) == ({"text": "The door creaks"}, [])


def test_a_character_speaks_with_its_portrait(table, moth):
    table.player.call("PUT", f"characters/{moth}/portrait/", picture())
    spoken = post(table.player, table, character=moth)
    assert seen_by(table.fellow, table)[spoken["id"]]["text"] == "Moth: The door creaks"
    assert f"/do/get_portrait/{moth}/" in table.fellow.page(f"/{table.path('story/')}")


def test_only_one_who_keeps_a_character_in_plain_sight_speaks_as_it(table, moth):
    assert post(table.fellow, table, expect=403, character=moth)["code"] == "not_yours"
    hidden = table.gm.post(table.path("npcs/"), name="Lurker")["id"]
    assert post(table.gm, table, expect=409, character=hidden)["code"] == "hidden"
    assert post(table.player, table, expect=400, character=hidden)["code"] == "unknown_character"


def test_a_whisper_reaches_its_author_the_chosen_and_the_sessions_gms(table, moth):
    rival, bystander = table.co_gm(), Person.named("bystander")
    table.admit(bystander)
    table.open_session(moth, table.character(rival, "Heron"))
    whisper = post(table.player, table, character=moth, to=[table.fellow.id])
    assert whisper["visibility"] == "private"
    table.player.patch(f"notes/{whisper['id']}/", text="Louder")
    table.player.undo(whisper)
    people = [table.gm, table.player, table.fellow, rival, bystander]
    later = [[e["seq"] >= whisper["seq"] for e in one.events(table.id)] for one in people]
    assert list(map(sum, later)) == [3, 3, 3, 0, 0]
    assert seen_by(table.fellow, table)[whisper["id"]]["character_names"] == ["Moth"]


def test_a_characters_owner_does_not_hear_what_the_gm_whispers_in_its_voice(table, moth):
    whisper = post(table.gm, table, character=moth, to=[table.fellow.id])
    table.gm.undo(whisper)
    assert table.player.events(table.id)[-1]["seq"] < whisper["seq"]


def test_a_whisper_to_nobody_is_for_the_gm_and_one_to_a_stranger_is_refused(table):
    assert post(table.player, table, to=[])["id"] not in seen_by(table.fellow, table)
    refused = post(table.player, table, expect=400, to=[table.stranger.id])
    assert list(refused["errors"]) == ["to"]


def test_a_revealed_whisper_brings_its_edits_along(table):
    whisper = post(table.player, table, to=[])
    table.player.patch(f"notes/{whisper['id']}/", text="Louder")
    table.gm.post(f"events/{whisper['id']}/reveal/")
    told = table.fellow.events(table.id)[-3:]
    assert [event["action"] for event in told] == ["log.note", "log.edited", "log.revealed"]
    assert told[2]["about"]["post"]["text"] == "Louder"


def test_a_post_carries_rolls_as_each_reader_may_see_them(table, moth):
    rolls = [roll(table.player, moth, visibility=how) for how in ("table", "private", "blind")]
    carrying = post(table.player, table, rolls=[each["id"] for each in rolls])
    outcomes = {
        person: [each["result"] is not None for each in shown["post"]["rolls"]]
        for person in (table.gm, table.player, table.fellow)
        if (shown := seen_by(person, table)[carrying["id"]])
    }
    assert list(outcomes.values()) == [[True] * 3, [True, True, False], [True]]
    assert shown["result"]["rolls"] == [rolls[0]["seq"]]


def test_a_post_carries_only_its_authors_own_fresh_rolls_once(table, moth):
    anothers, undone, carried = roll(table.gm, moth), *(roll(table.player, moth) for _ in "ab")
    table.gm.undo(undone)
    first = post(table.player, table, rolls=[carried["id"]])
    for event in (anothers, undone, carried, first):
        assert post(table.player, table, expect=400, rolls=[event["id"]])["code"] == "not_recent"
    table.player.undo(first)
    assert post(table.player, table, rolls=[carried["id"]])["post"]["rolls"]


def test_an_edit_is_marked_and_keeps_the_earlier_text_and_the_rolls(table, moth):
    thrown = roll(table.player, moth)
    first = post(table.player, table, rolls=[thrown["id"]])
    path = f"notes/{first['id']}/"
    assert table.player.patch(path, text="The door creaks")["event"]["post"]["edited"] is None
    for text in ("The door sings", "The door falls"):
        table.player.patch(path, text=text)
    table.player.patch(path, 400, text="x", rolls=[])
    now = seen_by(table.fellow, table)[first["id"]]
    assert (now["post"]["text"], now["result"]["text"]) == ("The door falls", "The door creaks")
    assert now["post"]["edited"]
    assert [each["dice"] for each in now["post"]["rolls"]] == [thrown["dice"]]
    texts = [each["text"] for each in table.fellow.get(f"{path}versions/")["results"]]
    assert texts == ["The door falls", "The door sings", "The door creaks"]
    assert all(text in table.fellow.page(f"/events/{first['id']}/") for text in texts)


def test_an_edit_is_refused_with_its_cause(table, moth, monkeypatch):
    first = post(table.player, table)
    path = f"notes/{first['id']}/"
    assert table.gm.patch(path, 403, text="Mine")["code"] == "author_only"
    stale = table.player.patch(path, 409, text="New", base="Other")
    assert (stale["code"], stale["current"]) == ("stale_edit", "The door creaks")
    table.player.patch(f"notes/{roll(table.player, moth)['id']}/", 404, text="Six")
    monkeypatch.setattr(posts, "MAX_EDITS", 1)
    table.player.patch(path, text="Once")
    assert table.player.patch(path, 409, text="Twice")["code"] == "too_many_edits"
    assert seen_by(table.player, table)[first["id"]]["may_undo"]
    table.player.undo(first)
    assert table.player.patch(path, 409, text="Late")["code"] == "already_undone"


def test_a_post_waits_until_it_is_answered_in_a_way_that_its_author_can_read(table, moth):
    post(table.player, table, character=moth, waits_for=[table.fellow.id, table.player.id])
    assert waiting(table.fellow) == ["Moth waits for your post: The door creaks"]
    assert waiting(table.player) == []
    post(table.fellow, table, visibility="private")
    assert waiting(table.fellow)
    answer = post(table.fellow, table, to=[table.player.id])
    assert not waiting(table.fellow)
    table.fellow.undo(answer)
    assert waiting(table.fellow)


@pytest.mark.parametrize("way", ["pass", "undo", "end", "leave"])
def test_other_ways_in_which_a_post_stops_waiting(table, moth, way):
    session = table.open_session(moth)
    asking = post(table.gm, table, waits_for=[table.player.id])
    assert len(waiting(table.player)) == 1
    if way == "pass":
        table.player.post(table.path("story/pass/"))
    elif way == "undo":
        table.gm.undo(asking)
    elif way == "end":
        table.gm.post(f"sessions/{session}/end/")
    else:
        table.player.delete(table.path(f"members/{table.player.id}/"))
        table.admit(table.player)
    assert waiting(table.player) == []


def test_each_session_waits_by_itself(table, moth):
    sessions = [table.open_session(moth), table.open_session()]
    for session in [*sessions, sessions[0]]:
        post(table.gm, table, session=session, waits_for=[table.player.id])
    assert len(waiting(table.player)) == 2
    post(table.player, table, session=sessions[0])
    [item] = table.player.get("me/inbox/")["results"]
    assert item["url"] == f"/{table.path('story/')}?session={sessions[1]}"


def test_a_whisper_cannot_wait_for_one_who_will_not_hear_it(table):
    refused = post(table.player, table, expect=400, to=[], waits_for=[table.fellow.id])
    assert refused["code"] == "cannot_hear"
    post(table.player, table, to=[], waits_for=[table.gm.id])
    assert len(waiting(table.gm)) == 1


def test_a_post_outlives_the_people_that_it_names(table):
    whisper = post(table.gm, table, to=[table.player.id, table.fellow.id])
    table.fellow.call("DELETE", "me/", {"password": PASSWORD})
    assert [p["name"] for p in seen_by(table.gm, table)[whisper["id"]]["post"]["to"]] == ["player"]
    copy = import_campaign(table.stranger, export(table.gm, table.id))["id"]
    [imported] = [event for event in table.stranger.events(copy) if event["post"]]
    assert [person["name"] for person in imported["post"]["to"]] == ["player"]


def test_an_archive_cannot_name_a_user_of_this_server(table):
    post(table.gm, table, to=[table.player.id])
    archive = edited(
        export(table.gm, table.id),
        "events.jsonl",
        lambda rows: rows[-1]["result"].update(to=[table.stranger.id]),
    )
    copy = import_campaign(table.fellow, archive)["id"]
    assert table.fellow.events(copy)[-1]["post"]["to"] == []


def test_a_post_goes_to_its_speakers_session(table, moth):
    own, _newer = table.open_session(moth), table.open_session(table.character(table.player, "Rat"))
    assert post(table.player, table, character=moth)["session"] == own


def test_a_post_goes_to_its_speakers_paused_session_too(table, moth):
    own = table.open_session(moth)
    table.gm.post(f"sessions/{own}/pause/")
    table.open_session(table.character(table.player, "Rat"))
    assert post(table.player, table, character=moth)["session"] == own


def test_the_gm_strikes_out_the_post_of_a_player_who_has_been_removed(table, moth):
    rude = post(table.player, table, character=moth, waits_for=[table.fellow.id])
    table.gm.delete(table.path(f"members/{table.player.id}/"))
    table.gm.undo(rude)
    assert waiting(table.fellow) == []


def test_a_demoted_gm_is_not_awaited_by_a_whisper_that_they_no_longer_hear(table):
    other = table.co_gm()
    post(table.player, table, to=[], waits_for=[other.id])
    assert 'id="awaited"' in other.page(f"/{table.path('story/')}")
    table.gm.patch(table.path(f"members/{other.id}/"), role="player")
    assert 'id="awaited"' not in other.page(f"/{table.path('story/')}")
