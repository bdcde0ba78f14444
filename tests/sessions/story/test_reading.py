import re

from sessions.core.bookkeeping import is_bookkeeping
from sessions.story import reading
from tests.sessions.archive.played import all_events, well_played
from tests.sessions.story.test_posts import post, roll


def read(person, table, query=""):
    return person.get(table.path(f"story/?{query}"))


def texts(stretch):
    return [event["post"]["text"] for event in stretch["results"] if event["post"]]


def test_the_story_is_the_log_without_bookkeeping_or_what_was_undone(db, monkeypatch):
    played = well_played("wod")
    monkeypatch.setattr(reading, "STRETCH", 1000)
    log = all_events(played.player, played.id)
    carried = {each["id"] for event in log if event["post"] for each in event["post"]["rolls"]}
    told = (
        e for e in log if not (is_bookkeeping(e["action"]) or e["undone"] or e["id"] in carried)
    )
    expected = [event["seq"] for event in told if not event["about"]]
    assert 10 < len(expected) < len(log) - 10
    assert [e["seq"] for e in played.player.get(f"{played.at}story/")["results"]] == expected


def test_it_goes_on_from_where_its_reader_stopped(table, moth, monkeypatch):
    monkeypatch.setattr(reading, "STRETCH", 2)
    seqs = [post(table.gm, table, text)["seq"] for text in "abcde"]
    place = table.path("story/place/")
    table.player.call("PUT", place, {"seq": seqs[0]})
    assert table.player.call("PUT", place, {"seq": 0}) == {"place": seqs[0]}
    table.player.call("PUT", table.path("read-position/"), {"seq": seqs[-1]})
    first = read(table.player, table)
    assert (texts(first), first["after"]) == (["b", "c"], seqs[2])
    rest = read(table.player, table, f"after={first['after']}")
    assert (texts(rest), rest["after"]) == (["d", "e"], None)
    assert read(table.fellow, table)["place"] == 0


def test_a_sessions_place_is_its_own_and_the_campaigns_counts_for_all(table, moth):
    one, other = table.open_session(moth), table.open_session()
    seqs = [post(table.gm, table, "ab"[n], session=at)["seq"] for n, at in enumerate([one, other])]
    table.player.call("PUT", table.path("story/place/"), {"seq": seqs[1], "session": other})
    assert texts(read(table.player, table, f"session={one}")) == ["a"]
    assert texts(read(table.player, table)) == ["a", "b"]
    table.player.call("PUT", table.path("story/place/"), {"seq": 10**6})
    assert read(table.player, table, f"session={one}") == {
        "place": seqs[1],
        "results": [],
        "after": None,
    }
    assert table.player.get(table.path("read-position/"))["unread"] == 0


def test_the_page_shows_a_little_of_what_was_read_and_marks_the_place(table):
    seqs = [post(table.gm, table, f"Post {n}")["seq"] for n in range(8)]
    table.player.call("PUT", table.path("story/place/"), {"seq": seqs[5]})
    page = table.player.page(f"/{table.path('story/')}")
    shown = re.findall(r"Post \d|You stopped here", page)
    assert shown == ["Post 3", "Post 4", "Post 5", "You stopped here", "Post 6", "Post 7"]
    earlier = table.player.page(f"/{table.path('story/')}?before={seqs[3]}")
    assert "Post 0" in earlier


def test_the_box_offers_only_what_was_rolled_since_the_last_post_as_ticked(table, moth):
    old = roll(table.player, moth)
    post(table.player, table)
    new, secret = roll(table.player, moth), roll(table.player, moth, visibility="private")
    page = table.player.page(f"/{table.path('story/')}")
    offered = re.findall(r'name="rolls" value="(\w+)"( checked)?', page)
    assert offered == [(new["id"], " checked"), (secret["id"], "")]
    table.gm.undo(secret)
    assert f'value="{old["id"]}">' in table.player.page(f"/{table.path('story/')}")


def test_what_is_revealed_is_told_once_and_not_at_all_once_it_is_undone(table):
    whisper = post(table.gm, table, "Hush", to=[])
    table.gm.post(f"events/{whisper['id']}/reveal/")
    for query in ("after=0", f"after={whisper['seq']}"):
        assert ["Hush" in e["text"] for e in read(table.player, table, query)["results"]] == [True]
    table.gm.undo(whisper)
    assert read(table.player, table)["results"] == []


def test_the_box_offers_no_roll_of_an_ended_session_and_ticks_no_npcs(table, moth):
    session = table.open_session(moth)
    roll(table.player, moth)
    npcs = roll(table.gm, table.gm.post(table.path("npcs/"), name="Rat", hidden=False)["id"])
    assert f'value="{npcs["id"]}">' in table.gm.page(f"/{table.path('story/')}")
    table.gm.post(f"sessions/{session}/end/")
    assert 'name="rolls"' not in table.player.page(f"/{table.path('story/')}")


def test_the_storys_end_lists_who_has_yet_to_answer(table):
    def owing(person):
        return re.findall(r"Yet to answer: ([^<]*)", person.page(f"/{table.path('story/')}"))

    post(table.gm, table, waits_for=[table.player.id, table.fellow.id])
    post(table.gm, table, to=[table.player.id], waits_for=[table.player.id])
    assert owing(table.gm) == ["player, fellow"]
    post(table.player, table)
    table.fellow.post(table.path("story/pass/"))
    assert owing(table.gm) == []
    post(table.gm, table, to=[table.player.id], waits_for=[table.player.id])
    assert (owing(table.gm), owing(table.fellow)) == (["player"], [])
