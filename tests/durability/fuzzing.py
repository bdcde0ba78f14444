"""Made-up input, steered towards what a campaign really holds so that it gets past the door."""

import json
from copy import deepcopy

from rules.systems import SYSTEMS
from tests.durability.known import known_ids
from tests.people import PASSWORD, Person
from tests.sessions.archive.files import import_campaign


class Copy:
    """A fresh copy of a played campaign, on a running server."""

    def __init__(self, gm, player, archive):
        self.gm = Person(gm.id, gm.post("me/tokens/", name="Fuzzer")["token"], gm.origin)
        made = import_campaign(gm, archive)
        player.post(f"invites/{made['invite_code']}/accept/")
        self.ids = known_ids(gm, made["id"])
        at = f"campaigns/{made['id']}/"
        party = gm.get(f"{at}characters/")["results"]
        hero = next(each for each in party if each["id"] == self.ids["character_id"])
        other = next(each for each in party if each is not hero and each["session"])
        self.items = [*_first_items(hero["sheet"]), *_first_items(gm.get(at)["lore"])]
        self.real = {name.removesuffix("_id"): value for name, value in self.ids.items()}
        self.real |= {"characters": [hero["id"]], "opponent": other["id"]}
        self.system = system = SYSTEMS[hero["system"]]
        self.by_name = {each["name"]: each["id"] for each in party}
        starts = [each["start"] for each in system.sample.characters.values() if "start" in each]
        new = {"system": system.key, "name": "New", "start": [*starts, {}][0]}
        self.newcomer = gm.post("characters/", campaign=made["id"], **new)["id"]
        self.real |= {"password": PASSWORD, "expression": "2d6"}

    def sound_inputs(self, operation):
        """For a character's action: who could take it, and with what, as (ids, input)."""
        key, _dot, name = operation.name.removesuffix(".odds").partition(".")
        if key != self.system.key or "character_id" not in operation.ids:
            return []
        steps = [*self.system.sample.tonight.steps, *self.system.sample.past.steps]
        for who, action, asked in steps:
            if action == name:
                plain = json.loads(json.dumps(asked))  # schemathesis takes no subclass of str.
                plain.pop("faces", None)
                character = self.by_name.get(who, self.ids["character_id"])
                return [({"character_id": character}, plain)]
        return [({"character_id": self.newcomer}, {})]

    def amended(self, asked, refusal, tried):
        """Put something real in the place of what was refused, or take it out. None gives up."""
        if not isinstance(asked, dict):
            return None
        amended = deepcopy(asked)
        # A 404 names no field.
        for place in refusal.get("errors") or asked.keys() & self.real.keys():
            choices = [self.real[place]] if place in self.real else []
            if refusal["code"] == "unknown_item":
                choices += [[id] if isinstance(asked.get(place), list) else id for id in self.items]
            if fresh := [choice for choice in choices if (place, choice) not in tried]:
                tried.append((place, fresh[0]))
                amended[place] = fresh[0]
            else:
                _take_out(amended, place.split("."))
        return None if amended == asked else amended


def _take_out(asked, path):
    """The refused field or, if it is missing or in a list, the nearest one that holds it."""
    name, *rest = path
    part = asked.get(name)
    if rest and isinstance(part, dict) and rest[0] in part:
        _take_out(part, rest)
    else:
        asked.pop(name, None)


def _first_items(sheet):
    """The id of one item from each list."""
    rows = [part[0] for part in sheet.values() if isinstance(part, list) and part]
    return [row["id"] for row in rows if isinstance(row, dict) and "id" in row]
