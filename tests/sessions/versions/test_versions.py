"""Nothing that is erased from a long text is lost to the typing that follows."""

import re
from html import unescape

import pytest

from tests.sessions.archive.files import export, unzipped

TEXTS = {
    "notes": ("characters/{moth}/", "notes", "characters/{moth}/versions/"),
    "description": ("characters/{moth}/", "description", "characters/{moth}/versions/"),
    "note": ("characters/{moth}/gm-notes/", "text", "characters/{moth}/gm-notes/versions/"),
    "session note": ("sessions/{session}/gm-notes/", "text", "sessions/{session}/versions/"),
    "summary": ("sessions/{session}/", "summary", "sessions/{session}/versions/"),
}


class Text:
    def __init__(self, table, moth, kind):
        ids = {"moth": moth, "session": table.open_session(moth)}
        self.gm = table.gm
        self.path, self.field, self.versions = (each.format(**ids) for each in TEXTS[kind])

    def save(self, text):
        self.gm.patch(self.path, **{self.field: text})

    def kept(self, person=None):
        return [each["text"] for each in (person or self.gm).get(self.versions)["results"]]

    def now(self):
        shown = self.gm.get(self.path)
        return shown.get("results", [shown])[0][self.field]


@pytest.fixture(params=TEXTS)
def text(request, table, moth):
    return Text(table, moth, request.param)


def test_an_erased_line_outlasts_a_long_run_of_typing_and_typos(text):
    text.save("An earlier erasure")
    text.save("First\nPIN 4821\nLast")
    text.save("First\n\nLast")
    typed = ""
    for word in range(24):
        for slip in (f"wrod{word}", f"word{word} "):
            text.save(f"First\n{typed}{slip}\nLast")
        typed += slip
    kept = text.kept()
    assert kept[-2] == "First\nPIN 4821\nLast"
    assert len(kept) == 22


def test_typing_in_the_middle_makes_no_version(text):
    for middle in ("", "a", "a b", "a b c"):
        text.save(f"First\n{middle}\nLast")
    assert text.kept() == []


def test_the_page_restores_a_version_and_keeps_what_that_replaces(text):
    first = '\n<b>Долг</b> & "clue"\n'
    text.save(first)
    text.save("Something else")
    page = text.gm.page(f"/{text.versions}")
    [(address, name, value)] = re.findall(
        r'hx-post="([^"]+)".*?<textarea name="(\w+)"[^>]*>\n(.*?)</textarea>', page, re.S
    )
    assert text.gm.browser().post(address, {name: unescape(value)}).status_code == 204
    assert (text.now(), text.kept()) == (first, ["Something else", first])


@pytest.mark.parametrize("kind", ["note", "session note"])
def test_what_a_gm_erased_from_a_shared_note_is_theirs_alone(table, moth, kind):
    text, other = Text(table, moth, kind), table.co_gm()
    text.save("ERASED")
    table.gm.patch(text.path, text="Shared", shared=True)
    assert (text.kept(), text.kept(other)) == (["ERASED"], [])
    table.player.get(text.versions, 403)
    table.player.page(f"/{text.versions}", 403)
    assert "ERASED" not in str(unzipped(export(table.gm, table.id)))


def test_what_was_erased_is_told_in_whole_words(table, moth):
    for notes in ("Ян: долг Крысе, три", "Ян: другое, три"):
        table.player.patch(f"characters/{moth}/", notes=notes)
    [version] = table.player.get(f"characters/{moth}/versions/")["results"]
    assert version["erased"] == "долг Крысе"
