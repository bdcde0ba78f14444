"""What these models hold comes back equal. test_fields.py holds that no field is forgotten."""

import json
import re
from functools import partial

import pytest
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from accounts.models import User
from characters.models import Character, Experience, Portrait
from sessions.core.revisions import rebuild
from sessions.experience.models import Proposal
from sessions.models import (
    Attendance,
    Campaign,
    Clock,
    Event,
    GameSession,
    GmNote,
    Journal,
    Mention,
    Prompt,
    Seat,
    Secret,
    TurnOrder,
)
from sessions.plans.models import Plan, SignUp
from sessions.wiki.models import Link, Page, Picture, Pin
from tests.people import PASSWORD, Person
from tests.sessions.archive.files import export, import_campaign, unzipped
from tests.sessions.archive.played import all_events, open_every_page

# How to reach the campaign from each, and the order of its rows.
CARRIED = {
    Campaign: ("id", ["id"]),
    Journal: ("id", ["id"]),
    GameSession: ("campaign", ["opened"]),
    Character: ("seat__campaign", ["created"]),
    Portrait: ("character__seat__campaign", ["character__created"]),
    Seat: ("campaign", ["character__created"]),
    Attendance: ("session__campaign", ["id"]),
    Secret: ("campaign", ["id"]),
    Clock: ("campaign", ["created"]),
    TurnOrder: ("campaign", ["session__opened"]),
    GmNote: ("campaign", ["text"]),
    Event: ("journal", ["seq"]),
    Mention: ("journal_id", ["seq", "id"]),
    Prompt: ("event__journal", ["event__seq", "id"]),
    Experience: ("character__seat__campaign", ["at"]),
    Proposal: ("campaign", ["created"]),
    Plan: ("campaign", ["at"]),
    SignUp: ("plan__campaign", ["id"]),
    Page: ("campaign", ["created"]),
    Link: ("page__campaign", ["page__created", "secret", "key"]),
    Picture: ("page__campaign", ["name"]),
    Pin: ("page__campaign", ["id"]),
}
WITH_IDS = [Campaign, GameSession, Character, Clock, TurnOrder, Event, Experience, Proposal, Plan]
WITH_IDS += [Page]
LEFT = {
    "play.Campaign.demo": "It would let anyone in.",
    "characters.Character.owner": "The importer, who gives the character away.",
    "play.Seat.just_approved": "News for an owner who stays behind.",
    "experience.Proposal.current": "The same.",
    "plans.SignUp.news": "The same.",
    "plans.Plan.gm": "The importer.",
    "plans.Plan.revision": "No calendar has the new plan yet.",
    "wiki.Page.chosen": "They are members, who stay behind.",
    "wiki.Page.removed": "So does such a page.",
    "wiki.Picture.uploader": "The importer.",
    "play.Secret.author": "The importer.",
    "play.GmNote.author": "The importer for the maker's own. Tested below.",
    "play.GameSession.gms": "The importer for an unfinished one. Tested below.",
}
# Their values are up to the system, which may have no use for them.
MAY_BE_PLAIN = {"lore", "scene", "house_rules", "format"}
# These are 1 until something is upgraded, which tests/sessions/core/test_upgrades.py tries.
MAY_BE_PLAIN |= {"lore_format", "scene_format", "house_rules_format", "system_format", "version"}
# These need another campaign, an opened plan or kinds of session. Other tests have them.
ELSEWHERE = {"characters.Experience.giver_name", "plans.Plan.kind", "plans.Plan.session"}

ID = re.compile(r"\b[a-z0-9]{20}\b")


def columns(model):
    fields = [*model._meta.concrete_fields, *model._meta.many_to_many]
    wanted = (field for field in fields if not isinstance(field, models.AutoField))
    return [field for field in wanted if f"{model._meta.label}.{field.name}" not in LEFT]


def stored(campaign):
    rows = {
        model: list(
            model.objects.filter(**{way: campaign})
            .order_by(*order)
            .values(*(field.name for field in columns(model)))
        )
        for model, (way, order) in CARRIED.items()
    }
    # A stub names a chain of revisions, and an import makes its own.
    rebuild(events := list(Event.objects.filter(journal=campaign).order_by("seq")))
    for row, event in zip(rows[Event], events, strict=True):
        row["changes"] = event.changes
    return rows


def as_text(value):
    return json.dumps(value, cls=Exact, sort_keys=True, ensure_ascii=False)


class Exact(DjangoJSONEncoder):
    def default(self, value):
        return bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)


def test_the_campaign_that_is_carried_here_uses_every_column(played):
    """Or a column that the archive forgot would come back equal, as its default."""
    unused = [
        str(field)
        for model, rows in stored(played.id).items()
        for field in columns(model)
        if field.name not in MAY_BE_PLAIN
        and all(r[field.name] == field.get_default() for r in rows)
    ]
    assert set(unused) <= ELSEWHERE


def test_every_column_comes_back_the_same_under_new_ids(played):
    before = stored(played.id)
    after = stored(import_campaign(played.stranger, export(played.gm, played.id))["id"])
    assert stored(played.id) == before

    # An id must have one twin wherever it stands.
    twins = {}
    for model in WITH_IDS:
        assert len(before[model]) == len(after[model])
        twins |= {
            old["id"]: new["id"] for old, new in zip(before[model], after[model], strict=True)
        }
    for old, new in zip(before[Event], after[Event], strict=True):
        pairs = [(old[name], new[name]) for name in ("actor", "member", "secret")]
        for was, now in zip(old["cast"], new["cast"], strict=True):
            pairs += [(was[name], now[name]) for name in ("id", "owner", "secret")]
        twins = dict(filter(all, pairs)) | twins
    assert len({*twins, *twins.values()}) == 2 * len(twins)

    # Secrets have no order of their own.
    before[Secret].sort(key=lambda secret: twins[secret["id"]])
    after[Secret].sort(key=lambda secret: secret["id"])
    for model in CARRIED:
        renewed = json.loads(ID.sub(lambda id: twins.get(id[0], id[0]), as_text(before[model])))
        for old, new in zip(renewed, json.loads(as_text(after[model])), strict=True):
            for row in (old, new):
                row["words"] = set(row.get("words", "").split())
            assert old == new
    names = dict(User.objects.values_list("id", "name"))
    assert all(names[old] == names[new] for old, new in twins.items() if old in names)


def test_a_second_trip_changes_nothing_but_ids(played):
    def without_ids(archive):
        # Postgres sorts an object's keys, and some keys are ids.
        read = partial(json.loads, object_pairs_hook=partial(sorted, key=str))
        return {
            name: [read(line) for line in ID.sub("id", content.decode()).split("\n") if line]
            for name, content in unzipped(archive).items()
            if name.endswith("jsonl")
        }

    first = export(
        played.stranger, import_campaign(played.stranger, export(played.gm, played.id))["id"]
    )
    second = export(played.stranger, import_campaign(played.stranger, first)["id"])
    assert without_ids(first) == without_ids(second)


def test_an_import_lets_nobody_else_in(one_played):
    played, importer = one_played, one_played.stranger
    known = list(User.objects.values_list("id", flat=True))
    made = import_campaign(importer, export(played.gm, played.id))
    at = f"campaigns/{made['id']}/"
    assert [m["id"] for m in importer.get(f"{at}members/")["results"]] == [importer.id]
    assert {c["owner"] for c in importer.get(f"{at}characters/")["results"]} == {importer.id}
    for person in (played.gm, played.player):
        person.get(at, expect=404)
    newcomers = User.objects.exclude(id__in=known)
    assert newcomers
    for user in newcomers:
        assert (user.username, user.has_usable_password()) == (None, False)
        importer.post(f"{at}members/{user.id}/login-links/", expect=404)


def test_the_importer_leads_what_is_unfinished_and_keeps_the_makers_notes(one_played):
    importer = one_played.stranger
    at = f"campaigns/{import_campaign(importer, export(one_played.gm, one_played.id))['id']}/"
    sessions = importer.get(f"{at}sessions/")["results"]
    assert {session["state"]: [gm["name"] for gm in session["gms"]] for session in sessions} == {
        "ended": ["Мастер"],
        "running": ["stranger"],
        "paused": ["stranger"],
    }
    hero = importer.get(f"{at}characters/")["results"][0]["id"]
    notes = importer.get(f"characters/{hero}/gm-notes/")["results"]
    assert [(note["author_name"], note["text"]) for note in notes] == [
        ("stranger", "Он предатель"),
        ("Ольга", "Согласна"),
    ]


@pytest.mark.sweep
@pytest.mark.slow
@pytest.mark.once
def test_play_goes_on_once_the_characters_are_given_away(played):
    gm, newcomer = played.stranger, Person.named("newcomer")
    made = import_campaign(gm, export(played.gm, played.id))
    at = f"campaigns/{made['id']}/"
    newcomer.post(f"invites/{made['invite_code']}/accept/")
    hero = gm.get(f"{at}characters/")["results"][0]["id"]
    gm.post(f"characters/{hero}/give/", user=newcomer.id)
    roll = newcomer.post(f"characters/{hero}/rolls/", expression="d6")["event"]
    assert roll["seq"] == all_events(played.gm, played.id)[-1]["seq"] + 3
    for person in (gm, newcomer):
        open_every_page(person, made["id"])
    seen = newcomer.send("GET", f"{at}events/csv/").getvalue().decode()
    assert "На крыше" in seen
    assert "Тень" not in seen
    assert "помню" not in seen


@pytest.mark.slow
def test_imported_events_undo_as_the_originals_do(played):
    def undo_all(gm, campaign):
        events = reversed(all_events(gm, campaign))
        # The original's GM may not close a sheet that a player has opened.
        wanted = [e for e in events if e["may_undo"] and e["action"] != "character.edited"]
        statuses = [gm.send("POST", f"events/{e['id']}/undo/").status_code for e in wanted]
        party = gm.get(f"campaigns/{campaign}/characters/")["results"]
        return statuses, [(each["sheet"], each["counters"]) for each in party]

    copy = import_campaign(played.stranger, export(played.gm, played.id))["id"]
    original = stored(played.id)
    undone = undo_all(played.stranger, copy)
    assert stored(played.id) == original
    assert undone == undo_all(played.gm, played.id)
    assert undone[0].count(201) > 20


def test_deleting_an_imported_campaign_forgets_its_people(one_played):
    importer, people = one_played.stranger, User.objects.count()
    made = import_campaign(importer, export(one_played.gm, one_played.id))
    importer.delete(f"campaigns/{made['id']}/")
    assert User.objects.count() == people


def test_a_deleted_account_stays_nameless(one_played):
    one_played.player.call("DELETE", "me/", {"password": PASSWORD})
    archive = export(one_played.gm, one_played.id)
    assert "Игрок 0".encode() not in b"".join(unzipped(archive).values())
    open_every_page(one_played.stranger, import_campaign(one_played.stranger, archive)["id"])
