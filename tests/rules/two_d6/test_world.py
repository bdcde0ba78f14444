import re

from rules.table import Party
from rules.two_d6.lore import Lore
from rules.two_d6.names import repeats
from tests.rules.two_d6.playing import edited, refusal, table_with


def row(rows, name):
    return next(row for row in rows if row.name.en == name)


def test_the_apps_own_tables_are_large_enough_and_in_both_languages():
    lore = Lore()
    assert len(lore.vices) >= 36
    assert len(lore.professions) >= 10
    assert len(lore.races) >= 3
    for rows in (lore.vices, lore.professions, lore.races):
        assert all(row.stock and re.match("[А-Я]", row.name.ru) for row in rows)
        assert not repeats(name for row in rows for _language, name in row.name)


def test_contradictions_go_both_ways_and_leave_with_their_vice():
    lore = edited(Lore(), "add_vice", name="Mercy", growth=2)
    mercy = row(lore.vices, "Mercy")
    lore = edited(lore, "contradict", vice=mercy.id, other="grudges")
    assert row(lore.vices, "Vengefulness").contradicts == [mercy.id]
    assert row(lore.vices, "Mercy").contradicts == ["grudges"]
    apart = edited(lore, "contradict", vice="grudges", other=mercy.id, contradicts=False)
    assert row(apart.vices, "Mercy").contradicts == []
    assert edited(lore, "remove_row", table="vices", row=mercy.id) == Lore()


def test_a_professions_skills_are_typed_as_a_list_and_keep_their_translations():
    typed = ["Piloting,  Docking;\ndocking, "]
    lore = edited(Lore(), "edit_profession", row="pilot", skills=typed)
    pilot = row(lore.professions, "Pilot")
    assert [skill.ru.lower() for skill in pilot.skills] == ["пилотирование", "docking"]
    assert not pilot.stock
    late = {"row": "pilot", "skills": ["Repair"], "base": "Piloting, Astrogation"}
    assert refusal(Party(lore, None, {}), "edit_profession", **late).code == "stale_edit"


def test_editing_one_cap_keeps_the_others():
    lore = edited(Lore(), "edit_race", row="voidborn", caps={"will": 9})
    assert row(lore.races, "Voidborn").caps.unusual == [
        ("strength", 8),
        ("endurance", 10),
        ("will", 9),
    ]


def test_a_name_is_not_listed_twice_in_either_language():
    party = Party(Lore(), None, {})
    assert refusal(party, "add_race", name="человек").code == "row_exists"
    at = table_with(language="ru")
    assert refusal(party, "edit_vice", at=at, row="envy", name="Лень").code == "row_exists"
