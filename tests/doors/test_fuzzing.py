"""Every route, fed from its own schema. Set FUZZ_EXAMPLES for a longer run."""

import os
from functools import cache

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.test import Client
from hypothesis import Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from config.urls import OPERATIONS
from rules.systems import SYSTEMS
from tests.people import Table

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
schemathesis.serializer.alias("application/zip", "application/octet-stream")


@cache
def schema():
    return schemathesis.openapi.from_dict(Client().get("/api/v1/schema/").json())


@pytest.fixture
def application(db, settings, monkeypatch):
    settings.RATE_LIMITS = False
    # The end of a request would close the connection that holds the test's transaction.
    monkeypatch.setattr(connections["default"], "close_if_unusable_or_obsolete", lambda: None)
    return WSGIHandler()


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.name)
def test_a_route_never_fails_and_answers_as_its_schema_says(application, operation):
    table = Table(next((key for key in SYSTEMS if key in operation.path), "ghouls"))
    character = table.character(table.player)
    real = {
        "campaign_id": table.id,
        "character_id": character,
        "session_id": table.open_session(character),
        "event_id": table.gm.events(table.id)[-1]["id"],
        "user_id": table.player.id,
        "code": table.invite,
    }
    ids = {name: real.get(name, "none") for name in operation.ids}
    headers = {"Authorization": f"Bearer {table.gm.token}", "Accept-Encoding": "identity"}
    route = schema()[f"/api/v1/{operation.path}"][operation.method]

    @settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 4)), phases=[Phase.generate])
    @given(route.as_strategy(path_parameters=ids, headers={}))
    def ask(case):
        response = case.call(app=application, headers=headers)
        case.validate_response(response, checks=CHECKS)

    ask()
