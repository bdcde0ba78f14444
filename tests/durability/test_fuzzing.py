"""Every route of a running server, fed from its own schema. Set FUZZ_EXAMPLES for a longer run."""

import os
import uuid

import pytest
import requests
import schemathesis
from django.http import HttpResponse
from hypothesis import Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from config.urls import OPERATIONS
from rules.systems import SYSTEMS
from tests.durability.fuzzing import Copy
from tests.logins import logged_in
from tests.people import Person
from tests.sessions.archive.files import export, import_campaign

LONG_RUN = int(os.environ.get("FUZZ_EXAMPLES", 0))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# After these, the ids lead nowhere or everything is refused.
SPOILING = {
    *("log_out", "delete_campaign", "revoke_invite", "remove_member", "pause_session"),
    *("end_session", "excuse_character", "withdraw_character", "archive_character", "end_turns"),
}
schemathesis.serializer.alias("application/zip", "application/octet-stream")


def share_of(system):
    """Its part of the routes that belong to no system, or all in a long run, and then its own."""
    common = [each for each in OPERATIONS if not any(key in each.path for key in SYSTEMS)]
    if not LONG_RUN:
        turns = common[list(SYSTEMS).index(system) :: len(SYSTEMS)]
        common = [each for each in common if each in turns or each.name == "create_character"]
    return common + [each for each in OPERATIONS if system in each.path]


def schema_for(system, person):
    """The server's own, except that a new character is one of this system."""
    document = person.get("schema/")
    shapes, own = document["components"]["schemas"], system.title().replace("_", "")
    new, ways = shapes["NewCharacter"], []
    fields = new["properties"] | {"system": {"const": system}}
    for way, made_from in [(way, fields.pop(way)["anyOf"]) for way in ("start", "sheet")]:
        [shape] = [shape for shape in made_from if own in shape.get("$ref", "")]
        ways.append(
            new | {"properties": fields | {way: shape}, "required": ["name", "system", way]}
        )
    shapes["NewCharacter"] = {"anyOf": ways}
    schema = schemathesis.openapi.from_dict(document)
    schema.config.update(base_url=person.origin)
    return schema


def fuzz(route, operation, copy, http):
    """The statuses that the route answered with."""
    statuses, ids = set(), {name: copy.ids[name] for name in operation.ids}
    part = "query" if operation.method == "GET" else "body"

    def send(case):
        headers = {"Authorization": f"Bearer {copy.gm.token}", "Idempotency-Key": uuid.uuid4().hex}
        if operation.answer is HttpResponse:  # A stream has no end to wait for.
            url = f"{copy.gm.origin}{case.formatted_path}"
            with http.get(url, params=case.query, headers=headers, stream=True) as response:
                assert response.status_code in (200, 400, 404)
                return refusal_in(response)
        response = case.call(session=http, headers=headers, timeout=60)
        case.validate_response(response, checks=CHECKS)
        return refusal_in(response)

    def refusal_in(response):
        statuses.add(response.status_code)
        return response.json() if response.status_code >= 400 else None

    def insist(case):
        tried = []
        while refusal := send(case):
            if (asked := copy.amended(getattr(case, part), refusal, tried)) is None:
                return False
            setattr(case, part, asked)
        return True

    @settings(max_examples=LONG_RUN or 3, phases=[Phase.generate])
    @given(route.as_strategy(path_parameters=ids))
    def ask(case):
        made_up = getattr(case, part)
        if insist(case) or not isinstance(made_up, dict):
            return
        # Some input makes sense only as a whole. Each made-up field goes into one that does.
        for character, sound in copy.sound_inputs(operation):
            case.path_parameters = ids | character
            for field in [{name: value} for name, value in made_up.items()] or [{}]:
                case.body = sound | field
                send(case)

    ask()
    return statuses


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::hypothesis.errors.HypothesisWarning")
def test_no_route_fails_or_answers_outside_its_schema(server, played):
    username, system = uuid.uuid4().hex, played.system.key
    gm, player = (Person.signed_up(f"{username}{role}", server.origin) for role in ("", "-player"))
    schema, archive = schema_for(system, gm), export(played.gm, played.id)
    copy, done, operations = None, set(), share_of(system)
    with requests.Session() as http:
        http.trust_env = False
        for operation in operations:
            copy = copy or Copy(gm, player, archive)
            route = schema[f"/api/v1/{operation.path}"][operation.method]
            if min(fuzz(route, operation, copy, http)) < 400:
                done.add(operation.name)
            if operation.name in SPOILING:
                copy = None
    # A fuzzer that is stopped at the door proves nothing.
    own, check = {o.name for o in operations if system in o.path}, copy.system.check.name
    assert done >= {"create_character", f"{system}.{check}", f"{system}.{check}.odds"}
    assert len(own & done) > len(own) * 0.4
    assert len(done) > len(operations) / 2

    # Whatever was let in can be drawn, and carried to another server.
    browser, at = logged_in(server.origin, username), f"/campaigns/{copy.ids['campaign_id']}/"
    made = [each["id"] for each in gm.get("characters/")["results"] if not each["campaign"]]
    sheets = [f"/characters/{each}/" for each in [copy.ids["character_id"], *made[: LONG_RUN or 3]]]
    for page in [*sheets, *(f"{each}print/" for each in sheets), f"{at}dashboard/", f"{at}log/"]:
        assert browser.get(page).status_code == 200, page
    import_campaign(gm, export(gm, copy.ids["campaign_id"]))
