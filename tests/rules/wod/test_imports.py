"""vtmcl's and Foundry's characters: nothing is dropped in silence, or stored if refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.models import Character
from tests.people import Person
from tests.rules.wod import foreign_files as files
from tests.sessions.archive.files import download, import_character, zipped

pytestmark = pytest.mark.once


@pytest.fixture
def owner(db):
    return Person.named("owner")


def imported(owner, document, expect=201):
    return import_character(owner, files.as_file(document), expect)


def dots(rows):
    return {row["name"] or row["id"]: row["dots"] for row in rows if row["dots"]}


def facts(sheet):
    return {fact["name"] or fact["id"]: fact["text"] for fact in sheet["heading"]}


def sections(sheet):
    return {each["name"] or each["id"]: dots(each["rows"]) for each in sheet["sections"]}


def test_a_vtmcl_vampire(owner):
    made = imported(owner, files.vtmcl())
    sheet = made["sheet"]
    assert (made["name"], sheet["line"], sheet["faction"]) == ("Агата", "vampire", "Тремер")
    assert facts(sheet) == {
        "Player": "Ира",
        "generation": "9-е",
        "sire": "Готлиб",
        "weakness": "Узы",
    }
    assert dots(sheet["talents"]) == {"brawl": 1, "Dodge": 2}
    assert dots(sheet["skills"]) == {"animal_ken": 1, "meditation": 2}
    assert dots(sheet["powers"] + sheet["backgrounds"]) == {"Тауматургия": 3, "Связи": 2}
    assert sections(sheet) == {
        "paths": {"Путь Крови": 3},
        "rituals": {"Оберег": 2},
        "Other traits": {"Шахматы": 3},
    }
    assert dots(sheet["merits"] + sheet["flaws"]) == {"Острый слух": 1, "Nightmares": 2}
    assert dots(sheet["pools"]) == {"humanity": 6, "conscience": 3, "self_control": 4, "courage": 3}
    assert (sheet["pools"][0]["points"], sheet["pools"][0]["boxes"]) == (12, 14)
    assert sheet["health"] == {"aggravated": 1, "lethal": 0, "bashing": 2, "extra": 0}
    assert (sheet["willpower"], sheet["arcs"]) == ({"rating": 9, "points": 6}, 1)
    assert (made["description"], sheet["gear"]) == ("Серое пальто", "Мел")
    assert made["notes"].startswith("Долг <b>князю</b>\n\n### Goals\n\nНайти сира")
    assert made["remarks"] == [
        "Completed Arcs are set to 1, to allow Willpower 9.",
        "Moved to the notes: Goals, state.bloodPerTurn.",
    ]
    assert download(owner, f"characters/{made['id']}/portrait/").startswith(b"RIFF")


@pytest.mark.parametrize(
    ("preset", "line", "power"),
    [("mage_v20", "mage", "time"), ("changeling_v20", "changeling", "time_realm")],
)
def test_the_preset_decides_what_counts_and_the_rest_goes_to_the_notes(owner, preset, line, power):
    document = files.vtmcl(preset)
    document["Charsheet"] |= {"spheres": {"time": 2}, "realms": {"time": 2}, "disciplines": []}
    made = imported(owner, document)
    assert (made["sheet"]["line"], dots(made["sheet"]["powers"])) == (line, {power: 2})
    for left in ("profile.clan: Тремер", "virtues.courage: 3", "state.bloodpool: 12", "s.time: 2"):
        assert left in made["notes"]


def test_twins_nameless_rows_and_a_level_in_words_are_not_passed_over(owner):
    document = files.vtmcl()
    document["Charsheet"]["abilities"]["firearms"] = 2
    document["Charsheet"] |= {
        "abilitiesExtension": {"skillName1": "Стрельба", "skillValue1": 3, "talentValue1": 1},
        "rituals": [{"name": "Оберег", "level": "1 ур."}],
    }
    made = imported(owner, document)
    assert "The file has these twice, and both are kept: Firearms." in made["remarks"]
    assert "A row with no name is called: Unnamed." in made["remarks"]
    [ritual] = next(each["rows"] for each in made["sheet"]["sections"] if each["id"] == "rituals")
    assert (ritual["name"], ritual["specialty"]) == ("Оберег", "1 ур.")


def test_the_first_version_of_vtmcl(owner):
    sheet = imported(owner, files.first_vtmcl())["sheet"]
    assert dots(sheet["powers"] + sheet["merits"]) == {"Auspex": 2, "Lucky": 3}
    assert (sheet["willpower"], sheet["health"]["lethal"]) == ({"rating": 4, "points": 3}, 1)


def test_a_blank_willpower_is_set_to_one_and_said_in_the_importers_language(owner):
    document, owner.language = files.vtmcl(), "ru"
    document["Charsheet"]["state"] |= {"willpowerRating": 0, "willpowerPool": 0}
    made = imported(owner, document)
    assert made["remarks"][0] == "Сила Воли: было пусто, стало 1."
    assert "Уклонение" in dots(made["sheet"]["talents"])


def test_a_foundry_werewolf(owner):
    made = imported(owner, files.foundry_werewolf())
    sheet = made["sheet"]
    assert (sheet["faction"], sheet["form"], sheet["attributes"]["wits"]) == ("Uktena", "crinos", 3)
    assert facts(sheet) == {"auspice": "Theurge", "pack": "Reeds", "rank": "2"}
    abilities = sheet["talents"] + sheet["skills"] + sheet["knowledges"]
    assert dots(abilities) == {"brawl": 3, "primal_urge": 2, "crafts": 1, "Linguistics": 1}
    assert [row["id"] for row in abilities if row["hidden"]] == ["drive"]
    assert dots(sheet["pools"]) == {"rage": 4, "gnosis": 5, "glory": 1, "honour": 2}
    assert (dots(sheet["powers"]), sheet["powers"][0]["description"]) == (
        {"River Voice": 2},
        "Calls",
    )
    assert sections(sheet) == {"rites": {"Rite of Reeds": 1}}
    assert made["description"] == "Tall & grey\n\nA scar"
    assert sheet["gear"] == "Bone flute — Level: 1"
    assert "One life" in made["notes"]
    assert (made["portrait"], "https://pictures.invalid/a.png" in made["notes"]) == (None, True)
    assert "2 / 1 / 0" in made["remarks"][0]

    [gift], [claw] = made["saved_rolls"], sheet["weapons"]
    rolls = [gift["input"], {"weapon": claw["id"], "kind": "damage"}]
    rolls.append({"traits": ["stamina"], "kind": "soak"})
    plans = [owner.odds(made["id"], "wod.roll", **roll)["plan"] for roll in rolls]
    assert [(plan["pool"], plan["difficulty"]) for plan in plans] == [(4, 7), (8, 6), (8, 6)]


def test_a_foundry_mage_with_flat_abilities(owner):
    sheet = imported(owner, files.foundry_mage())["sheet"]
    assert (sheet["faction"], facts(sheet)) == ("Night Librarians", {"paradigm": "All is data"})
    assert dots(sheet["skills"] + sheet["powers"]) == {"research": 3, "time": 2}
    assert [(p["id"], p["points"]) for p in sheet["pools"]] == [("arete", 0), ("quintessence", 12)]
    assert sheet["sections"][0]["rows"][0]["description"] == "Rewinds"


def test_a_foundry_vampire_in_the_pc_layout(owner):
    made = imported(owner, files.foundry_vampire())
    sheet = made["sheet"]
    assert (sheet["faction"], sheet["willpower"]["rating"], sheet["gear"]) == (
        "Ventrue",
        7,
        "A ring",
    )
    assert [(p["id"], p["name"], p["boxes"]) for p in sheet["pools"]] == [
        ("blood", "", 15),
        ("self_control", "Instinct", 0),
    ]
    assert sheet["sections"][0]["rows"][0]["specialty"] == "Presence"
    assert owner.odds(made["id"], "wod.roll", weapon=sheet["weapons"][0]["id"])["plan"]["pool"] == 5
    assert "- Born" in made["notes"]
    assert "gear.money.carried: 40" in made["notes"]


def test_what_is_too_long_or_too_large_is_cut_and_told(owner):
    document, long = files.vtmcl(), "Очень длинное имя " * 20
    document["Charsheet"] |= {
        "disciplines": [{"name": long, "value": 12}],
        "backgrounds": [{"name": f"Ally {n}", "value": 1} for n in range(201)],
        "characterImage": "data:image/png;base64,AAAA",
    }
    made = imported(owner, document)
    assert long.strip() in made["notes"]
    assert "Ally 200" in made["notes"]
    assert "was 12, and is set to 10" in made["remarks"][0]
    assert made["remarks"][-1].startswith("The portrait is left out.")


@pytest.mark.parametrize(
    "content",
    [
        b"{}",
        b"[]",
        b"%PDF-1.7 \xff",
        b"name,clan",
        zipped({"word/document.xml": "<w/>"}),
        b'{"_stats": {"systemId": "dnd5e"}, "system": {"attributes": {"strength": {"value": 9}}}}',
    ],
)
def test_any_other_file_is_told_what_is_read(owner, content):
    detail = import_character(owner, content, 400)["detail"]
    assert all(word in detail for word in ("Shirma", "vtmcl", "Foundry", "From paper"))


@pytest.mark.parametrize(
    ("field", "value", "code"),
    [
        ("notes", "long " * 10_001, "notes_too_long"),
        ("notes", "<div>" * 3000, "too_much_markup"),
        ("notes", "<br>" * 6000, "too_much_markup"),
        ("extra", [1] * 5000, "list_full"),
    ],
    ids=["text", "depth", "tags", "list"],
)
def test_a_file_past_a_limit_is_refused_and_nothing_is_stored(owner, field, value, code):
    document = files.foundry_mage()
    document["system"][field] = value
    assert imported(owner, document, 400)["code"] == code
    assert not Character.objects.exists()


def places(node):
    """Each container, with each of its keys."""
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


ODD = st.sampled_from(["", " ", "\u200b", "wod.", "custom", "willpower", "blood", "brawl", "PC"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-9, 99) | st.text(max_size=300) | ODD,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ODD, inner, max_size=3),
    max_leaves=4,
)


@pytest.mark.slow
@pytest.mark.parametrize("make", files.EVERY)
@settings(max_examples=40)
@given(data=st.data())
def test_a_mutated_file_gives_a_sheet_or_a_clear_refusal(owner, make, data):
    document, stored = make(), Character.objects.count()
    for _edit in range(data.draw(st.integers(1, 5))):
        node, key = data.draw(st.sampled_from(list(places(document))))
        if data.draw(st.integers(0, 4)):
            node[key] = data.draw(VALUES)
        elif len(node) > 1:
            del node[key]
    answer = owner.send("POST", "characters/import/", files.as_file(document))
    if answer.status_code == 201:
        assert "wod-glance" in owner.page(f"/characters/{answer.json()['id']}/")
    else:
        assert (answer.status_code, Character.objects.count()) == (400, stored)
        assert answer.json()["detail"]


@pytest.mark.parametrize("make", files.EVERY)
def test_no_text_that_is_put_anywhere_in_a_character_is_lost(owner, make):
    """Every object of the file gets a field that no version of its tool has had."""
    document = make()
    body = document.get("Charsheet") or {"items": document["items"]}
    objects = [node[key] for node, key in places(body) if isinstance(node[key], dict)]
    for number, each in enumerate(objects):
        each["unheard"] = f"mark-{number}."
    made = str(imported(owner, document))
    assert [n for n in range(len(objects)) if f"mark-{n}." not in made] == []
