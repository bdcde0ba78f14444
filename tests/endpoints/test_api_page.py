import html
import os
import re
import shutil
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from django.test import Client

from tests.axe import violations
from tests.browsing import LAPTOP, PHONE, snap
from tests.conftest import need
from tests.expecting import expect
from tests.people import Person

OUTCOMES = ("success", "partial", "failure", "catastrophe")


def run_example(person, name, token=None):
    page = person.http.get("/api/v1/docs/").text
    example = html.unescape(re.search(f'<pre id="{name}"[^>]*>(.*?)</pre>', page, re.S)[1])
    if name != "python":
        need(shutil.which("curl") and shutil.which("jq"), "Install curl and jq.")
    runner = [sys.executable] if name == "python" else ["bash"]
    variables = os.environ | {"SHIRMA_TOKEN": token or person.token, "no_proxy": "127.0.0.1"}
    done = subprocess.run(
        [*runner, "-c", example], env=variables, text=True, timeout=60, capture_output=True
    )
    return done.stdout, done.stderr


def belongings(person):
    return person.get("campaigns/"), person.get("characters/")


@pytest.mark.parametrize("name", ["curl", "python"])
def test_the_first_examples_only_read_and_run_with_any_token(live_table, name):
    table = live_table()
    gm = table.gm
    gm.post(table.path("rolls/"), expression="d6", label="a leap")
    before = belongings(gm), gm.events(table.id)
    for limits in ({}, {"read_only": True}, {"read_only": True, "campaign": table.id}):
        token = gm.post("me/tokens/", name="bot", **limits)["token"]
        said, complained = run_example(gm, name, token)
        assert ("Night" in said, "a leap" in said, complained) == (True, True, "")
    assert (belongings(gm), gm.events(table.id)) == before
    assert run_example(table.stranger, name) == ("You are in no campaign yet.\n", "")


def test_the_last_example_rolls_and_leaves_nothing_behind(live_table):
    gm = live_table().gm
    before = belongings(gm)
    said, complained = run_example(gm, "writing")
    assert all(outcome in said for outcome in OUTCOMES)
    assert (said.split()[-1] in OUTCOMES, complained, belongings(gm)) == (True, "", before)
    limited = gm.post("me/tokens/", name="bot", read_only=True)["token"]
    assert run_example(gm, "writing", limited) == ("", "This token can only read.\n")


@pytest.mark.parametrize("name", ["curl", "python", "writing"])
def test_an_example_gives_the_servers_reason(live_table, name):
    assert run_example(live_table().gm, name, "wrong") == ("", "Log in, or send a valid token.\n")


@pytest.mark.parametrize(
    ("device", "scheme", "locale"), [(LAPTOP, "light", "en"), (PHONE, "dark", "ru")]
)
def test_swagger_makes_a_call_under_the_strict_policy(screens, live_table, device, scheme, locale):
    table = live_table()
    page = screens.open(device, locale, color_scheme=scheme)
    page.goto("/api/v1/docs/")
    page.locator("#operations-tag-accounts").scroll_into_view_if_needed()
    snap(page, f"api-{scheme}")
    assert not (report := violations(page)), report
    page.click(".auth-wrapper .authorize")
    page.fill(".modal-ux input", table.gm.token)
    page.click(".modal-ux .authorize")
    page.click(".modal-ux .btn-done")
    page.click("#operations-tag-accounts")
    page.click("#operations-accounts-get_account .opblock-summary-control")
    page.click(".try-out__btn")
    page.click(".execute")
    expect(page.locator(".live-responses-table")).to_contain_text(table.gm.id)
    snap(page, f"api-call-{scheme}")
    assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]


def test_swagger_parses_one_route_at_a_time_with_every_shape_that_it_needs(screens):
    page = screens.open()
    page.goto("/api/v1/docs/")
    page.click("#operations-tag-characters")
    page.evaluate("() => { const cut = partOf; partOf = (...all) => (window.part = cut(...all)) }")
    page.click("#operations-characters-get_character .opblock-summary-control")
    expect(page.locator(".responses-table .example").first).to_contain_text('"counters": [')
    part, whole = page.evaluate("part"), Person(origin=screens.server.origin).get("schema/")
    assert list(part["paths"]) == ["/api/v1/characters/{character_id}/"]
    shapes = set(part["components"]["schemas"])
    assert set(re.findall(r"#/components/schemas/([\w-]+)", str(part))) == shapes
    assert shapes < set(whole["components"]["schemas"])


def test_a_link_to_a_route_shows_it_and_its_answer_has_room_on_a_phone(screens):
    page = screens.open(PHONE)
    page.goto("/api/v1/docs/#/characters/get_character")
    answer = page.locator(".responses-table .example").first
    expect(answer).to_be_visible()
    expect(
        page.locator("#operations-characters-get_character .opblock-summary")
    ).to_be_in_viewport()
    snap(page, "api-link")
    assert answer.bounding_box()["width"] > PHONE["viewport"]["width"] / 2
    # Swagger takes the underscore in a route's name for an old way to write a space.
    screens.overlook("deep link")


class Overlay(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()


def test_another_site_can_write_and_listen_with_a_token(screens, live_table):
    table, page = live_table(), screens.open()
    with ThreadingHTTPServer(("127.0.0.1", 0), Overlay) as other_site:
        Thread(target=other_site.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{other_site.server_port}/")
        other_site.shutdown()
    script = """async ([campaign, token]) => {
        const headers = {Authorization: `Bearer ${token}`, "Content-Type": "application/json"};
        const refused = await fetch(campaign, {headers: {Authorization: "Bearer wrong"}});
        const stream = await fetch(`${campaign}stream/?after=0`, {headers});
        const body = JSON.stringify({name: "Renamed afar"});
        await fetch(campaign, {method: "PATCH", headers: {...headers, "Idempotency-Key": 1}, body});
        for await (const text of stream.body.pipeThrough(new TextDecoderStream())) {
            if (text.includes("Renamed afar")) return (await refused.json()).code;
        }
    }"""
    campaign = f"{screens.origin}/api/v1/campaigns/{table.id}/"
    assert page.evaluate(script, [campaign, table.gm.token]) == "not_logged_in"


def test_other_sites_get_no_pages_and_no_cookies(db):
    client = Client(headers={"Origin": "http://other.test"})
    assert "Access-Control-Allow-Origin" not in client.get("/login/")
    answer = client.get("/api/v1/me/")
    assert answer["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in answer
