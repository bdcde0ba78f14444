"""What the app asks of any system. Each is tried on its own sample table."""

import re
from fractions import Fraction

import pytest
from django.template.loader import get_template

from rules.systems import ACTIONS, SYSTEMS
from sessions.demo import set_up
from tests.factories import GuestFactory
from tests.people import Person
from tests.server import ROOT
from tests.sessions.ways_out import page_paths

TEXT = 'Кэн "Ёж" O\'Нил <b>金木 🎲'


@pytest.fixture(params=SYSTEMS)
def system(request):
    return SYSTEMS[request.param]


class Sampled:
    """The system's sample table. `character` is the first that made an everyday roll, `check`."""

    def __init__(self, system):
        users = [GuestFactory(name=name) for name in ["GM", *system.sample.characters]]
        self.id = set_up(system, users[0], users[1:]).id
        people = {u.name: Person.of(u) for u in users}
        steps = [*system.sample.past.steps, *system.sample.tonight.steps]
        name, asked = next((n, a) for n, action, a in steps if action == system.check.name)
        self.gm, self.player = people.pop("GM"), people.pop(name)
        self.fellow = next(iter(people.values()))
        [made] = self.player.get("characters/")["results"]
        self.character, self.session = made["id"], made["session"]
        self.key = system.key_of(system.check)
        self.check = {field: value for field, value in asked.items() if field != "faces"}
        self.request = {f: v for f, v in asked.items() if f in system.request.model_fields}

    def roll(self, expect=None, **more):
        return self.player.act(self.character, self.key, expect, **self.check | more)

    def path(self, rest):
        return f"campaigns/{self.id}/{rest}"


@pytest.fixture
def sampled(db, system):
    return Sampled(system)


def test_nothing_outside_its_folder_names_it(system):
    key = re.compile(rf"""["'./]{system.key}["'./]""")
    sources = [
        path
        for folder in [
            "accounts",
            "characters",
            "config",
            "endpoints",
            "rules",
            "sessions",
            "templates",
        ]
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html")
        and system.key not in path.relative_to(ROOT).parts
        and path.stem != "example"
    ]
    assert len(sources) > 100
    assert [path.name for path in sources if key.search(path.read_text())] == []


def test_every_action_is_described_and_has_its_entry_and_its_odds_drawn(system):
    for action in system.actions:
        assert action.rule.__doc__
        get_template(f"systems/{system.key}/entries.html#{action.name}")
        if action.odds:
            get_template(f"systems/{system.key}/odds.html#{action.name}")
    assert system.check.throws
    assert system.check.odds
    assert set(system.difficulty) <= set(system.request.model_fields)
    assert set(system.request.model_fields) <= set(system.check.input.model_fields)


def test_every_action_says_whether_it_changes_a_build(system):
    assert [each.name for each in system.actions if each.changes is None] == []


def test_an_empty_sheet_takes_defaults_and_a_stored_one_is_entered_again_unchanged(system, sampled):
    for sheet in [{}, sampled.player.sheet(sampled.character)]:
        made = sampled.player.post("characters/", system=system.key, name="A", sheet=sheet)
        assert made["sheet"] == made["sheet"] | sheet
        assert sampled.player.get(f"characters/{made['id']}/")["tracks"]["alert"]


def test_odds_are_exact_and_asking_changes_nothing(sampled):
    before = sampled.gm.events(sampled.id)
    forecast = sampled.player.odds(sampled.character, sampled.key, **sampled.check)
    assert sum(map(Fraction, forecast["exact"].values())) == 1
    assert sampled.gm.events(sampled.id) == before
    assert forecast["odds"][sampled.roll()["event"]["result"]["outcome"]] > 0


def test_the_servers_faces_typed_by_hand_give_the_same_result_and_undo_restores_the_sheet(sampled):
    sheet = sampled.player.sheet(sampled.character)
    thrown = sampled.roll()
    sampled.gm.undo(thrown)
    assert sampled.player.sheet(sampled.character) == sheet
    faces = [die["face"] for die in thrown["event"]["dice"]]
    assert sampled.roll(400, faces=faces[:-1])["code"] == "more_dice_needed"
    assert sampled.roll(400, faces=[*faces, 1])["code"] == "too_many_dice"
    assert sampled.roll(400, faces=[99, *faces[1:]])["code"] == "no_such_face"
    typed = sampled.roll(faces=faces)
    assert typed["event"]["result"] == thrown["event"]["result"]
    assert typed["character"]["sheet"] == thrown["character"]["sheet"]


def test_no_action_is_open_to_a_fellow_or_takes_an_unknown_field(system, sampled):
    before = sampled.gm.events(sampled.id)
    subjects = {"character": sampled.character, "session": sampled.session, "campaign": sampled.id}
    for key, action in ACTIONS.items():
        path = f"{action.reach}s/{subjects[action.reach]}/actions/{key}/"
        assert "nonsense" in sampled.gm.post(path, 400, nonsense=1)["errors"]
        refusal = 403 if key.startswith(f"{system.key}.") else 404
        assert sampled.fellow.send("POST", path, {}).status_code in (400, refusal)
    assert sampled.gm.events(sampled.id) == before


def test_secret_rolls_reach_only_their_audience(sampled):
    seen = sampled.fellow.events(sampled.id)
    assert sampled.roll(visibility="private")["event"]["result"]
    assert sampled.roll(visibility="blind")["event"]["result"] is None
    assert sampled.fellow.events(sampled.id) == seen
    assert sampled.gm.events(sampled.id)[-1]["result"]


def test_a_request_is_answered_without_knowing_its_difficulty(system, sampled):
    asked = {"characters": [sampled.character], "input": sampled.request, "hidden": True}
    request = sampled.gm.post(sampled.path("requests/"), **asked)["id"]
    assert f'data-summons="{request}"' in sampled.player.page(f"/characters/{sampled.character}/")
    own = {field: value for field, value in sampled.check.items() if field not in sampled.request}
    seen = sampled.player.act(sampled.character, sampled.key, request=request, **own)["event"]
    assert seen["result"] != sampled.gm.get(f"events/{seen['id']}/")["result"]
    assert sampled.player.get(f"events/{seen['id']}/text/")["text"]
    assert 'class="answered"' in sampled.gm.page(f"/campaigns/{sampled.id}/dashboard/")


def test_a_non_player_character_needs_only_a_name_and_takes_turns(sampled):
    npc = sampled.gm.post(sampled.path("npcs/"), name="Extra")["id"]
    assert npc in [turn["character"] for turn in sampled.gm.post(sampled.path("turns/"))["entries"]]
    assert f'id="npc-roll-{npc}"' in sampled.gm.page(f"/campaigns/{sampled.id}/dashboard/")


def test_the_recap_follows_its_gauges(sampled):
    past = sampled.gm.get(sampled.path("sessions/"))["results"][-1]["id"]
    recap = sampled.gm.get(f"sessions/{past}/recap/")
    tracks = [track for character in recap["characters"] for track in character["tracks"]]
    assert any(len(track["points"]) > 2 for track in tracks)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_page_is_drawn_for_every_role_with_users_text_as_text(system, sampled, language):
    sampled.player.patch(f"characters/{sampled.character}/", name=TEXT, notes=TEXT)
    sampled.gm.patch(sampled.path(""), name=TEXT)
    sampled.gm.patch(f"sessions/{sampled.session}/", title=TEXT)
    ids = {
        "campaign_id": [sampled.id],
        "session_id": [sampled.session],
        "character_id": [sampled.character],
        "event_id": [sampled.roll(label=TEXT)["event"]["id"]],
        "system": [system.key],
    }
    creation = f"/characters/new/?campaign={sampled.id}"
    paths = [
        *page_paths(ids),
        creation,
        f"{creation}&paper",
        f"/{sampled.path('log/?session=all')}",
    ]
    for person in (sampled.gm, sampled.player, sampled.fellow):
        person.language, drawn = language, 0
        browser = person.browser()
        for path in paths:
            response = browser.get(path)
            assert response.status_code < 500
            assert "<b>金木" not in response.getvalue().decode(errors="replace"), path
            drawn += "&lt;b&gt;金木 🎲" in response.getvalue().decode(errors="replace")
        assert drawn >= 7
