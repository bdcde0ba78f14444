"""The roll box reads the sheet's own names, and asks where it would have to guess."""

import pytest
from django.utils.translation import override
from hypothesis import given
from hypothesis import strategies as st

from rules.ghouls.typed import ATTRIBUTES
from rules.naming import Named, hits
from rules.refusals import Refusal
from rules.systems import SYSTEMS
from rules.two_d6.typed import STATS
from rules.typed import Typed
from sessions.core.templatetags.systems import word
from sessions.engine.play import table_of
from tests.people import Table

SHEETS = {
    "wod": {
        "line": "vampire",
        "attributes": {"dexterity": 3, "strength": 2},
        "skills": [{"id": "stealth", "dots": 2}, {"id": "firearms", "dots": 1}],
        "powers": [{"id": "obf", "name": "Затемнение", "dots": 4}],
        "weapons": [{"id": "gun", "name": "Кольт", "traits": ["dexterity", "firearms"]}],
    },
    "ghouls": {
        "qualities": [
            {"id": "roofs", "name": "Знает крыши"},
            {"id": "lame", "name": "Хромой", "positive": False},
            {"id": "hood", "name": "Хранитель"},
        ]
    },
    "two_d6": {
        "skills": [{"id": "gun", "name": "Бластер", "value": 5}],
        "modifiers": [{"id": "aim", "name": "Прицел", "value": 3}],
    },
}
SNEAK = {"traits": ["dexterity", "stealth"]}


def read(system, text):
    rules = SYSTEMS[system]
    sheet = rules.sheet.model_validate(SHEETS[system])
    return rules.by_name(Typed(text, "ru"), sheet, table_of(rules, None, gm=False))


@pytest.mark.parametrize(
    ("system", "text", "wanted"),
    [
        ("wod", "/r ловкость+скрытность 7 крадусь", SNEAK | {"difficulty": 7, "label": "крадусь"}),
        ("wod", "DEX + Stea", SNEAK),
        (
            "wod",
            "/р лов+скр-1+3 сл 8 спец",
            SNEAK | {"modifier": 2, "difficulty": 8, "specialty": True},
        ),
        ("wod", "/w лов+скр - тихо", SNEAK | {"specialty": True, "label": "тихо"}),
        ("wod", "/s выносливость", {"traits": ["stamina"], "kind": "soak"}),
        ("wod", "сила воли 7", {"traits": ["willpower"], "difficulty": 7}),
        ("wod", "сила в прыжке", {"traits": ["strength"], "label": "в прыжке"}),
        ("wod", "восп+шестое чувство", {"traits": ["perception", "awareness"]}),
        ("wod", "смекалка+затемн", {"traits": ["wits", "obf"]}),
        (
            "wod",
            "сила+драка 6 драка у бара",
            {"traits": ["strength", "brawl"], "difficulty": 6, "label": "драка у бара"},
        ),
        ("wod", "/d кольт +1", {"weapon": "gun", "modifier": 1, "kind": "damage"}),
        ("wod", "/wp 5 7", {"pool": 5, "difficulty": 7, "willpower": "no_botch"}),
        (
            "ghouls",
            "/r грация +крыши голод",
            {"attribute": "grace", "qualities": ["roofs"], "hungry": True},
        ),
        (
            "ghouls",
            "MIGHT -хром danger рывок",
            {"attribute": "might", "qualities": ["lame"], "danger": True, "label": "рывок"},
        ),
        (
            "ghouls",
            "чув+«Знает крыши» # голод",
            {"attribute": "senses", "qualities": ["roofs"], "label": "голод"},
        ),
        ("two_d6", "/r бластер 6", {"skill": "gun", "difficulty": 6}),
        (
            "two_d6",
            "Бласт +приц -1 против 8 навскидку",
            {
                "skill": "gun",
                "modifiers": ["aim"],
                "modifier": -1,
                "difficulty": 8,
                "label": "навскидку",
            },
        ),
        ("two_d6", "agil 7", {"stat": "agility", "difficulty": 7}),
    ],
)
def test_names_are_read(system, text, wanted):
    assert read(system, text).input == wanted


def test_hunger_dice_and_legendary_rolls_take_only_their_pool_from_the_sheet():
    assert read("wod", "/l лов+скр 7 h2 тихо") == "/l 5 7 h2 # тихо"


@pytest.mark.parametrize("text", ["2d6 + 3", "d20", "к6 прыжок", "/r 5 7", "(1+2)", "/h 1", ""])
@pytest.mark.parametrize("system", SHEETS)
def test_dice_stay_dice(system, text):
    assert read(system, text) is None


@pytest.mark.parametrize(
    ("system", "text", "names"),
    [
        ("wod", "лов+знание 7", ["Знание улиц", "Знание животных"]),
        ("wod", "сила вол", ["Сила", "Сила Воли"]),
        ("wod", "ловкости", ["Ловкость"]),
        ("ghouls", "грация +хр", ["Хромой", "Хранитель"]),
        ("two_d6", "ж 6", ["Живучесть"]),
    ],
)
def test_an_unclear_name_gets_choices_that_are_each_clear(system, text, names):
    with pytest.raises(Refusal) as refused:
        read(system, text)
    choices = refused.value.extra["choices"]
    assert sorted(choice["name"] for choice in choices) == sorted(names)
    assert len({str(read(system, choice["expression"])) for choice in choices}) == len(names)


@pytest.mark.parametrize(
    ("system", "text"),
    [
        ("wod", "ловкость скрытность"),
        ("wod", "ловкость скр 7"),
        ("wod", "ловкость+ловкость"),
        ("wod", "ловкость-скрытность"),
        ("wod", "лов+скр крадусь 7"),
        ("wod", "лов+скр 7 псв"),
        ("wod", "лов+"),
        ("wod", "/wp"),
        ("wod", "абракадабра"),
        ("ghouls", "грация крыши"),
        ("ghouls", "грация +1"),
        ("ghouls", "грация -крыши"),
        ("ghouls", "грация прыжок голод"),
        ("ghouls", "грация 3"),
        ("two_d6", "бластер прицел 6"),
        ("two_d6", "бластер 6 прыжок +2"),
    ],
)
def test_no_part_of_a_roll_passes_for_its_label(system, text):
    with pytest.raises(Refusal) as refused:
        read(system, text)
    assert "►" in refused.value.values["place"]


PIECES = st.sampled_from(
    [
        "лов",
        "сила",
        "грация",
        "бласт",
        "воли",
        "+",
        "-",
        " ",
        "7",
        "#",
        "«",
        "/r ",
        "/wp ",
        "h2",
        "ё",
        "İ",
    ]
)


@given(st.sampled_from(list(SHEETS)), st.lists(PIECES | st.text(max_size=2), max_size=8))
def test_any_text_is_read_or_refused(system, pieces):
    try:
        found = read(system, "".join(pieces))
    except Refusal as refusal:
        found = refusal
    assert not isinstance(found, Refusal) or found.message % found.values


def test_namesakes_are_told_apart_by_their_keys():
    both = [Named(["Связи"], 1, "a1"), Named(["Связи"], 2, "b2")]
    assert len(hits("связи", 0, both)) == 2
    assert [hit.named.meaning for hit in hits("b2", 0, both)] == [2]


@pytest.mark.parametrize(("system", "names"), [("ghouls", ATTRIBUTES), ("two_d6", STATS)])
def test_the_names_are_those_on_the_page(system, names):
    for key, (english, russian, *_others) in names.items():
        with override("ru"):
            assert word(system, key) == russian
        assert word(system, key) == english


def test_the_roll_box_takes_the_action_with_its_penalties(db):
    table = Table("wod")
    moth = table.character(table.player, **SHEETS["wod"], health={"lethal": 2})
    path = f"characters/{moth}/rolls/"
    shown = table.player.post(f"{path}preview/", expression="лов+скр 7 тихо")
    assert (shown["action"], shown["plan"]["pool"], shown["label"]) == ("wod.roll", 4, "тихо")
    assert shown["odds"] == table.player.odds(moth, "wod.roll", **SNEAK, difficulty=7)
    event = table.player.post(path, 201, expression="лов+скр 7 тихо", faces=[7, 7, 2, 3])["event"]
    assert (event["action"], event["result"]["successes"]) == ("wod.roll", 2)
    refusal = table.player.post(path, 400, expression="лов+знание")
    assert (refusal["code"], len(refusal["choices"])) == ("unclear_name", 2)
    assert (
        "data-means" in table.player.submit("preview_as_character", moth, expression="знание").text
    )
    assert "least" in table.player.post(path, 400, expression="лов-999")["detail"]
    table.fellow.post(f"{path}preview/", 403, expression="знание")


def test_a_saved_roll_goes_by_its_name_and_keeps_its_secrecy(db):
    table = Table("two_d6")
    moth = table.character(table.player, **SHEETS["two_d6"])
    path, shot = f"characters/{moth}/rolls/", {"skill": "gun", "difficulty": 6}
    for name, more in (("Бластер", {}), ("Тихий выстрел", {"visibility": "private"})):
        saved = {"name": name, "action": "two_d6.check", "input": shot | more}
        table.player.post(f"characters/{moth}/saved-rolls/", **saved)

    def rolled(text):
        event = table.player.post(path, expression=text)["event"]
        return event["label"], event["result"]["difficulty"]["value"], event["visibility"]

    assert rolled("бластер") == ("Бластер", 6, "table")
    assert rolled("бластер 9") == ("", 9, "table")
    assert rolled("/r тих 8 в спину") == ("Тихий выстрел: в спину", 8, "private")
    assert "difficulty" in table.player.post(path, 400, expression="удача")["detail"]


@pytest.mark.parametrize(
    ("system", "text"),
    [
        *(("wod", f"ловкость {rest}") for rest in ["и скрытность", "со скрытностью", "скрытнсть"]),
        ("wod", "ловкость скрытность 7"),
        ("wod", "лов скр крадусь"),
        ("wod", "сила вли"),
        ("ghouls", "грация - хромой"),
        ("ghouls", "грация +крыши с голодом"),
        ("two_d6", "бластер 6 с прицелом"),
    ],
)
def test_a_name_that_lacks_its_plus_never_becomes_the_label(system, text):
    with pytest.raises(Refusal) as refusal:
        read(system, text)
    assert refusal.value.message.startswith("Put + before")


@pytest.mark.parametrize(
    "label", ["при беге", "под столом", "и бегу", "с разбега", "крадусь", "стреляю", "for the door"]
)
def test_an_ordinary_label_still_follows_a_pool(label):
    assert read("wod", f"ловкость {label}").input == {"traits": ["dexterity"], "label": label}


def test_the_choice_for_a_declined_name_takes_the_place_of_all_its_words():
    with pytest.raises(Refusal) as refusal:
        read("wod", "силу воли 7")
    choices = {each["name"]: each["expression"] for each in refusal.value.extra["choices"]}
    assert read("wod", choices["Сила Воли"]).input == {"traits": ["willpower"], "difficulty": 7}


def test_a_modifier_may_follow_the_difficulty_in_2d6():
    assert read("two_d6", "бластер 6 +1").input == read("two_d6", "бластер +1 6").input
