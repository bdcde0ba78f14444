"""What creation has cost. It refuses nothing."""

import pytest

from tests.people import Table
from tests.rules.wod.playing import WOD, Play

ONES = dict.fromkeys(WOD.sheet().attributes.model_dump(), 1)


def costs(play):
    budget = WOD.appraise(play.sheet, play.table)
    assert budget.freebies == sum(part.freebies for part in budget.parts)
    return {part.part: part.freebies for part in budget.parts if part.freebies}


def rows(*dots):
    return [{"name": f"Row {n}", "dots": count} for n, count in enumerate(dots)]


@pytest.mark.parametrize(
    ("lines", "budget"),
    [
        ("vampire werewolf", ([7, 5, 3], [13, 9, 5], 5, 3, 0, 15)),
        ("changeling", ([7, 5, 3], [13, 9, 5], 5, 3, 5, 15)),
        ("mage enlightened", ([7, 5, 3], [13, 9, 5], 7, 6, 0, 15)),
        ("sorcerer extraordinary psychic", ([6, 4, 3], [11, 7, 4], 5, 5, 0, 21)),
        ("mortal other", ([6, 4, 3], [11, 7, 4], 5, 0, 0, 21)),
    ],
)
def test_the_usual_budgets(lines, budget):
    found = [b for b in WOD.lore().budgets if b.id in lines.split()]
    told = [
        (b.attribute_groups, b.ability_groups, b.backgrounds, b.powers, b.realms, b.freebies)
        for b in found
    ]
    assert told == [budget] * len(lines.split())


def test_a_vampires_dots_past_the_budget_are_priced():
    virtues = {"conscience": 4, "self_control": 3, "courage": 4}
    play = Play(
        line="vampire",
        attributes=ONES
        | {"strength": 5, "charisma": 5, "appearance": 2, "wits": 5, "perception": 4},
        talents=rows(5, 1),
        skills=rows(5, 5, 3),
        backgrounds=rows(5, 2),
        powers=rows(3, 1),
        merits=rows(3),
        flaws=rows(2),
        pools=[{"id": name, "dots": dots} for name, dots in (virtues | {"humanity": 8}).items()],
    )
    assert costs(play) == {
        **{"physical": 5, "backgrounds": 2, "powers": 7, "virtues": 2},
        **{"humanity": 2, "willpower": 4, "merits": 3, "flaws": -2},
    }


def test_arts_realms_and_arete_have_prices_of_their_own():
    realms = [{"id": "actor", "dots": 5}, {"name": "Сцена", "dots": 2}]
    plain = {"attributes": ONES, "willpower": {"rating": 5}}
    changeling = Play(line="changeling", powers=[*rows(4), *realms], **plain)
    assert costs(changeling) == {"arts": 5, "realms": 4}
    assert costs(Play(line="mage", pools=[{"id": "arete", "dots": 3}], **plain)) == {"arete": 8}


def test_the_gm_edits_the_budget_and_sees_the_sum_when_approving(db):
    table = Table("wod")
    sheet = {"line": "mage", "backgrounds": rows(10)}
    new = {"system": "wod", "campaign": table.id, "sheet": sheet}
    assert table.player.post("characters/budget/", **new)["budget"]["freebies"] == 3
    table.stranger.post("characters/budget/", 404, **new)
    assert table.player.get("characters/")["results"] == []

    actions = table.path("actions/wod.")
    table.player.post(f"{actions}edit_budget/", 403, line="mage", freebies=99)
    table.gm.post(f"{actions}edit_budget/", 400, line="mage", attribute_groups=[7, 5])
    table.gm.submit(
        "wod.edit_budget", table.id, line="mage", attribute_groups="3 / 8 / 5", freebies="20"
    )
    priced = table.gm.post(f"{actions}edit_freebie_prices/", background=7)
    vera = table.player.post("characters/", name="Vera", **new)["id"]
    assert table.fellow.get(f"characters/{vera}/")["budget"] is None
    for path in (f"/characters/{vera}/", f"/campaigns/{table.id}/dashboard/"):
        assert "Freebies spent: 21 of 20" in table.gm.page(path)
    table.open_session()
    assert "Freebies spent: 21 of 20" in table.gm.page(f"/campaigns/{table.id}/dashboard/")
    assert "8/5/3" in table.player.page(f"/rules/wod/?campaign={table.id}")
    table.gm.undo(priced)
    assert table.gm.get(f"characters/{vera}/")["budget"]["freebies"] == 3
