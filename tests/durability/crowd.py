"""Clients that write at once, and the check that nothing of theirs was lost or doubled."""

import os
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from threading import Event

import httpx

from tests.people import Person
from tests.sessions.archive.played import all_events

POSTGRES = bool(os.environ.get("DATABASE_URL"))


def until(condition):
    """The patience is only there to end a test that would hang."""
    for _try in range(2400):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def check_log(table, acknowledged):
    """The log has no gap, holds each acknowledged event as told, and replays to every sheet."""
    events = all_events(table.gm, table.id)
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    for told in acknowledged:
        logged = events[told["seq"] - 1]
        for part in ("id", "dice", "result", "changes"):
            assert logged[part] == told[part]
    sheets = defaultdict(dict)
    for change in (change for event in events for change in event["changes"]):
        if change["part"] == "sheet":
            sheet = sheets[change["character"]]
            assert sheet.get(change["field"]) == change["before"]
            sheet[change["field"]] = change["after"]
    party = table.gm.get(table.path("characters/"))["results"]
    assert party
    for character in party:
        assert character["sheet"] == dict.fromkeys(character["sheet"]) | sheets[character["id"]]
    return events


class Crowd:
    """Eight devices, two to a ghoul. Each repeats an unanswered request, as a page does."""

    def __init__(self, table):
        self.table, self.acknowledged, self.errors = table, {}, Counter()
        self.ghouls = [table.character(table.player, name) for name in "ABCD"]
        self.unanswered, self.done, self.devices = 0, Event(), []

    @contextmanager
    def writing(self):
        with ThreadPoolExecutor(8) as threads:
            self.devices = [threads.submit(self._play, number) for number in range(8)]
            try:
                yield self
                self.wait_for_more()
            finally:
                self.done.set()
        for device in self.devices:
            device.result()

    def wait_for_more(self, more=24):
        enough = len(self.acknowledged) + more
        until(lambda: len(self.acknowledged) >= enough or any(d.done() for d in self.devices))

    def check(self):
        events = check_log(self.table, self.acknowledged.values())
        written = [event["id"] for event in events if event["action"].startswith("ghouls.")]
        # The last request of a device may have been stored, and never answered.
        assert 0 <= len(written) - len(self.acknowledged) <= self.unanswered
        names = [gear["name"] for ghoul in self.ghouls for gear in self._gear(ghoul)]
        assert len(set(names)) == len(names)
        assert set(names) >= {key for key in self.acknowledged if key.endswith("gear")}

    def _gear(self, ghoul):
        return [gear for gear in self.table.gm.sheet(ghoul)["gear"] if gear["name"]]

    def _play(self, number):
        player = Person(token=self.table.player.token, origin=self.table.player.origin)
        path = f"characters/{self.ghouls[number // 2]}/actions/ghouls."
        for turn in count():
            action = "check" if turn % 2 else "add_gear"
            key = f"{number}-{turn}-{action}"
            asked = {"attribute": "grace"} if turn % 2 else {"name": key}
            while not self._ask(player, f"{path}{action}/", asked, key):
                if self.done.wait(0.1):
                    self.unanswered += 1
                    return
            if self.done.is_set():
                return

    def _ask(self, player, path, asked, key):
        try:
            response = player.send("POST", path, asked, {"Idempotency-Key": key})
        except httpx.TransportError:
            self.errors["no answer"] += 1
            return False
        if response.status_code >= 500:
            self.errors[f"{response.status_code} {response.json()['code']}"] += 1
            return False
        assert response.status_code == 201, response.text
        self.acknowledged[key] = response.json()["event"]
        return True
