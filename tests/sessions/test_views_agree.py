"""After random play, each recap, card and copied line agrees with a replay of the log.

The replay takes only the actions that still stand, through the rules alone, from the first sheet.
"""

import random

import pytest

from rules.dice import HandDice
from rules.systems import ACTIONS, SYSTEMS
from sessions.engine.play import table_of
from tests.people import Table

pytestmark = pytest.mark.once

SHEETS = {"ghouls": {}, "two_d6": {"stats": {"midichlorians": 6}}, "wod": {}}
MOVES = {
    "ghouls": {
        "wound": {},
        "heal": {},
        "feed": {},
        "step_hunger": {},
        "check": {"attribute": "might"},
    },
    "two_d6": {
        "injure": {},
        "spend_force": {},
        "restore_force": {},
        "check": {"stat": "strength", "difficulty": 6},
    },
    "wod": {
        "damage": {"kind": "lethal"},
        "heal": {},
        "award": {},
        "spend": {"purpose": "other"},
        "roll": {"pool": 3},
    },
}
OPENING = {"wod": {"kind": "game_day"}}


class Play:
    def __init__(self, system, seed):
        self.table, self.system, self.random = Table(system), SYSTEMS[system], random.Random(seed)
        self.gm, self.session, self.sessions = self.table.gm, None, []
        people = (self.table.player, self.table.fellow)
        self.owners = {self.table.character(who, **SHEETS[system]): who for who in people}
        self.first = {each: self.gm.sheet(each) for each in self.owners}

    def attempt(self, person, method, path, **body):
        """A refusal is part of play."""
        response = person.send(method, path, body)
        assert response.status_code < 500
        return response.status_code < 300

    def act(self):
        character = self.random.choice(list(self.owners))
        name, asked = self.random.choice(list(MOVES[self.system.key].items()))
        key = f"{self.system.key}.{name}"
        if self.random.random() < 0.5:
            self.attempt(self.gm, "POST", f"characters/{character}/actions/{key}/", **asked)
        else:
            assert self.gm.browser().post(f"/do/{key}/{character}/", asked).status_code < 500

    def undo(self):
        events = self.gm.events(self.table.id)
        if standing := [each for each in events if each["may_undo"]][-4:]:
            self.attempt(self.gm, "POST", f"events/{self.random.choice(standing)['id']}/undo/")

    def manage(self):
        character = self.random.choice(list(self.owners))
        if self.session is None:
            came = self.random.sample(list(self.owners), self.random.randint(1, 2))
            self.session = self.table.open_session(*came, **OPENING.get(self.system.key, {}))
            self.sessions.append(self.session)
            return
        path = f"sessions/{self.session}/"
        match self.random.choice(["pause", "resume", "resume", "end", "come", "go", "withdraw"]):
            case "come":
                self.attempt(self.gm, "POST", f"{path}characters/", character=character)
            case "go":
                self.attempt(self.gm, "DELETE", f"{path}characters/{character}/")
            case "withdraw":
                self.owners[character].post(f"characters/{character}/leave/")
                self.owners[character].post(f"characters/{character}/join/", campaign=self.table.id)
                self.attempt(self.gm, "POST", f"characters/{character}/approve/")
            case verb:
                if self.attempt(self.gm, "POST", f"{path}{verb}/") and verb == "end":
                    self.session = None

    def replay(self, standing, character):
        """Each standing event about the character, with its gauges before and after."""
        sheet = self.system.sheet.model_validate(self.first[character])
        table = table_of(self.system, None, gm=True)
        for event in (each for each in standing if character in each["characters"]):
            before = self.gauges(sheet)
            if event["action"] in ACTIONS and event["changes"]:
                action = ACTIONS[event["action"]]
                asked = action.input.model_validate(MOVES[self.system.key][action.name])
                faces = [die["face"] for die in event["dice"]]
                sheet, _result = action(sheet, asked, table, HandDice(faces))
            yield event, before, self.gauges(sheet)

    def gauges(self, sheet):
        return {name: gauge.value for name, gauge in self.system.gauges(sheet).items()}


def expected_tracks(steps, session):
    lines = {}
    for event, before, after in steps:
        whole = event["action"].startswith("session.")
        for name, value in after.items():
            if event["session"] == session and (whole or value != before[name]):
                lines.setdefault(name, []).append(value)
    return lines


@pytest.mark.sweep
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
@pytest.mark.parametrize("system", MOVES)
def test_every_view_agrees_with_a_replay_of_the_log(db, system, seed):
    play = Play(system, seed)
    for _ in range(70):
        play.random.choices([play.act, play.undo, play.manage], [5, 3, 3])[0]()
    gm, events = play.gm, play.gm.events(play.table.id)
    undone = {event["about"]["id"] for event in events if event["action"] == "log.undone"}
    standing = [e for e in events if e["id"] not in undone and e["action"] != "log.undone"]
    steps = {character: list(play.replay(standing, character)) for character in play.owners}
    assert undone
    assert play.sessions

    for session in play.sessions:
        recap = gm.get(f"sessions/{session}/recap/")
        its_own = [event for event in standing if event["session"] == session]
        assert recap["rolls"] == sum(event["kind"] == "roll" for event in its_own)
        assert {point["event"]["id"] for point in recap["turning_points"]}.isdisjoint(undone)
        came = {c for e in its_own if e["action"].startswith("session.") for c in e["characters"]}
        assert {character["id"] for character in recap["characters"]} == came
        for character in recap["characters"]:
            told = {t["name"]: [p["value"] for p in t["points"]] for t in character["tracks"]}
            assert told == expected_tracks(steps[character["id"]], session)

    for card in gm.get(play.table.path("dashboard/"))["characters"]:
        sheet = play.system.sheet.model_validate(gm.sheet(card["id"]))
        assert play.gauges(sheet) == steps[card["id"]][-1][2]
        latest = None
        for event, _before, _after in steps[card["id"]]:
            if event["kind"] == "roll" or event["action"] == "character.joined":
                latest = event["id"] if event["kind"] == "roll" else None
        assert (card["last_roll"] and card["last_roll"]["id"]) == latest

    for event in events:
        copies = gm.get(f"events/{event['id']}/text/")
        for form in ("text", "bbcode"):
            assert copies[form].startswith("(undone)") == (event["id"] in undone)
