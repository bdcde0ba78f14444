"""Today's API takes nothing away from any release's, and the comparison would tell if it did."""

from copy import deepcopy

import pytest
from django.test import Client

from tests.released.openapi import breaks
from tests.released.releases import RELEASES, each_release

GONE = object()


@each_release
def test_the_api_keeps_all_that_was_released(release):
    today = Client().get("/api/v1/schema/").json()
    assert breaks(release.json("openapi.json.xz"), today) == []


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def json_of(schema):
    return {"content": {"application/json": {"schema": schema}}}


TEXT, NUMBER, NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}
KINDS = TEXT | {"enum": ["roll", "note"]}
AFTER = {"name": "after", "in": "query", "schema": NUMBER | {"minimum": 0}}
LISTING = {"operationId": "list", "parameters": [AFTER], "responses": {"200": json_of(ref("Made"))}}
MAKING = {
    "operationId": "make",
    "security": [{"token": []}],
    "requestBody": json_of(ref("Asked")),
    "responses": {"201": json_of(ref("Made"))},
}
SCHEMAS = {
    "Asked": {
        "type": "object",
        "required": ["name"],
        "properties": {
            "name": TEXT | {"minLength": 1, "maxLength": 20},
            "count": NUMBER | {"maximum": 9, "default": 1},
            "box": {"type": "object", "default": {"size": 1}},
            "kind": KINDS,
            "faces": {"anyOf": [{"type": "array", "items": NUMBER, "maxItems": 5}, NULL]},
        },
    },
    "Made": {
        "type": "object",
        "required": ["id"],
        "properties": {
            "id": TEXT,
            "at": TEXT | {"format": "date-time"},
            "kind": KINDS,
            "version": NUMBER | {"const": 1},
            "about": {"anyOf": [ref("Made"), NULL]},
            "result": {"anyOf": [ref("Hit"), ref("Miss")]},
            "tracks": {"type": "object", "additionalProperties": NUMBER},
        },
    },
    "Hit": {"type": "object", "properties": {"total": NUMBER}},
    "Miss": {"type": "object", "properties": {"total": NUMBER}},
}
DOCUMENT = {
    "paths": {"/rolls/": {"get": LISTING, "post": MAKING}},
    "components": {"schemas": SCHEMAS},
}
GET, POST = "paths /rolls/ get", "paths /rolls/ post"
ASKED, MADE = "components schemas Asked", "components schemas Made"


def changed(document, place, value):
    """A copy with one value set or taken out. Spaces part the keys of `place`."""
    part = copy = deepcopy(document)
    *way, last = place.split()
    for key in way:
        # Afresh at each step, since the document above uses one object in several places.
        part[key] = deepcopy(part[key])
        part = part[key]
    if value is GONE:
        del part[last]
    else:
        part[last] = value
    return copy


BREAKS = [
    ("paths /rolls/", GONE, "the route is gone"),
    (POST, GONE, "the method is gone"),
    (f"{GET} operationId", "index", "the operationId has changed"),
    (f"{GET} security", [{"token": []}], "needs other credentials"),
    (f"{GET} parameters", [], "after in query is gone"),
    (f"{GET} parameters", [AFTER | {"in": "header"}], "after in query is gone"),
    (f"{GET} parameters", [AFTER | {"required": True}], "has become required"),
    (f"{GET} parameters", [AFTER, AFTER | {"name": "q", "required": True}], "q in query has"),
    (f"{GET} parameters", [AFTER | {"schema": NUMBER | {"minimum": 1}}], "minimum has tightened"),
    (f"{POST} requestBody required", True, "the body has become required"),
    (f"{POST} requestBody", GONE, "application/json is gone"),
    (f"{POST} responses", {"200": json_of(ref("Made"))}, "the status 201 is gone"),
    ("components schemas Hit", GONE, "Hit: the component is gone"),
    ("components schemas Miss properties total", GONE, "Miss.total: the field is gone"),
    (f"{MADE} properties id", GONE, "Made.id: the field is gone"),
    (f"{MADE} required", [], "no longer always present"),
    (f"{MADE} properties id", NUMBER, "the type has changed"),
    (f"{MADE} properties id", {"anyOf": [TEXT, NULL]}, "the type has changed"),
    (f"{MADE} properties id type", ["string", "null"], "the type has changed"),
    (f"{MADE} properties at format", "date", "the format has changed"),
    (f"{MADE} properties kind enum", ["roll"], "the value 'note' is gone"),
    (f"{MADE} properties version const", 2, "the value 1 is gone"),
    (f"{MADE} properties result anyOf", [ref("Hit")], "the union member Miss is gone"),
    (f"{MADE} properties tracks additionalProperties", TEXT, "tracks[]: the type has changed"),
    (f"{ASKED} properties count", GONE, "Asked.count: the field is gone"),
    (f"{ASKED} required", ["name", "count"], "count: the field has become required"),
    (f"{ASKED} additionalProperties", False, "additionalProperties has tightened"),
    (f"{ASKED} properties count type", "string", "the type has changed"),
    (f"{ASKED} properties count default", 2, "the default has changed"),
    (f"{ASKED} properties box default", {"size": 2, "lid": 1}, "the default has changed"),
    (f"{ASKED} properties count maximum", 8, "maximum has tightened"),
    (f"{ASKED} properties count minimum", 0, "minimum has tightened"),
    (f"{ASKED} properties name minLength", 2, "minLength has tightened"),
    (f"{ASKED} properties name maxLength", 19, "maxLength has tightened"),
    (f"{ASKED} properties name pattern", "^a", "pattern has tightened"),
    (f"{ASKED} properties name enum", ["a"], "now limited to"),
    (f"{ASKED} properties kind enum", ["note"], "the value 'roll' is gone"),
    (f"{ASKED} properties faces", {"type": "array", "items": NUMBER}, "member null is gone"),
    (f"{ASKED} properties faces anyOf", [{"type": "array", "maxItems": 4}, NULL], "maxItems has"),
    (f"{ASKED} properties faces anyOf", [{"type": "array", "items": TEXT}, NULL], "faces[]: the"),
]
ADDITIONS = [
    ("paths /notes/", {"get": LISTING}),
    ("paths /rolls/ put", MAKING),
    (f"{GET} summary", "Other words."),
    (f"{GET} parameters", [AFTER | {"name": "q"}, AFTER]),
    (f"{GET} responses 404", {}),
    (f"{POST} security", [{"token": []}, {}]),
    ("components schemas Draw", {"type": "object"}),
    (f"{MADE} properties label", TEXT),
    (f"{MADE} required", ["id", "kind"]),
    (f"{MADE} properties kind enum", ["sheet", "note", "roll"]),
    (f"{MADE} properties result anyOf", [ref("Asked"), ref("Miss"), ref("Hit")]),
    (f"{ASKED} properties label", TEXT),
    (f"{ASKED} required", []),
    (f"{ASKED} properties kind enum", ["roll", "note", "sheet"]),
    (f"{ASKED} properties kind", {"anyOf": [KINDS, NULL]}),
    (f"{ASKED} properties name maxLength", 21),
    (f"{ASKED} properties name minLength", GONE),
    (f"{ASKED} properties count type", "number"),
]


@pytest.mark.parametrize(("place", "value", "told"), BREAKS)
def test_a_break_is_caught(place, value, told):
    assert told in "\n".join(breaks(DOCUMENT, changed(DOCUMENT, place, value)))


@pytest.mark.parametrize(("place", "value"), ADDITIONS)
def test_an_addition_passes(place, value):
    later = changed(DOCUMENT, place, value)
    assert later != DOCUMENT
    assert breaks(DOCUMENT, later) == []


def test_the_comparison_reaches_every_field_of_a_real_document():
    released = RELEASES[0].json("openapi.json.xz")
    later, missed = deepcopy(released), []
    for name, schema in later["components"]["schemas"].items():
        fields = schema.get("properties", {})
        # One that holds a component would take that out of reach.
        for field in [field for field in fields if "$ref" not in str(fields[field])]:
            del fields[field]
            missed.append(f"{name}.{field}: the field is gone")
    assert len(missed) > 1000
    assert set(missed) - set(breaks(released, later)) == set()
