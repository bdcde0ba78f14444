"""The limits on input can be reached, and are named when passed. Rates are in tests/endpoints."""

import re

import pytest
from django.test import Client

from rules.dice import MAX_DICE
from rules.systems import SYSTEMS
from rules.values import MAX_ITEMS, MAX_NAME, MAX_TEXT
from tests.characters.pictures import picture
from tests.people import Table
from tests.sessions.archive.files import export, unzipped, zipped
from tests.sessions.party.test_portraits import claiming


@pytest.fixture
def refused(table):
    """Checks the refusal in both languages, and that the log took nothing from it."""

    def check(limit, method, path, body, status=400, table=table):
        before, said = table.gm.events(table.id), set()
        for table.gm.language in ("ru", "en"):
            refusal = table.gm.call(method, path, body, status)
            [[sentence]] = refusal.get("errors", {"": [refusal["detail"]]}).values()
            assert str(limit) in re.findall(r"\d+", sentence)
            said.add(sentence)
        assert len(said) == 2
        assert table.gm.events(table.id) == before

    return check


@pytest.mark.parametrize(
    ("route", "field", "limit", "rest"),
    [
        ("PATCH characters/{moth}/", "name", 200, {}),
        ("PATCH campaigns/{id}/", "name", 200, {}),
        ("POST characters/{moth}/actions/ghouls.check/", "label", 200, {"attribute": "grace"}),
        ("POST characters/{moth}/actions/ghouls.wound/", "note", 200, {}),
        ("PATCH characters/{moth}/", "notes", 50_000, {}),
        ("POST campaigns/{id}/notes/", "text", 50_000, {}),
    ],
)
def test_text_is_measured_in_characters(table, moth, refused, route, field, limit, rest):
    method, path = route.format(moth=moth, id=table.id).split()
    table.gm.call(method, path, {field: "🎲" * limit, **rest})
    refused(limit, method, path, {field: "я" * (limit + 1), **rest})


def test_the_longest_text_fits_a_form_beside_the_text_it_replaces(table, moth):
    browser, longest = table.player.browser(), "金" * MAX_TEXT
    table.player.patch(f"characters/{moth}/", notes=longest)

    def save(notes):
        form = f"notes={'%E6%9C%A8' * notes}&base={'%E9%87%91' * MAX_TEXT}"
        kind = "application/x-www-form-urlencoded"
        return browser.post(f"/do/edit_character/{moth}/", form, kind)

    assert "50000" in save(MAX_TEXT + 1).json()["errors"]["notes"][0]
    assert save(MAX_TEXT).status_code == 204


@pytest.mark.parametrize(
    ("system", "field", "action", "asked"),
    [
        ("ghouls", "qualities", "add_quality", {"positive": True}),
        ("two_d6", "gear", "add_item", {"list": "gear"}),
        ("wod", "skills", "add_trait", {"section": "skills"}),
    ],
)
def test_a_list_holds_200_items(refused, system, field, action, asked):
    table, rest = Table(system, suffix="2"), {"positive": True} if "positive" in asked else {}
    items = [{"name": f"Item {number}", **rest} for number in range(201)]
    new = {"system": system, "name": "Hoarder", "sheet": {field: items}}
    refused(200, "POST", "characters/", new, table=table)
    full = table.character(table.gm, **{field: items[:200]})
    path = f"characters/{full}/actions/{system}.{action}/"
    refused(200, "POST", path, {"name": "One more", **asked}, 409, table)


@pytest.mark.parametrize(
    ("most", "past", "limit"),
    [
        ("-" * 499 + "1", "-" * 500 + "1", 500),
        ("(" * 20 + "1" + ")" * 20, "(" * 21 + "1" + ")" * 21, 20),
        ("500d6", "500d2!", 500),
        ("d10000", "d10001", 10_000),
    ],
    ids=["characters", "brackets", "dice", "sides"],
)
def test_an_expression(table, refused, most, past, limit):
    table.gm.post(table.path("rolls/"), 201, expression=most)
    refused(limit, "POST", table.path("rolls/"), {"expression": past})


def test_a_pool_holds_50_dice(table, refused):
    gifted = table.character(table.gm, qualities=[{"name": "Gift", "positive": True}] * 60)
    qualities = [quality["id"] for quality in table.gm.sheet(gifted)["qualities"]]
    storytellers = Table("wod", suffix="2")
    vera = storytellers.character(storytellers.gm)
    assert len(storytellers.gm.act(vera, "wod.roll", pool=50)["event"]["dice"]) >= 50
    for route in ("actions", "odds"):
        asked = {"attribute": "grace", "qualities": qualities}
        refused(50, "POST", f"characters/{gifted}/{route}/ghouls.check/", asked)
        for asked in [{"pool": 51}, {"pool": 50, "modifier": 1}]:
            refused(50, "POST", f"characters/{vera}/{route}/wod.roll/", asked, table=storytellers)


def test_files(table, moth, refused):
    portrait = f"characters/{moth}/portrait/"
    refused(64, "PUT", portrait, picture() + bytes(64 * 2**20), 413)
    refused(52, "PUT", portrait, claiming(10_000, 5201), 413)
    blanks = {f"{number}.txt": bytes(2**20) for number in range(200)}
    huge = zipped(unzipped(export(table.gm, table.id)) | blanks)
    refused(200, "POST", "campaigns/import/", huge, 413)


def unbounded(shape, place, shapes, seen):
    """The places under this part of the schema that take text or lists past every limit."""
    if name := shape.get("$ref", "").rpartition("/")[2]:
        if name not in seen:
            seen.add(name)
            yield from unbounded(shapes[name], name, shapes, seen)
        return
    fixed = shape.keys() & {"enum", "const", "pattern", "format"}
    if shape.get("type") == "string" and not fixed:
        length = shape.get("maxLength", MAX_TEXT + 1)
        if length > (MAX_NAME if place.endswith((".name", ".label")) else MAX_TEXT):
            yield place
    most = MAX_DICE if place.endswith(".faces") else MAX_ITEMS
    if shape.get("type") == "array" and shape.get("maxItems", most + 1) > most:
        yield place
    for field, part in shape.get("properties", {}).items():
        yield from unbounded(part, f"{place}.{field}", shapes, seen)
    parts = [shape.get("items"), shape.get("additionalProperties")]
    for part in [*parts, *shape.get("anyOf", []), *shape.get("allOf", [])]:
        if isinstance(part, dict):
            yield from unbounded(part, place, shapes, seen)


def test_every_text_and_list_that_a_route_takes_has_a_limit():
    schema, seen = Client().get("/api/v1/schema/").json(), set()
    bodies = [
        body["schema"]
        for methods in schema["paths"].values()
        for entry in methods.values()
        if (body := entry.get("requestBody", {}).get("content", {}).get("application/json"))
    ]
    shapes = schema["components"]["schemas"]
    found = {place for body in bodies for place in unbounded(body, "", shapes, seen)}
    # These are measured by what reads them, as the tests above show.
    measured = {"expression", "portrait"}
    longer = {"experience"}  # A ledger has a higher limit of its own.
    assert {place.rpartition(".")[2] for place in found} == measured | longer, found
    assert sum("Sheet" in name for name in seen) >= len(SYSTEMS)
