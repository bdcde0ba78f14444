import json
import re

import pytest
from django.test import Client
from openapi_spec_validator import OpenAPIV31SpecValidator

from config.urls import OPERATIONS


@pytest.fixture(scope="module")
def schema():
    return Client().get("/api/v1/schema/").json()


@pytest.mark.slow
def test_the_schema_is_valid_openapi_3_1(schema):
    assert schema["openapi"] == "3.1.0"
    OpenAPIV31SpecValidator(schema).validate()


def test_every_operation_is_described_once(schema):
    described = {
        (method.upper(), path): entry
        for path, methods in schema["paths"].items()
        for method, entry in methods.items()
    }
    assert sorted(described) == sorted((o.method, f"/api/v1/{o.path}") for o in OPERATIONS)
    assert [route for route, entry in described.items() if not entry["summary"]] == []


def test_every_reference_leads_to_a_shape_with_a_readable_name(schema):
    shapes = schema["components"]["schemas"]
    references = set(re.findall(r'"\$ref": "([^"]+)"', json.dumps(schema)))
    assert references <= {f"#/components/schemas/{name}" for name in shapes}
    # Two models of one name get their modules put in front.
    assert [name for name in shapes if "__" in name] == []


@pytest.mark.parametrize("accept", ["*/*", "application/json", "text/html", "application/yaml"])
def test_the_schema_is_served_whatever_is_accepted(accept):
    assert Client().get("/api/v1/schema/", headers={"Accept": accept}).json()["paths"]
