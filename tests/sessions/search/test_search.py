import random
from urllib.parse import urlencode

import pytest

from sessions.core import vocabulary
from sessions.core.byte_cache import ByteCache
from sessions.core.log import Log
from sessions.core.roles import Roster
from tests.sessions.story.test_posts import post
from tests.sessions.wiki.writing import id_of, write


def search(person, table, q, **more):
    return person.get(table.path(f"search/?{urlencode({'q': q} | more)}"))["results"]


def kinds(person, table, q):
    return [found["kind"] for found in search(person, table, q)]


@pytest.mark.parametrize("q", ["чёрный", "ЧЕРНЫЙ", "ерны", "кот Чёрн"])
def test_it_finds_every_kind_whatever_the_case_and_the_dots(table, moth, q):
    text, session = "Тут Чёрный кот", table.open_session(moth)
    plan = table.gm.post(table.path("plans/"), title="Hunt", at="2999-01-01T00:00:00Z", notes=text)
    page = write(table.gm, table, text=text, gm_text=text, readers="table")
    table.player.patch(f"characters/{moth}/", notes=text)
    table.gm.patch(f"sessions/{session}/", summary=text)
    for subject in (f"characters/{moth}/", f"sessions/{session}/"):
        table.gm.patch(f"{subject}gm-notes/", text=text)
    note = post(table.gm, table, text)
    found = search(table.gm, table, q)
    assert [(each["kind"], each["id"]) for each in found] == [
        ("page", id_of(page)),
        ("character", moth),
        ("summary", session),
        *(("gm_note", subject) for subject in (moth, session, plan["id"], id_of(page))),
        ("event", note["id"]),
    ]
    for each in found:
        assert text in each["text"]
        table.gm.page(each["url"])
    assert kinds(table.player, table, q) == ["page", "character", "summary", "event"]
    assert kinds(table.fellow, table, q) == ["page", "summary", "event"]


def test_a_name_behind_a_caption_finds_nothing_for_a_reader(table):
    write(table.gm, table, text="[[Traitor|A man]] drinks", readers="table")
    assert (kinds(table.gm, table, "traitor"), kinds(table.player, table, "traitor")) == (
        ["page"],
        [],
    )
    assert search(table.player, table, "man")[0]["excerpt"] == "A man drinks"


def test_an_edited_post_is_found_once_by_either_text(table):
    note = post(table.player, table, "A red door")
    table.player.patch(f"notes/{note['id']}/", text="A green door")
    for word, excerpt in [
        ("red", "A red door"),
        ("green", "A green door"),
        ("door", "A green door"),
    ]:
        assert [(f["id"], f["excerpt"]) for f in search(table.fellow, table, word)] == [
            (note["id"], excerpt)
        ]


def test_an_excerpt_stands_round_the_word_and_stays_text(table):
    write(table.gm, table, "<b>", text=f"{'ßß ' * 200}**the <i>Raven</i>** {'far ' * 200}")
    [found] = search(table.gm, table, "raven")
    assert found["excerpt"].startswith("…ßß ")
    assert "ßß the <i>Raven</i> far" in found["excerpt"]
    assert found["excerpt"].endswith(" far…")
    html = table.gm.page(f"/{table.path('search/')}?q=raven")
    assert "<strong>&lt;b&gt;</strong>" in html
    assert "&lt;i&gt;<mark>Raven</mark>&lt;/i&gt;" in html


def test_titles_come_first_and_each_kind_has_its_limit(table):
    for title in ("A", "B", "Raven"):
        write(table.gm, table, title, text="raven 100%")
    assert [f["title"] for f in search(table.gm, table, "raven", limit=2)] == ["Raven", "A"]
    assert [len(search(table.gm, table, q)) for q in ("", " ", "0%", "r_ven", "%r")] == [
        0,
        0,
        3,
        0,
        0,
    ]


def test_skipping_stretches_of_the_log_finds_what_reading_all_of_it_would(table, monkeypatch):
    monkeypatch.setattr(vocabulary, "BLOCK", 4)
    monkeypatch.setattr(vocabulary, "_blocks", ByteCache(10**6))
    chance, words = random.Random(1), ["ёж", "кот", "пёс", "рысь", "сыч", "уж", "як", "лис"]
    viewer = Roster(table.id).viewer(table.gm.id)
    for _post in range(30):
        post(
            chance.choice([table.gm] * 9 + [table.fellow]), table, " ".join(chance.sample(words, 2))
        )
        log = Log(table.id, query=chance.choice([*words, "fellow", "#7", "№ 9", "ЕЖ кот", "нет"]))
        everything = Log(table.id).read(viewer, 100, forward=True)[0]
        expected = [event.seq for event in everything if log.holds(event)]
        cursor = chance.randrange(everything[-1].seq)
        after, before = (log.read(viewer, 3, cursor, forward=way)[0] for way in (True, False))
        assert [event.seq for event in after] == [seq for seq in expected if seq > cursor][:3]
        assert [event.seq for event in before] == [s for s in expected[::-1] if s < cursor][:3]
    assert len(vocabulary.matches_of(table.id, "нет").stretches) == 1
