"""What one user can store has limits, refused in little memory. What is past one still works."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic_core import to_json

from characters import markup
from characters.models import Character
from tests.config.commands import refusal
from tests.people import PASSWORD, Person, Table
from tests.server import Server, own_database
from tests.sessions.archive.files import download, export, import_campaign, import_character
from tests.sessions.archive.played import open_every_page
from tests.sessions.archive.test_long_campaigns import peak_of

MEMORY = 12 * 2**20
# A row of one cell is filled out to 256.
RAGGED = "|a" * 256 + "\n" + "|-" * 256 + "\n" + "a\n" * 256 + "\n"


def refused(person, limit, status, method, path, body=None):
    """The refusal's code. It names the limit in both languages, and takes little memory."""
    said = set()
    person.send(method, path, body)  # Modules and translations are loaded once.
    for person.language in ("ru", "en"):
        answer, peak = peak_of(person.call, method, path, body, status)
        assert peak < MEMORY
        [[sentence]] = answer.get("errors", {"": [answer["detail"]]}).values()
        assert str(limit) in re.findall(r"\d+", sentence)
        said.add(sentence)
    assert len(said) == 2
    return answer["code"]


def test_characters_by_every_path(table, settings):
    settings.CHARACTER_LIMIT = 2
    gm, first = table.gm, table.character(table.gm)
    archive, file = export(gm, table.id), download(gm, f"characters/{first}/export/")
    second = gm.post(f"characters/{first}/copy/")["id"]
    gm.post(f"characters/{second}/archive/")
    helper, new = table.co_gm(), {"system": "ghouls", "name": "One more"}
    gift = table.character(helper)
    for person, path, body in [
        (gm, "characters/", new | {"sheet": {}}),
        (gm, "characters/", new | {"system": "two_d6", "start": {}}),
        (gm, table.path("npcs/"), {"name": "Guard"}),
        (gm, f"characters/{first}/copy/", {}),
        (gm, "characters/import/", file),
        (gm, "campaigns/import/", archive),
        (helper, f"characters/{gift}/give/", {"user": gm.id}),
    ]:
        assert refused(person, 2, 409, "POST", path, body) == "too_many_characters"
    assert Character.objects.count() == 3
    gm.post(f"characters/{first}/leave/")
    gm.delete(f"characters/{first}/")
    helper.post(f"characters/{gift}/give/", user=gm.id)


def test_a_campaign_with_more_characters_opens_and_imports_into_an_empty_account(table, settings):
    for _number in range(3):
        table.character(table.gm)
    settings.CHARACTER_LIMIT = 2
    archive = export(table.gm, table.id)
    open_every_page(table.stranger, import_campaign(table.stranger, archive)["id"])
    assert import_campaign(table.stranger, archive, 409)["code"] == "too_many_characters"


def test_campaigns(table, settings):
    settings.CAMPAIGN_LIMIT = 2
    gm, archive = table.gm, export(table.gm, table.id)

    def keyed(key):
        return gm.send("POST", "campaigns/import/", archive, {"Idempotency-Key": key})

    last = keyed("last").json()
    assert (keyed("last").json(), keyed("another").status_code) == (last, 409)
    new = {"name": "One more", "system": "wod"}
    for path, body in [("campaigns/", new), ("campaigns/import/", b"PK, and never read")]:
        assert refused(gm, 2, 409, "POST", path, body) == "too_many_campaigns"
    for _own in range(2):
        table.player.post("campaigns/", **new)


def test_tokens_made_or_logged_in_for(table, settings):
    settings.TOKEN_LIMIT = 2
    login = {"username": "gm", "password": PASSWORD}
    spare = table.gm.post("me/tokens/", name="Overlay")["id"]
    assert refused(table.gm, 2, 409, "POST", "me/tokens/", {"name": "Bot"}) == "too_many_tokens"
    assert refused(Person(), 2, 409, "POST", "tokens/", login) == "too_many_tokens"
    table.gm.delete(f"me/tokens/{spare}/")
    Person().post("tokens/", 201, **login)


def gear(pieces, qualities=200):
    own = [{"name": "Острый"}] * qualities
    return [{"id": f"g{number}", "name": "Нож", "qualities": own} for number in range(pieces)]


def test_a_sheet_is_refused_past_256_kb(table):
    new = {"system": "ghouls", "name": "Hoarder", "sheet": {"gear": gear(16)}}
    assert refused(table.gm, 256, 413, "POST", "characters/", new) == "sheet_too_large"
    table.gm.post("characters/", **new | {"sheet": {"gear": gear(15)}})


GROWING = {
    "ghouls": ("qualities", "quality", {}, "wound", {"note": "A pike"}),
    "two_d6": ("gear", "item", {}, "injure", {"name": "A burn"}),
    "wod": ("merits", "trait", {"section": "merits"}, "damage", {}),
}


@pytest.mark.parametrize("system", GROWING)
def test_an_oversized_sheet_is_played_moved_and_made_smaller_but_does_not_grow(
    db, settings, system
):
    table, (field, thing, where, hurt, harm) = Table(system), GROWING[system]
    listed = [{"id": f"r{number}", "name": f"{number:я<200}"} for number in range(40)]
    hero, player = table.character(table.player, **{field: listed}), table.player
    settings.SHEET_LIMIT = 8 * 1024
    add = f"characters/{hero}/actions/{system}.add_{thing}/"
    assert refused(player, 8, 413, "POST", add, {"name": "More", **where}) == "sheet_too_large"
    assert refused(table.gm, 8, 413, "POST", f"characters/{hero}/copy/", {}) == "sheet_too_large"
    table.open_session(hero)
    player.act(hero, f"{system}.{hurt}", **harm)
    player.act(hero, f"{system}.edit_{thing}", name="Short", **{thing: "r0"})
    player.undo(player.act(hero, f"{system}.remove_{thing}", **{thing: "r1"}))

    sheet = player.sheet(hero)
    assert (
        import_character(player, download(player, f"characters/{hero}/export/"))["sheet"] == sheet
    )
    open_every_page(
        table.stranger, import_campaign(table.stranger, export(table.gm, table.id))["id"]
    )
    for row in listed[5:]:
        player.act(hero, f"{system}.remove_{thing}", **{thing: row["id"]})
    player.post(add, 201, name="More", **where)


def test_undoing_removals_does_not_gather_more_than_a_sheet_holds(table, settings):
    settings.SHEET_LIMIT = 8 * 1024
    hero = table.character(table.player, gear=gear(1, 80))
    removal = table.player.act(hero, "ghouls.remove_gear", gear="g0")
    for number in range(8):
        table.player.act(hero, "ghouls.add_gear", name=f"{number:я<200}")
    assert table.player.undo(removal, 413)["code"] == "sheet_too_large"
    assert len(to_json(table.player.sheet(hero))) < settings.SHEET_LIMIT


def grid(cells):
    return "|a" * 10 + "\n" + "|-" * 10 + "\n" + ("|b" * 10 + "\n") * (cells // 10 - 1) + "\n"


@pytest.mark.parametrize(
    ("route", "field", "rest"),
    [
        ("POST campaigns/{id}/notes/", "text", {}),
        ("PATCH sessions/{session}/", "summary", {}),
        ("PATCH characters/{moth}/", "notes", {}),
        ("PATCH characters/{moth}/", "description", {}),
        ("POST characters/", "notes", {"system": "ghouls", "name": "Moth", "sheet": {}}),
        ("POST characters/", "description", {"system": "ghouls", "name": "Moth", "sheet": {}}),
    ],
)
@pytest.mark.slow
@pytest.mark.once
def test_the_cells_of_all_tables_in_a_text(table, moth, route, field, rest):
    method, path = route.format(id=table.id, moth=moth, session=table.open_session()).split()
    table.gm.call(method, path, {field: grid(2500) * 2, **rest})
    for text in (grid(2500) + "> " + grid(2510).replace("\n", "\r> "), RAGGED * 30):
        refused(table.gm, 5000, 400, method, path, {field: text, **rest})


def test_a_stored_text_with_more_cells_draws_cheaply_and_can_be_replaced(table, moth):
    Character.objects.update(notes=RAGGED * 12)
    html, peak = peak_of(markup.markdown, RAGGED * 12)
    assert (len(html) < 40_000, peak < MEMORY, html.count("|a")) == (True, True, 256 * 12)
    assert markup.markdown(grid(6000)).count("<td>") == 5990
    again = import_campaign(table.stranger, export(table.gm, table.id))["id"]
    open_every_page(table.stranger, again)
    table.player.patch(f"characters/{moth}/", notes="Tidy", base=RAGGED * 12)


@pytest.mark.parametrize(
    "text",
    [
        f"[a]: https://example.org/{'a' * 3000}\n\n" + "[a]" * 1000,
        (">" * 30 + "\n\n") * 200,
        ("- " * 30 + "a\n\n") * 100,
        "![" * 1000 + "a" + "](/b)" * 1000,
        "http://a " * 700,
        "#\n" * 3000,
        RAGGED * 4,
    ],
    ids=["references", "quotes", "lists", "pictures", "addresses", "headings", "tables"],
)
def test_no_mark_makes_html_out_of_all_proportion(text):
    assert len(markup.markdown(text)) < 30 * len(text)


@pytest.mark.slow
@pytest.mark.server
def test_the_operator_sets_them_and_requests_at_once_do_not_pass_them(tmp_path):
    limits = {f"SHIRMA_{name}": "3" for name in ("CHARACTERS", "CAMPAIGNS", "TOKENS", "SHEET_KB")}
    with own_database() as database, Server(tmp_path / "data", **limits, **database) as server:
        ann, new = Person.signed_up("ann", server.origin), {"system": "ghouls", "name": "Moth"}
        ann.post("characters/", 413, sheet={"gear": gear(1, 50)}, **new)
        for path, body, room in [
            ("characters/", new | {"sheet": {}}, 3),
            ("campaigns/", new, 3),
            ("me/tokens/", {"name": "Bot"}, 2),
        ]:
            with ThreadPoolExecutor(10) as threads:
                sent = [threads.submit(ann.send, "POST", path, body) for _try in range(10)]
            statuses = sorted(each.result().status_code for each in sent)
            assert statuses == [201] * room + [409] * (10 - room)
    assert "SHIRMA_TOKENS" in refusal(tmp_path / "data", "check", SHIRMA_TOKENS="many")
