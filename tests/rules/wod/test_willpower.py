from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.refusals import Refusal
from tests.rules.wod.playing import WOD, Play

LINES = list(WOD.lists["lines"])
WAYS = {
    "nature": LINES,
    "sleep": LINES,
    "meditation": LINES,
    "quintessence": ["mage", "enlightened", "sorcerer", "extraordinary", "psychic"],
    "caern": ["werewolf"],
    "cemeteries": ["changeling"],
    "mystery": ["vampire"],
    "petersburg": LINES,
}
SPENDS = {
    "resist": ("spend", {"purpose": "resist"}),
    "power": ("spend", {"purpose": "power"}),
    "other": ("spend", {"purpose": "other"}),
    "no_botch": ("roll", {"pool": 1, "willpower": "no_botch", "faces": [3]}),
    "auto_success": ("roll", {"pool": 1, "willpower": "auto_success", "faces": [3]}),
    "retry": ("retry", {"faces": [3]}),
}


def by(way):
    places = [place.id for place in WOD.lore().places]
    return {"source": "place", "place": way} if way in places else {"source": way}


def resting(**sheet):
    play = Play(phase="action", **sheet)
    play.do("begin_phase", phase="rest")
    return play


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("way", WAYS)
def test_each_line_against_each_way_to_regain(line, way):
    play = resting(line=line)
    offered = {o.place.id if o.place else o.key for o in WOD.view(play.sheet, play.table).ways}
    assert (way in offered) == (line in WAYS[way])
    if line not in WAYS[way]:
        assert play.refusal("recover", **by(way)) == "other_line"
        return
    once_a_module = way in ("nature", "quintessence")
    limit = "used_this_module" if once_a_module else "used_tonight"
    assert play.do("recover", **by(way)).points == play.points == 4
    assert play.refusal("recover", **by(way)) == limit
    play.do("begin_phase", phase="rest")
    if once_a_module:
        assert play.refusal("recover", gm=True, **by(way)) == limit
        play.enter(WOD.begin(WOD.opening()))
    before = play.points
    assert play.do("recover", **by(way)).points == before + 1


@pytest.mark.parametrize("way", WAYS)
def test_where_each_way_works(way):
    line = WAYS[way][0]
    for kind in ("game_day", "downtime", "no_session"):
        assert Play(kind, line=line).refusal("recover", **by(way)) == "outside_module"
    acting, preparing = Play(phase="action", line=line), Play(line=line)
    if way in ("nature", "quintessence"):
        assert acting.do("recover", **by(way)).points == 4
    else:
        assert acting.refusal("recover", **by(way)) == "mid_action"
    if way == "petersburg":
        assert preparing.refusal("recover", **by(way)) == "rest_only"
    else:
        assert preparing.do("recover", **by(way)).points == 4
    alone = Play("alone", line=line)
    assert [alone.do("recover", **by(way)).points for _twice in "12"] == [4, 5]


@pytest.mark.parametrize("way", WAYS)
def test_a_full_pool_uses_up_nothing(way):
    play = resting(line=WAYS[way][0], points=8)
    assert play.refusal("recover", **by(way)) == "willpower_full"
    play.do("spend", purpose="resist")
    assert play.do("recover", **by(way)).points == 8


def test_a_night_gives_sleep_one_place_and_petersburg():
    play = resting(line="werewolf", points=1)
    den = play.do("add_place", name="Den").place.id
    for way in ("petersburg", "meditation", "caern"):
        play.do("recover", **by(way))
    assert play.points == 4
    assert play.refusal("recover", source="sleep") == "used_tonight"
    assert play.refusal("recover", source="place", place=den) == "one_place_a_night"


def test_the_gm_records_a_second_show_but_not_a_second_stay():
    vampire, werewolf = resting(line="vampire"), resting(line="werewolf")
    vampire.do("recover", **by("mystery"))
    assert vampire.do("recover", gm=True, **by("mystery")).points == 5
    werewolf.do("recover", **by("caern"))
    assert werewolf.refusal("recover", gm=True, **by("caern")) == "used_tonight"


def test_petersburg_gives_the_wyrms_servants_nothing():
    assert resting(serves_wyrm=True).refusal("recover", **by("petersburg")) == "other_line"


def test_quintessence_is_paid_for():
    play = Play("alone", line="psychic", pools=[{"id": "quintessence", "points": 1}])
    play.do("recover", source="quintessence")
    assert play.card.pool.points == 0
    assert play.refusal("recover", source="quintessence") == "no_quintessence"


def test_an_award_stops_at_the_rating_and_long_sleep_needs_a_night():
    play = Play(phase="action")
    assert play.refusal("award", long_sleep=True) == "mid_action"
    assert play.do("award").points == 4
    play.do("begin_phase", phase="preparation")
    assert play.do("award", points=10, long_sleep=True).gained == 4
    assert play.refusal("award") == "willpower_full"
    assert Play("no_session").do("award").points == 4


@pytest.mark.parametrize("spend", SPENDS)
@pytest.mark.parametrize(
    ("kind", "switch", "allowed", "code"),
    [
        ("module", "none", SPENDS, None),
        ("alone", "none", SPENDS, None),
        ("game_day", "rolls_only", ["resist", "power", "other"], "game_day"),
        ("game_day", "none", [], "game_day"),
        ("downtime", "rolls_only", ["power"], "downtime"),
        ("no_session", "none", ["power"], "downtime"),
    ],
)
def test_where_each_spend_works(spend, kind, switch, allowed, code):
    play = Play(kind, line="mage", rules={"game_day_spending": switch})
    play.do("roll", pool=1, faces=[3])
    name, asked = SPENDS[spend]
    if spend in allowed:
        play.do(name, **asked)
        assert play.points == (3 if code == "downtime" else 2)
    else:
        assert play.refusal(name, **asked) == code


def test_downtime_counts_an_empty_pool_as_full():
    result = Play("downtime", points=0).do("spend", purpose="power")
    assert (result.free, result.points, result.turning_points()) == (True, 0, [])


@pytest.mark.parametrize("until", ["a point", "hand_back", "another session"])
def test_the_storyteller_has_control_from_the_last_point(until):
    play = Play(points=1)
    assert play.card.alert == "danger"
    assert play.do("roll", pool=1, willpower="no_botch", faces=[9]).outcome == "success"
    assert (play.card.alert, play.card.taken_over) == ("alarm", True)
    assert play.refusal("roll", pool=1) == "storyteller_has_control"
    assert play.refusal("spend", purpose="resist") == "no_willpower"
    assert play.do("roll", gm=True, pool=1, faces=[9]).outcome == "success"
    if until == "a point":
        play.do("recover", source="nature")
    elif until == "hand_back":
        play.do("hand_back")
    else:
        play.enter(WOD.begin(WOD.opening(kind="game_day")))
    assert not play.card.taken_over
    assert play.do("roll", pool=1, faces=[9]).outcome == "success"


def test_a_module_replaces_the_points_once():
    play = Play("no_session", points=8)
    assert play.refusal("start_module") == "no_module"
    play.enter(WOD.begin(WOD.opening()))
    assert play.points == 5
    assert play.refusal("start_module") == "already_started"


def test_a_sheet_that_has_not_thrown_its_own_die_spends_nothing():
    play = Play("no_session")
    play.enter(WOD.begin(WOD.opening(own_dice=True)))
    for name, asked in [SPENDS["power"], SPENDS["no_botch"], ("recover", by("nature"))]:
        assert play.refusal(name, **asked) == "starting_willpower_due"
    play.do("start_module", faces=[2], label="Slept badly")
    assert (play.points, play.sheet.modules[0].note) == (6, "Slept badly")
    play.do("explain_start", note="An old wound")
    assert play.sheet.modules[0].note == "An old wound"


STEPS = st.one_of(
    st.sampled_from([*SPENDS.values(), *(("recover", by(way)) for way in WAYS)]),
    st.sampled_from([("hand_back", {}), ("roll", {"pool": 1, "faces": [3]})]),
    *(
        st.tuples(st.just(name), st.fixed_dictionaries({field: values}))
        for name, field, values in [
            ("award", "points", st.integers(1, 10)),
            ("correct", "points", st.integers(0, 10)),
            ("correct", "arcs", st.integers(0, 2)),
            ("rate_willpower", "rating", st.integers(1, 10)),
            ("start_module", "faces", st.integers(1, 10).map(lambda face: [face])),
            ("begin_phase", "phase", st.sampled_from(["preparation", "action", "rest"])),
            ("enter", "kind", st.sampled_from(["module", "game_day", "downtime"])),
        ]
    ),
)


@given(
    st.sampled_from(LINES),
    st.sampled_from(["module", "alone"]),
    st.integers(0, 8),
    st.lists(st.tuples(STEPS, st.booleans()), min_size=10, max_size=40),
)
def test_points_stay_within_zero_and_the_rating(line, kind, points, steps):
    play = Play(kind, line=line, points=points)
    for (name, asked), gm in steps:
        with suppress(Refusal):
            if name != "enter":
                play.do(name, gm=gm, **asked)
            elif kind == "module":
                play.enter(WOD.begin(WOD.opening(**asked)))
        assert 0 <= play.points <= play.sheet.willpower.rating <= 8 + play.sheet.arcs
        assert not (play.card.taken_over and play.points)
