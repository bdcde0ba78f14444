"""The regions that a page is sent add up to a fresh drawing of it, and nothing else is drawn."""

import difflib
import random
import re
from functools import cache

import pytest

from rules.systems import SYSTEMS
from sessions.demo import translated
from sessions.live.rounds import Round
from sessions.log import latest
from tests.browser.samples import play_the_sample
from tests.browser.test_taps import Buttons, request_of
from tests.people import PASSWORD, Table
from tests.sessions.experience.wishes import wish
from tests.sessions.live.watching import watching
from tests.sessions.spectators.test_spectators import Spectator
from tests.sessions.test_query_counts import everyday_roll
from tests.sessions.wiki.writing import write

VISIBILITIES = ["table", "table", "private", "blind"]


@pytest.fixture
def pages(db):
    with watching() as pages:
        yield pages


class Evening:
    """A table with every kind of viewer. Any of its moves may be refused."""

    def __init__(self, system, seed, pages):
        table = self.table = Table(system)
        self.system, self.random, self.pages = SYSTEMS[system], random.Random(seed), pages
        self.gm, self.other = table.gm, table.co_gm()
        self.session, heroes = play_the_sample(table)
        answers, self.check = everyday_roll(self.system)
        new = {"system": system, "name": "Anvil", "campaign": table.id}
        anvil = table.fellow.post("characters/", **new | translated(answers), arrive=True)["id"]
        self.attempt(self.gm, "POST", f"characters/{anvil}/approve/")
        npc = self.gm.post(table.path("npcs/"), name="Lurker")["id"]
        self.owners = dict.fromkeys(heroes, table.player) | {anvil: table.fellow, npc: self.gm}
        self.names = dict(zip(self.system.sample.characters, heroes, strict=True))
        self.clocks = [
            self.gm.post(table.path("clocks/"), name="Doom", hidden=hidden)["id"]
            for hidden in (True, False)
        ]
        self.gm.post(table.path("turns/"))
        table.player.patch(f"characters/{heroes[0]}/", open=True)
        self.likely = [heroes[0], heroes[0], anvil, anvil, npc, *heroes]
        campaign = f"/campaigns/{table.id}/"
        self.page = write(self.gm, table, text="[[Anvil]]", readers="table")
        spectator = Spectator(self.gm, table.id, tracks=True)
        for person, path in [
            (spectator, spectator.path),
            (table.player, self.random.choice([f"{campaign}story/?after=0", f"/{self.page}"])),
            (self.gm, f"{campaign}dashboard/"),
            (self.other, f"{campaign}dashboard/?session=all"),
            (table.player, f"/characters/{heroes[0]}/"),
            (table.fellow, f"/characters/{heroes[0]}/?history"),
            (table.fellow, f"/characters/{anvil}/"),
            (self.gm, f"/characters/{npc}/"),
            (table.player, campaign),
            (table.fellow, self.random.choice([f"{campaign}log/", f"/sessions/{self.session}/"])),
        ]:
            pages.open(person, path)

    def attempt(self, person, method, path, **body):
        assert person.send(method, path, body).status_code < 500
        return f"{method} {path} {body}"

    def anyone(self):
        character = self.random.choice(self.likely)
        return character, self.random.choice([self.owners[character]] * 3 + [self.gm])

    def roll(self):
        character, person = self.anyone()
        asked = self.check | {"visibility": self.random.choice(VISIBILITIES)}
        path = f"characters/{character}/actions/{self.system.key_of(self.system.check)}/"
        return self.attempt(person, "POST", path, **translated(asked))

    def step_of_the_sample(self):
        sample = self.system.sample
        steps = [step for step in (*sample.past.steps, *sample.tonight.steps) if step[0]]
        name, action, asked = self.random.choice(steps)
        path = f"characters/{self.names[name]}/actions/{self.system.key}.{action}/"
        return self.attempt(self.gm, "POST", path, **translated(asked))

    def press_a_button(self):
        page = self.random.choice([page for page in self.pages.pages if page.open])
        by_operation = {}
        for button in Buttons(page.html).found:
            by_operation.setdefault(button["hx-post"].split("/")[2], []).append(button)
        for drastic in ("end_session", "remove_member", "withdraw_character"):
            by_operation.pop(drastic, None)
        if not by_operation:
            return "nothing"
        request = request_of(self.random.choice(self.random.choice(list(by_operation.values()))))
        assert page.browser.post(*request).status_code < 500
        return request

    def ask(self):
        character, _person = self.anyone()
        asked = {"visibility": self.random.choice(VISIBILITIES), "characters": [character]}
        return self.attempt(self.gm, "POST", self.table.path("requests/"), **asked)

    def answer_or_follow_up(self):
        character, person = self.anyone()
        waiting = person.send("GET", f"characters/{character}/requests/").json().get("results")
        if waiting:
            action, asked = waiting[0]["action"], {"request": waiting[0]["id"]}
            if action == self.system.key_of(self.system.check):
                asked |= translated(self.check)
        elif self.system.key == "two_d6" and self.random.random() < 0.6:
            action, asked = "two_d6.challenge", {"stat": "will", "opponent": self.anyone()[0]}
        else:
            action, asked = f"{self.system.key}.retry", {}
        return self.attempt(person, "POST", f"characters/{character}/actions/{action}/", **asked)

    def amend(self):
        event = self.random.choice(self.gm.events(self.table.id)[-5:])
        verb = "reveal" if event["may_reveal"] else "undo"
        return self.attempt(self.gm, "POST", f"events/{event['id']}/{verb}/")

    def write(self):
        (character, person), path = self.anyone(), self.table.path
        text, secret = f"Text {self.random.random()}", self.random.random() < 0.5
        seen = {"visibility": "private" if secret else "table"}
        sheet = f"characters/{character}/"
        check = {key: value for key, value in translated(self.check).items() if key != "label"}
        saved = {"name": text, "action": self.system.key_of(self.system.check), "input": check}
        spoken = {"text": text, "character": character, "waits_for": [self.gm.id]}
        person, method, address, body = self.random.choice(
            [
                (person, "PATCH", sheet, {"notes": text}),
                (person, "PATCH", sheet, {"description": text}),
                (person, "PATCH", sheet, {"name": text}),
                (person, "POST", f"{sheet}counters/", {"name": text}),
                (person, "POST", f"{sheet}rolls/", {"expression": "2d6"} | seen),
                (person, "POST", path("notes/"), {"text": text} | seen),
                (person, "POST", f"{sheet}saved-rolls/", saved),
                (person, "POST", path("notes/"), spoken | seen),
                (person, "PATCH", f"notes/{self.last_note()}/", {"text": text}),
                (person, "POST", path("pages/"), {"title": text, "text": "[[Café]] [[Anvil]]"}),
                (self.gm, "PATCH", self.page, {"text": "[[Anvil]]" * secret + text}),
                (self.gm, "POST", f"{self.page}show/", {}),
                (self.gm, "PUT", f"{self.page}pins/{self.session}/", {}),
                (person, "PATCH", sheet, {"described": not secret}),
                (self.gm, "PATCH", path("cover/"), {"pitch": text}),
                (self.gm, "POST", f"{sheet}experience/", {"amount": 2}),
                (person, "POST", f"{sheet}proposals/", wish(self.system.key, text)),
                (self.gm, "POST", path("plans/"), {"title": text, "at": "2999-01-01T00:00:00Z"}),
                (self.gm, "POST", path("turns/next/"), {}),
                (self.gm, "POST", path(f"clocks/{self.random.choice(self.clocks)}/tick/"), {}),
                (self.gm, "POST", path("npcs/"), {"name": text, "hidden": secret, "count": 2}),
                (self.other, "PATCH", f"sessions/{self.session}/gm-notes/", {"text": text}),
                (self.other, "PATCH", f"{sheet}gm-notes/", {"text": text, "shared": secret}),
                (self.gm, "PATCH", f"{sheet}gm-notes/", {"text": text}),
            ]
        )
        return self.attempt(person, method, address, **body)

    def last_note(self):
        return self.gm.get(self.table.path("events/?kind=note"))["results"][-1]["id"]

    def change_the_rules_or_a_role(self):
        if self.random.random() < 0.5:
            role = self.random.choice(["gm", "player"])
            member = self.table.path(f"members/{self.table.fellow.id}/")
            return self.attempt(self.gm, "PATCH", member, role=role)
        name, schema = self.random.choice(
            list(self.system.house_rules.model_json_schema()["properties"].items())
        )
        value = self.random.choice(schema.get("enum") or [True, False])
        return self.attempt(self.gm, "PATCH", self.table.path(""), house_rules={name: value})

    def move(self):
        moves = {
            self.roll: 5,
            self.step_of_the_sample: 3,
            self.press_a_button: 5,
            self.ask: 1,
            self.answer_or_follow_up: 3,
            self.amend: 2,
            self.write: 5,
            self.change_the_rules_or_a_role: 1,
        }
        return self.random.choices(list(moves), moves.values())[0]()


def timeless(html):
    """A recap counts the minutes that have gone by."""
    return html and re.sub(r"\d+ min", "", html)


def check(pages, done):
    inbox_of = cache(lambda person: person.get("me/inbox/")["results"])
    for page in (page for page in pages.pages if page.feed):
        sent, fresh = timeless(page.html if page.open else None), timeless(page.fresh())
        if sent != fresh:
            lines = difflib.unified_diff((sent or "").split("\n"), (fresh or "").split("\n"), n=1)
            pytest.fail("\n".join([page.path, str(done), *list(lines)[:40]]))
        if not page.open:
            page.feed = None
        elif page.person.id:
            assert page.inbox == inbox_of(page.person), done


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("seed", "moves"), [(0, 8), pytest.param(1, 36, marks=[pytest.mark.slow, pytest.mark.once])]
)
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_regions_sent_add_up_to_a_fresh_drawing(pages, system, seed, moves):
    evening = Evening(system, seed, pages)
    for _move in range(moves):
        # Under load, several writes come between two readings.
        done = [evening.move() for _write in range(evening.random.choice([1, 1, 1, 3]))]
        pages.serve()
        check(pages, done)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_roll_that_changes_no_sheet_redraws_no_sheet_and_no_card(pages, system):
    table, (answers, check) = Table(system), everyday_roll(SYSTEMS[system])
    new = {"system": system, "name": "Moth", "campaign": table.id} | translated(answers)
    hero = table.gm.post("characters/", **new)["id"]
    table.open_session(hero)
    dashboard = pages.open(table.gm, f"/campaigns/{table.id}/dashboard/")
    pages.open(table.gm, f"/characters/{hero}/")
    rules = SYSTEMS[system]
    event = table.gm.act(hero, rules.key_of(rules.check), **translated(check))["event"]
    assert event["changes"] == []
    names = pages.serve()
    assert f"event-{event['id']}" in dashboard.html
    assert f"systems/{system}/after_roll.html" in names
    assert not {name for name in names if name.endswith(("sheet.html", "card.html"))}
    assert not {name for name in names if name.startswith("screens/")}


UNSEEN = {
    "a GM's note": ("PATCH", "characters/{moth}/gm-notes/", {"text": "Hush"}),
    "a session's note": ("PATCH", "sessions/{session}/gm-notes/", {"text": "Hush"}),
    "a hidden clock": ("POST", "campaigns/{id}/clocks/", {"name": "Doom", "hidden": True}),
    "a hidden character": ("POST", "campaigns/{id}/npcs/", {"name": "Lurker"}),
    "its Wound": ("POST", "characters/{npc}/actions/ghouls.wound/", {}),
    "its notes": ("PATCH", "characters/{npc}/", {"notes": "Hush"}),
}


@pytest.mark.parametrize("write", UNSEEN)
def test_nothing_is_drawn_for_those_who_cannot_see_a_write(table, moth, pages, write):
    other, session = table.co_gm(), table.open_session(moth)
    npc = table.gm.post(table.path("npcs/"), name="Rat")["id"]
    campaign = f"/campaigns/{table.id}/"
    for path in (campaign, f"{campaign}log/", f"/characters/{moth}/", f"/sessions/{session}/"):
        pages.open(table.player, path)
    pages.open(other, f"{campaign}dashboard/")
    method, path, body = UNSEEN[write]
    table.gm.call(method, path.format(id=table.id, moth=moth, npc=npc, session=session), body)
    assert all(page.woken for page in pages.pages)
    assert pages.serve() == set()
    table.gm.post(table.path("notes/"), text="Aloud")
    assert pages.serve()


@pytest.mark.parametrize("left", [False, True])
@pytest.mark.parametrize(
    ("method", "body"), [("PATCH", {"name": "Lamp"}), ("DELETE", {"password": PASSWORD})]
)
def test_open_pages_follow_the_name_of_an_account(table, moth, pages, method, body, left):
    table.fellow.post(table.path("notes/"), text="Hello")
    if left:
        table.gm.delete(table.path(f"members/{table.fellow.id}/"))
    page = pages.open(table.player, f"/characters/{moth}/")
    assert ">fellow<" in page.html
    table.fellow.call(method, "me/", body)
    pages.serve()
    assert ">fellow<" not in page.html
    assert page.html == page.fresh()


def test_a_write_during_a_drawing_is_shown_once(table, moth, pages):
    page = pages.open(table.player, f"/characters/{moth}/")
    table.gm.patch(table.path(""), name="Dawn")
    round = Round(table.id, {page.feed.credential})
    note = table.gm.post(table.path("notes/"), text="Late")["event"]
    page.read(round)
    page.woken = True
    pages.serve()
    assert page.html == page.fresh()
    assert page.html.count(f'id="event-{note["id"]}"') == 1


def test_a_run_of_autosaves_takes_one_line_of_the_log(table, moth, pages, monkeypatch):
    monkeypatch.setattr(latest, "REACH", 25)
    roll = table.player.act(moth, "ghouls.check", attribute="might")["event"]
    page = pages.open(table.player, f"/characters/{moth}/")
    shown = []
    for words in range(1, 27):
        table.player.patch(f"characters/{moth}/", notes="word " * words)
        pages.serve()
        assert page.html == page.fresh()
        shown.append(f"event-{roll['id']}" in page.html)
    assert shown == [True] * 24 + [False] * 2


def test_an_undo_that_has_lapsed_leaves_an_open_page(db, pages):
    table = Table("wod")
    hero = table.character(table.player)
    table.open_session(hero, kind="game_day")
    page = pages.open(table.player, f"/characters/{hero}/")
    spent = table.player.act(hero, "wod.spend", purpose="other")["event"]
    pages.serve()
    assert f"undo_event/{spent['id']}" in page.html
    table.gm.act(hero, "wod.damage")
    pages.serve()
    assert f"undo_event/{spent['id']}" not in page.html
    assert page.html == page.fresh()
