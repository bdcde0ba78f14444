import pytest
from pydantic import ValidationError

from rules.table import Party
from rules.two_d6.card import tracks
from rules.two_d6.lore import Lore
from tests.rules.two_d6.playing import act, begun, made, refusal, table_with

GAMBLER = made(
    stats={"will": 7},
    skills=[{"name": "Cards", "value": 9}],
    vices=[{"id": "bet", "name": "Gambling"}, {"id": "stim", "name": "Stims", "growth": 3}],
)
ADEPT = made(stats={"midichlorians": 9})


def difficulties(sheet):
    return [vice.difficulty for vice in sheet.vices]


def total(sheet, **trait):
    return act(sheet, "check", [3, 4, 1, 2], difficulty=0, **trait)[1].total


@pytest.mark.parametrize(
    "fields",
    [
        {"vices": [{"name": f"Vice {n}"} for n in range(9)]},
        {"vices": [{"name": "Sloth"}, {"name": "sloth"}]},
        {"skills": [{"name": "Ёрничество"}, {"name": "ерничество"}]},
        {"skills": [{"id": "a", "name": "One"}], "gear": [{"id": "a", "name": "Two"}]},
        {"force": {"points": 1, "maximum": 1}},
        {"stats": {"midichlorians": 3}, "force": {"points": 4}},
        {"stats": {"midichlorians": "many"}},
        {"draft": {"stats": {"slots": []}}},
        {"draft": begun().draft.model_dump() | {"skills": {"slots": [{"throw": 0}]}}},
    ],
)
def test_an_impossible_sheet_is_refused(fields):
    with pytest.raises(ValidationError):
        made(**fields)


@pytest.mark.parametrize(("formula", "speed"), [("average", 7.5), ("sum", 15)])
def test_speed_follows_the_house_rule_unless_the_gm_sets_it(formula, speed):
    rules = table_with(speed=formula).house_rules
    sheet = made(stats={"strength": 9, "agility": 6})
    assert sheet.speed(rules) == speed
    sheet, _ = act(sheet, "correct", speed="3,5")
    assert sheet.speed(rules) == 3.5
    assert act(sheet, "correct", speed=0)[0].speed(rules) == speed


def test_force_points_stay_between_nothing_and_the_maximum():
    assert refusal(ADEPT, "restore_force").code == "force_full"
    sheet, _ = act(ADEPT, "spend_force", points=7)
    assert refusal(sheet, "spend_force", points=3).code == "not_enough_force"
    assert act(sheet, "restore_force", points=50)[1].change == 7
    assert refusal(made(), "spend_force").code == "no_force"


def test_the_pool_follows_midichlorians_until_the_gm_sets_another_maximum():
    sheet, _ = act(ADEPT, "correct", stats={"midichlorians": 5})
    assert (sheet.force.points, sheet.force.maximum) == (5, 5)
    sheet, _ = act(sheet, "correct", force_maximum=20)
    sheet, _ = act(sheet, "correct", stats={"midichlorians": 6})
    assert (sheet.force.points, sheet.force.maximum) == (5, 20)
    assert act(sheet, "correct", stats={"midichlorians": 0})[0].force is None


def test_a_correction_changes_and_reports_only_what_was_given():
    _, result = act(made(stats={"luck": 2}), "correct", level=3, stats={"will": 14})
    changes = [(field.field, field.before, field.after) for field in result.fields]
    assert changes == [("level", 1, 3), ("will", 7, 14)]


def test_a_vice_grows_each_day_until_it_is_indulged():
    party = Party(Lore(), None, {"gambler": GAMBLER, "unmade": begun()})
    for _day in range(2):
        party, result = act(party, "new_day")
    sheet = party.sheets["gambler"]
    assert (result.day, difficulties(sheet), party.sheets["unmade"]) == (3, [8, 12], begun())
    assert act(sheet, "hold_back", [3, 4, 1, 2], vice="stim")[1].against == 15
    sheet, _ = act(sheet, "indulge", vice="stim")
    assert difficulties(sheet) == [8, 6]
    card = tracks(sheet, table_with())
    assert ([vice.name for vice in card.held_back], card.alert) == (["Gambling"], "danger")


def test_holding_back_changes_the_sheet_alike_whatever_the_dice_say():
    won, lost = (act(GAMBLER, "hold_back", f, vice="bet")[0] for f in ([5, 5, 1, 2], [1, 2, 5, 5]))
    assert won == lost
    assert won.vices[0].held_back


def test_the_gm_sets_where_a_difficulty_starts_and_how_it_grows():
    sheet, _ = act(GAMBLER, "adjust_vice", vice="bet", start=10, growth=2)
    assert difficulties(act(sheet, "pass_day")[0]) == [12, 9]


def test_penalties_join_the_rolls_that_they_name():
    sheet, _ = act(GAMBLER, "penalize", vice="bet", stat="will", amount=2)
    sheet, _ = act(sheet, "penalize", vice="bet", skill="cards", amount=4)
    sheet, everything = act(sheet, "penalize", vice="stim")
    sheet, _ = act(sheet, "edit_skill", skill="Cards", name="Poker")
    traits = [{"stat": "will"}, {"skill": "Poker"}, {"stat": "luck"}]
    assert [total(sheet, **trait) for trait in traits] == [14 - 3, 16 - 5, 14 - 1]
    sheet, _ = act(sheet, "lift_penalty", vice="stim", penalty=everything.penalty.id)
    assert total(sheet, stat="luck") == 14


def test_a_cured_vice_stops_growing_and_still_counts():
    sheet = GAMBLER
    for number in range(6):
        sheet, _ = act(sheet, "give_vice", name=f"Habit {number}")
    sheet, _ = act(sheet, "penalize", vice="bet")
    sheet, _ = act(act(sheet, "cure_vice", vice="bet")[0], "pass_day")
    assert (difficulties(sheet)[0], total(sheet, skill="Cards")) == (6, 16)
    assert refusal(sheet, "hold_back", vice="bet").code == "cured"
    assert refusal(sheet, "give_vice", name="Sloth").code == "no_ninth_vice"


def test_a_vice_that_is_written_in_cannot_contradict_either():
    sheet, _ = act(made(), "give_vice", name="жадность")
    assert refusal(sheet, "give_vice", name="Squandering").code == "vice_does_not_fit"


def test_skills_are_raised_within_their_range_and_never_doubled():
    assert act(GAMBLER, "raise_skill", skill="cards")[0].skills[0].value == 10
    assert refusal(GAMBLER, "raise_skill", skill="cards", by=-10).code == "out_of_range"
    assert refusal(GAMBLER, "add_skill", name="CARDS").code == "skill_exists"
    assert refusal(GAMBLER, "edit_skill", skill="Cards", name="A", base="B").code == "stale_edit"
