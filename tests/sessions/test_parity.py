"""Whatever the API can do, a page offers."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import get_resolver, resolve, reverse

from config.urls import OPERATIONS
from rules.systems import ACTIONS

TEMPLATES = Path(settings.ASSETS) / "templates"
# Released routes whose work a page does through a wider one.
SUPERSEDED = {"plan_session": "create_plan", "cancel_plan": "call_off_plan"}


def source(folder=""):
    return "\n".join(path.read_text() for path in (TEMPLATES / folder).rglob("*.html"))


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.name)
def test_an_operation_has_both_endpoints(operation):
    ids = dict.fromkeys(operation.ids, "x")
    route = resolve(f"/api/v1/{operation.path.format(**ids)}")
    assert route.func.cls.operations[operation.method] is operation
    if operation.method == "GET":
        assert operation.page in get_resolver().reverse_dict, "Name the page that shows it: page="
        return
    assert reverse(f"do:{operation.name}", kwargs=ids)
    system, _dot, action = operation.name.removesuffix(".odds").partition(".")
    if f"{system}.{action}" in ACTIONS:
        assert re.search(rf"offers\.{action}\b", source(f"systems/{system}"))
    else:
        name = SUPERSEDED.get(operation.name, operation.name)
        assert re.search(rf'(do |operation=)"{name}"', source())
