"""Everyone has one turn in a round, however the order is changed in the middle of it."""

import pytest

from sessions.turns.models import TurnOrder
from tests.people import Table
from tests.sessions.archive.files import export, import_campaign


class Fight:
    def __init__(self, gm, campaign):
        self.gm, self.campaign, self.path = gm, campaign, f"campaigns/{campaign}/turns/"

    def entry(self, name):
        [found] = [e["id"] for e in self.gm.get(self.path)["entries"] if e["name"] == name]
        return f"{self.path}entries/{found}/"

    def edit(self, name, **edit):
        self.gm.patch(self.entry(name), **edit)

    def now(self):
        turns = self.gm.get(self.path)
        [name] = [e["name"] for e in turns["entries"] if e["id"] == turns["current"]]
        return f"{name}{turns['round']}"

    def next(self, times=1):
        """Who gets each turn, and in which round."""
        given = []
        for _turn in range(times):
            self.gm.post(f"{self.path}next/")
            given.append(self.now())
        return " ".join(given)

    def undo(self, times=1):
        events = sorted(self.gm.events(self.campaign), key=lambda event: -event["seq"])
        for event in [e for e in events if e["action"].startswith("turns.")][:times]:
            self.gm.undo(event)


@pytest.fixture
def cast(table):
    return {name: table.character(table.player, name) for name in "ABCD"}


@pytest.fixture
def fight(table, cast):
    """A 18, B 15, C 12 and D 9, on B's turn."""
    fight = Fight(table.gm, table.id)
    table.gm.post(fight.path)
    for name, number in zip("ABCD", (18, 15, 12, 9), strict=True):
        fight.edit(name, number=number)
    assert fight.next() == "B1"
    return fight


@pytest.mark.parametrize(
    ("name", "edit", "turns"),
    [
        ("B", {"number": 1}, "C1 D1 A2 C2 D2 B2"),
        ("B", {"number": None}, "C1 D1 A2 C2 D2 B2"),
        ("B", {"number": 20}, "C1 D1 B2 A2 C2 D2"),
        ("A", {"number": 1}, "C1 D1 B2 C2 D2 A2"),
        ("D", {"number": 20}, "D1 C1 D2 A2 B2 C2"),
        ("B", {"move": "later"}, "C1 D1 A2 C2 B2 D2"),
        ("B", {"move": "earlier"}, "C1 D1 B2 A2 C2 D2"),
        ("A", {"move": "later"}, "C1 D1 B2 A2 C2 D2"),
        ("C", {"move": "earlier"}, "C1 D1 A2 C2 B2 D2"),
    ],
)
def test_a_move_neither_takes_a_turn_nor_gives_a_second(fight, name, edit, turns):
    fight.edit(name, **edit)
    assert (fight.now(), fight.next(6)) == ("B1", turns)


def test_a_later_round_forgets_who_acted_in_the_one_before(fight):
    assert fight.next(4) == "C1 D1 A2 B2"
    fight.edit("B", number=1)
    assert fight.next(3) == "C2 D2 A3"


def test_a_newcomer_above_the_marker_waits_and_one_below_it_does_not(fight):
    fight.gm.post(f"{fight.path}entries/", name="E", number=20)
    fight.gm.post(f"{fight.path}entries/", name="F", number=10)
    assert fight.next(5) == "C1 F1 D1 E2 A2"


def test_removing_whoever_acts_passes_the_turn_to_the_first_who_waits(fight):
    fight.edit("B", number=1)
    fight.gm.delete(fight.entry("B"))
    assert (fight.now(), fight.next(2)) == ("C1", "D1 A2")


def test_removing_the_last_to_act_begins_a_round_even_from_the_top(fight):
    fight.next(2)
    fight.edit("D", number=20)
    fight.gm.delete(fight.entry("D"))
    assert (fight.now(), fight.next(3)) == ("A2", "B2 C2 A3")


def test_a_turn_that_falls_to_someone_as_a_character_leaves_counts_too(table, fight, cast):
    fight.edit("B", number=1)
    table.player.post(f"characters/{cast['B']}/archive/")
    assert (fight.now(), fight.next(2)) == ("C1", "D1 A2")


def test_an_undone_turn_is_owed_again(fight):
    fight.edit("B", number=1)
    fight.next(3)
    fight.undo(3)
    assert (fight.now(), fight.next(3)) == ("B1", "C1 D1 A2")


def test_a_new_fight_forgets_who_acted(table, fight):
    fight.next()
    table.gm.post(fight.path)
    assert fight.next(4) == "B1 C1 D1 A2"


def test_an_imported_fight_goes_on_where_it_stopped(table, fight):
    fight.edit("B", number=1)
    made = import_campaign(table.stranger, export(table.gm, table.id))
    assert Fight(table.stranger, made["id"]).next(3) == "C1 D1 A2"


def test_in_an_order_of_an_earlier_release_those_above_the_marker_have_acted(fight):
    order = TurnOrder.objects.get()
    for entry in order.entries:
        del entry["acted"]
    order.save()
    fight.edit("B", number=1)
    assert fight.next(3) == "C1 D1 A2"


def test_a_player_ends_their_own_turn_once_and_nobody_elses(table, fight):
    first, second = fight.entry("B"), fight.entry("C")
    assert table.fellow.post(f"{first}end/", 403)["code"] == "gm_only"
    assert table.player.post(f"{second}end/", 409)["code"] == "not_your_turn"
    table.player.post(f"{first}end/")
    table.player.post(f"{first}end/", 409)
    assert (fight.now(), table.gm.events(table.id)[-1]["by_gm"]) == ("C1", False)
    table.player.undo(table.player.events(table.id)[-1])
    assert fight.now() == "B1"


def put_out(table, character):
    for _wound in range(4):
        table.gm.act(character, "ghouls.wound")


def test_whoever_is_out_is_passed_over_until_they_are_healed(table, cast, fight):
    put_out(table, cast["C"])
    assert fight.next() == "D1"
    table.gm.act(cast["C"], "ghouls.heal")
    put_out(table, cast["A"])
    assert fight.next(3) == "B2 C2 D2"
    table.gm.post(fight.path)
    assert fight.now() == "B1"


def test_if_all_are_out_the_turn_still_passes(table, cast, fight):
    for character in cast.values():
        put_out(table, character)
    assert fight.next(4) == "C1 D1 A2 B2"


def test_an_incapacitated_character_is_passed_over(db):
    table = Table("wod")
    cast = [table.character(table.player, name) for name in "ABC"]
    table.gm.act(cast[1], "wod.damage", kind="lethal", levels=7)
    table.gm.post(table.path("turns/"))
    assert Fight(table.gm, table.id).next(2) == "C1 A2"


def test_whoever_leaves_the_session_leaves_its_turns_and_the_inbox_agrees(table, cast):
    session = table.open_session(*cast.values())
    fight = Fight(table.gm, table.id)
    table.gm.post(fight.path)
    table.gm.delete(f"sessions/{session}/characters/{cast['B']}/")
    assert fight.next() == "C1"
    assert [item["text"] for item in table.player.get("me/inbox/")["results"]] == ["Your turn: C"]
    refused = table.gm.post(f"{fight.path}entries/", 409, character=cast["B"])
    assert refused["code"] == "left_session"


def test_a_turn_at_a_table_where_the_character_does_not_sit_is_not_in_the_inbox(table, cast):
    here, _there = table.open_session(cast["A"]), table.open_session(cast["B"])
    table.gm.post(table.path("turns/"), session=here, characters=[cast["B"], cast["A"]])
    assert table.player.get("me/inbox/")["results"] == []
