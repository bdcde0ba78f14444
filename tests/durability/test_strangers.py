"""Every route in the URL table, tried by somebody with no login and by somebody with no seat."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from tests.durability.known import known_ids

pytestmark = pytest.mark.once

# An operation is marked by its own `public=True`. These are the other routes that need no login.
PUBLIC = {
    *("manifest", "calendar", "proof", "watch", "watched_portrait"),
    *("home", "login", "sign_up", "enter", "join", "language", "health"),
    *("rules", "explorer", "blank_sheet", "api_docs", "api_schema"),
}
# An invite is for whoever holds it, and the rules are for everybody.
OPEN_IDS = {"code", "system"}


def routes(patterns=None, prefix="/"):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, f"{prefix}{entry.pattern}")
        else:
            yield f"{prefix}{entry.pattern}", entry


def ways_in(ids):
    """Each route and method, as (method, path, the names of its ids, whether it is public)."""
    for route, entry in routes():
        names = set(re.findall(r"<(?:\w+:)?(\w+)>", route))
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda name: ids[name[1]], route)
        if operations := getattr(entry.callback, "operations", None):
            for method, operation in operations.items():
                method = "GET" if operation.method == "GET" else method
                yield method, path, names, operation.public
        else:
            for query in ("", "?live=once", "?live=stream"):
                yield "GET", f"{path}{query}", names, entry.name in PUBLIC


def answer(client, method, path):
    with transaction.atomic():
        response = client.generic(method, path)
        transaction.set_rollback(True)
    return response


def asks_for_login(response):
    return response.status_code == 401 or response.get("Location", "").startswith("/login/")


@pytest.fixture
def ids(one_played, settings):
    settings.RATE_LIMITS = False
    return known_ids(one_played.gm, one_played.id)


def test_only_routes_marked_public_answer_without_a_login(ids):
    tried = list(ways_in(ids))
    assert len(tried) > 400
    wrong = [
        (method, path)
        for method, path, _names, public in tried
        if asks_for_login(answer(Client(), method, path)) == public
    ]
    assert wrong == []
    assert {entry.name for _route, entry in routes()} >= PUBLIC


@pytest.mark.slow
def test_a_login_opens_nothing_of_somebody_elses(one_played, ids):
    stranger = one_played.stranger
    client = stranger.browser()
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {stranger.token}"
    nothing = {name: value if name in OPEN_IDS else "none" for name, value in ids.items()}
    for real, missing in zip(ways_in(ids), ways_in(nothing), strict=True):
        method, path, names, _public = real
        if names - OPEN_IDS:
            # Input is checked first, so some say 400. None may tell a real id from a made-up one.
            got, expected = answer(client, method, path), answer(client, method, missing[1])
            assert got.status_code == expected.status_code in (400, 404), (method, path)
