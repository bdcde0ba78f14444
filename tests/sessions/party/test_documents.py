import json
from dataclasses import replace

import pytest

from characters.models import Character
from rules.systems import SYSTEMS
from tests.characters.pictures import picture
from tests.sessions.archive.files import download, export, import_character
from tests.sessions.archive.played import well_played

SAVED_AGAIN = {
    "with a BOM": lambda text: text.encode("utf-8-sig"),
    "with two": lambda text: f"\ufeff{text}".encode("utf-8-sig"),
    "with CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "as UTF-16": lambda text: text.encode("utf-16"),
    "as big-endian UTF-16": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "as UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
}


def exported(person, character):
    return download(person, f"characters/{character}/export/")


@pytest.fixture
def document(table, moth):
    table.player.patch(f"characters/{moth}/", name="Моль", notes="Долг\r\n\\u0000 🦋")
    table.player.post(f"characters/{moth}/counters/", name="Патроны", maximum=6)
    table.player.call("PUT", f"characters/{moth}/portrait/", picture())
    return exported(table.player, moth)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_played_character_comes_back_equal_and_alone(db, system):
    played = well_played(system)
    for owner, character in played.cast.values():
        file, original = exported(owner, character), owner.get(f"characters/{character}/")
        made = import_character(played.stranger, file)
        for field in ("name", "system", "sheet", "description", "notes", "counters", "portrait"):
            assert made[field] == original[field]
        assert (made["owner"], made["campaign"], made["open"]) == (played.stranger.id, None, False)
        assert exported(played.stranger, made["id"]) == file
        assert "Imported from a file" in played.stranger.page(f"/characters/{made['id']}/")
        owner.get(f"characters/{made['id']}/", expect=404)


@pytest.mark.parametrize("how", SAVED_AGAIN)
def test_a_file_saved_again_imports_the_same(table, document, how):
    made = import_character(table.stranger, SAVED_AGAIN[how](document.decode()))
    assert exported(table.stranger, made["id"]) == document


def test_so_does_one_pasted_in_a_chat_or_with_points_in_its_numbers(table, document):
    pointed = json.dumps(json.loads(document, parse_int=float)).encode()
    for file in (b"```json\n" + document + b"```\n", pointed):
        assert exported(table.stranger, import_character(table.stranger, file)["id"]) == document


def test_an_imported_sheet_waits_for_approval(table, document):
    made = import_character(table.player, document)
    assert not table.player.post(f"characters/{made['id']}/join/", campaign=table.id)["approved"]


def changed(**fields):
    return lambda file: json.dumps(json.loads(file) | fields).encode()


@pytest.mark.parametrize(
    ("spoil", "code", "words"),
    [
        (lambda file: file[: len(file) // 2], "cut_file", "cut short"),
        (lambda file: file.decode().encode("utf-16")[:-5], "bad_encoding", "cut short"),
        (lambda file: file.decode().encode("cp1251", "ignore"), "bad_encoding", "UTF-8"),
        (lambda file: file.replace(b",", b"", 1), "malformed_json", "line 3"),
        (lambda file: b'{"a": ' + b"[" * 100_000, "malformed_json", "line 1"),
        (lambda file: b"// mine\n" + file, "malformed_json", "line 1"),
        (lambda file: picture(), "wrong_file", "From paper"),
        (lambda file: b'{"name": "Moth"}', "wrong_file", "From paper"),
        (lambda file: b"[]", "wrong_file", "From paper"),
        (changed(version=2, novelty=1), "newer_file", "newer"),
        (changed(sheet_format=99), "newer_file", "newer"),
        (changed(system="chess"), "unknown_system", "chess"),
        (changed(name=""), "bad_file", "(name): This is required."),
        (changed(owner="me"), "bad_file", "(owner): There is no such field."),
        (changed(sheet={"luck": 1}), "bad_file", "(sheet, luck): There is no such field."),
        (changed(counters=[{"id": "a", "name": "b"}] * 2), "bad_file", "twice"),
        (changed(notes="\0"), "bad_text", "NUL"),
        (changed(notes="\ud800"), "malformed_json", "line 1"),
        (changed(portrait="Моль"), "damaged_picture", "(portrait)"),
        (changed(portrait="AAAA"), "not_a_picture", "(portrait)"),
    ],
)
def test_a_bad_file_is_told_why_and_changes_nothing(table, document, spoil, code, words):
    refusal = import_character(table.stranger, spoil(document), 400)
    assert (refusal["code"], refusal["errors"]) == (code, {"file": [refusal["detail"]]})
    assert words in refusal["detail"]
    assert Character.objects.count() == 1


def test_a_campaign_is_not_taken_for_a_character(table):
    assert "as a campaign" in import_character(table.gm, export(table.gm, table.id), 400)["detail"]


def test_the_longest_texts_fit_even_as_escaped_utf_16(table, moth):
    for field in ("notes", "description"):
        table.player.patch(f"characters/{moth}/", **{field: "🦋" * 50_000})
    file = json.dumps(json.loads(exported(table.player, moth))).encode("utf-16")
    assert import_character(table.player, file)["notes"] == "🦋" * 50_000


def test_a_sheet_in_an_older_format_is_upgraded(table, document, monkeypatch):
    old = json.loads(document)
    system = SYSTEMS[table.system]
    upgrades = [*system.upgrades, lambda sheet: sheet["wrapped"]]
    monkeypatch.setitem(SYSTEMS, system.key, replace(system, upgrades=upgrades))
    made = import_character(table.player, changed(sheet={"wrapped": old["sheet"]})(document))
    assert made["sheet"] == old["sheet"]
    assert import_character(table.player, document, 400)["code"] == "bad_file"


def test_it_is_exported_by_those_who_read_the_sheet_and_without_the_gms_notes(table, moth):
    path = f"characters/{moth}/export/"
    table.gm.patch(f"characters/{moth}/gm-notes/", text="a traitor")
    table.stranger.get(path, expect=404)
    table.fellow.get(path, expect=403)
    table.player.patch(f"characters/{moth}/", open=True)
    assert exported(table.fellow, moth) == exported(table.gm, moth)
    assert b"traitor" not in exported(table.gm, moth)
