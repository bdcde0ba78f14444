"""Every field that a system or a feature has stored is given an older name, and nothing changes.

So any code that reads stored JSON without upgrading it fails here.
"""

import json
from types import SimpleNamespace

import pytest

from characters.models import Character
from rules.systems import SYSTEMS
from rules.upgrades import Upgrade, renamed
from sessions.core import upgrades
from sessions.core.feature import Feature, FeatureUpgrade, features
from sessions.models import Campaign, Event, GameSession
from tests.sessions.archive.files import edited, export, import_campaign, unzipped
from tests.sessions.archive.played import all_events, open_every_page, well_played

pytestmark = pytest.mark.once


def old(fields):
    return {f"old_{name}": value for name, value in fields.items()}


def new(fields):
    assert all(name.startswith("old_") for name in fields), "It is upgraded twice."
    return {name.removeprefix("old_"): value for name, value in fields.items()}


def give_upgrades(monkeypatch, system, *steps):
    monkeypatch.setitem(vars(system), "upgrades", (*system.upgrades, *steps))


def rename_everything(monkeypatch, system):
    kinds = dict.fromkeys(["sheet", "lore", "scene", "house_rules", "request", "gauges"], new)
    results = {key.partition(".")[2]: new for key in system.results}
    give_upgrades(monkeypatch, system, Upgrade(results=results, **kinds))


def age_event(event, system):
    """`event` has the attributes of an Event or of its row."""
    if event.action in system.results:
        event.result = old(event.result)
    elif event.action == "request.made":
        event.result["input"] = old(event.result["input"])
    elif event.action == "campaign.edited" and "house_rules" in event.result["after"]:
        for state in (event.result["before"], event.result["after"]):
            state["house_rules"] = old(state["house_rules"])
    for change in event.changes:
        if change["part"] in ("sheet", "lore", "scene"):
            change["field"] = f"old_{change['field']}"
        elif change["field"] == "house_rules":
            change |= {"before": old(change["before"]), "after": old(change["after"])}
    event.gauges = {character: old(gauges) for character, gauges in event.gauges.items()}


def age_events(age):
    events = list(Event.objects.all())
    for event in events:
        age(event)
    Event._base_manager.bulk_update(events, ["result", "changes", "gauges"])


def age_database(system):
    age_events(lambda event: age_event(event, system))
    stored = {
        Character: ["stored_sheet"],
        Campaign: ["lore", "house_rules"],
        GameSession: ["scene"],
    }
    for model, names in stored.items():
        for row in model.objects.all():
            model.objects.filter(pk=row.pk).update(**{n: old(getattr(row, n)) for n in names})


def each_row(archive, name, age):
    def apply(rows):
        for row in rows if isinstance(rows, list) else [rows]:
            fields = SimpleNamespace(**row)
            age(fields)
            row.clear()
            row.update(vars(fields))

    return edited(archive, name, apply)


def age_archive(archive, system):
    def age(*names):
        return lambda row: vars(row).update({name: old(getattr(row, name)) for name in names})

    archive = each_row(archive, "campaign.json", age("lore", "house_rules"))
    archive = each_row(archive, "sessions.jsonl", age("scene"))
    archive = each_row(archive, "characters.jsonl", age("sheet"))
    return each_row(archive, "events.jsonl", lambda row: age_event(row, system))


def switch_a_house_rule(played):
    schema = played.system.house_rules.model_json_schema()["properties"]
    name, field = next(iter(schema.items()))
    value = next(each for each in field.get("enum", [True, False]) if each != field["default"])
    played.gm.patch(played.at, house_rules={name: value})


@pytest.fixture(params=SYSTEMS)
def played(request, db):
    played = well_played(request.param)
    switch_a_house_rule(played)
    if played.system.has_lore:
        Campaign.objects.update(lore=played.system.default_lore.model_dump(mode="json"))
    return played


def answers(gm, campaign):
    at = f"campaigns/{campaign}/"
    paths = [f"{at}{rest}" for rest in ("", "characters/", "sessions/", "dashboard/", "requests/")]
    read = {path.removeprefix(at): gm.get(path) for path in paths}
    read["recaps"] = [
        gm.get(f"sessions/{session['id']}/recap/") | {"minutes": None}
        for session in read["sessions/"]["results"]
    ]
    read["events"] = all_events(gm, campaign)
    return read


def undo_all(gm, campaign):
    """What the campaign comes to when all that can be is undone, and how much that was."""
    undone = sum(
        gm.send("POST", f"events/{event['id']}/undo/").status_code == 201
        for event in reversed(all_events(gm, campaign))
        if event["may_undo"]
    )
    read = answers(gm, campaign)
    return {
        "undone": undone,
        "campaign": [read[""]["house_rules"], read[""]["lore"]],
        "scenes": [session["scene"] for session in read["sessions/"]["results"]],
        "sheets": [character["sheet"] for character in read["characters/"]["results"]],
        "clocks": [
            (c["name"], c["filled"]) for c in gm.get(f"campaigns/{campaign}/clocks/")["results"]
        ],
    }


@pytest.mark.sweep
def test_an_old_database_gives_the_same_answers_and_is_played_on(played, monkeypatch):
    gm, before = played.gm, answers(played.gm, played.id)
    age_database(played.system)
    rename_everything(monkeypatch, played.system)
    assert answers(gm, played.id) == before
    open_every_page(gm, played.id)

    roll = played.check()
    assert gm.get(f"events/{roll['id']}/")["result"]
    gm.patch(played.at, name="Dawn")
    assert gm.get(played.at)["house_rules"] == before[""]["house_rules"]
    opened = gm.post(f"{played.at}sessions/", title="Next")
    assert gm.get(f"sessions/{opened['id']}/") == opened


@pytest.mark.slow
def test_old_events_are_undone_as_they_were_in_the_database_and_in_archives(played, monkeypatch):
    gm, host, archive = played.gm, played.stranger, export(played.gm, played.id)
    expected = undo_all(host, import_campaign(host, archive)["id"])
    assert expected["undone"] > 20
    stored, was = import_campaign(host, archive)["id"], played.system.format

    age_database(played.system)
    rename_everything(monkeypatch, played.system)
    again = export(gm, played.id)
    assert json.loads(unzipped(again)["campaign.json"])["system_format"] == was + 1
    assert undo_all(host, stored) == expected
    for content in (age_archive(archive, played.system), again):
        assert undo_all(host, import_campaign(host, content)["id"]) == expected


def test_an_archive_in_a_later_format_or_that_trips_an_upgrade_is_refused(table, moth, monkeypatch):
    archive = export(table.gm, table.id)
    later = edited(archive, "campaign.json", lambda manifest: manifest.update(system_format=9))
    assert import_campaign(table.gm, later, 400)["code"] == "newer_file"
    give_upgrades(monkeypatch, SYSTEMS["ghouls"], Upgrade(gauges=lambda gauges: gauges["none"]))
    refusal = import_campaign(table.gm, archive, 400)
    assert (refusal["code"], "events.jsonl" in refusal["detail"]) == ("bad_file", True)


def test_a_bare_function_upgrades_the_changes_whose_fields_it_finds(table, moth, monkeypatch):
    def upgrade(sheet):
        sheet["wounds"] = sheet.pop("old_wounds")
        return sheet

    def age(event):
        for change in event.changes:
            change["field"] = change["field"].replace("wounds", "old_wounds")

    before = table.player.sheet(moth)
    edits = [
        table.player.act(moth, "ghouls.wound"),
        table.player.act(moth, "ghouls.add_gear", name="Rope"),
    ]
    age_events(age)
    Character.objects.update(stored_sheet=renamed(wounds="old_wounds")(table.player.sheet(moth)))
    give_upgrades(monkeypatch, SYSTEMS["ghouls"], upgrade)
    for edit in edits:
        table.gm.undo(edit)
    assert table.player.sheet(moth) == before


@pytest.fixture
def later_clocks(monkeypatch):
    """Call it to install a version in which clocks have new names for everything."""

    def install():
        step = FeatureUpgrade(
            results={f"clock.{what}": new for what in ("made", "ticked", "edited", "removed")},
            changes={"clock": new},
            rows={"clocks.jsonl": new},
        )
        later = Feature(upgrades={upgrades.current_version() + 1: step})
        monkeypatch.setattr(upgrades, "features", lambda: [*features(), later])
        upgrades.current_version.cache_clear()

    yield install
    upgrades.current_version.cache_clear()


@pytest.mark.slow
def test_a_feature_upgrades_its_own_events_and_rows(db, later_clocks):
    def age(event):
        if event.action.startswith("clock."):
            event.result = old(event.result)
            event.changes = [c | {"field": f"old_{c['field']}"} for c in event.changes]

    def age_row(row):
        fields = old(vars(row))
        vars(row).clear()
        vars(row).update(fields)

    played = well_played("ghouls")
    host, archive = played.stranger, export(played.gm, played.id)
    expected = undo_all(host, import_campaign(host, archive)["id"])
    stored, before = import_campaign(host, archive)["id"], answers(played.gm, played.id)
    archive = each_row(each_row(archive, "events.jsonl", age), "clocks.jsonl", age_row)
    age_events(age)
    later_clocks()

    assert answers(played.gm, played.id) == before
    assert undo_all(host, stored) == expected
    for content in (archive, export(played.gm, played.id)):
        assert undo_all(host, import_campaign(host, content)["id"]) == expected
