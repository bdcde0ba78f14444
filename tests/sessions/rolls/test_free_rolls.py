import pytest

from tests.people import Table


def test_a_free_roll_takes_its_label_from_trailing_words(table, moth):
    session = table.open_session(moth)
    event = table.player.post(table.path("rolls/"), expression="2к6 + 3 прыжок", faces=[4, 2])[
        "event"
    ]
    assert (event["result"]["total"], event["label"], event["session"]) == (9, "прыжок", session)


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"expression": "4d6k3"}, "unclear_expression"),
        ({"expression": "2d6", "faces": [1]}, "more_dice_needed"),
        ({"expression": "2d6", "faces": [1, 2, 3]}, "too_many_dice"),
    ],
)
def test_a_refused_free_roll_logs_nothing(table, asked, code):
    before = table.gm.events(table.id)
    assert table.player.post(table.path("rolls/"), 400, **asked)["code"] == code
    assert table.gm.events(table.id) == before


def test_a_form_reads_faces_of_large_dice_whole(table, moth):
    form = {"expression": "2d20", "faces": "17, 12"}
    table.player.browser().post(f"/do/roll_as_character/{moth}/", form)
    assert table.gm.events(table.id)[-1]["result"]["total"] == 29


def test_a_label_does_not_push_out_the_words_after_the_dice(table):
    def label(expression, label):
        asked = {"expression": expression, "label": label}
        return table.player.post(table.path("rolls/"), **asked)["event"]["label"]

    assert label("2d6 at the orc", "Attack") == "Attack: at the orc"
    assert label("2d6 Attack", "Attack") == label("2d6", "Attack") == "Attack"


def test_a_form_takes_the_zeros_of_real_dice(table, moth):
    form = {"expression": "d100 + d100 + d10", "faces": "00 07 0"}
    table.player.browser().post(f"/do/roll_as_character/{moth}/", form)
    assert table.gm.events(table.id)[-1]["result"]["total"] == 117


def test_a_pool_takes_the_zeros_of_real_dice(db):
    table = Table("wod")
    path = f"/do/wod.roll/{table.character(table.player)}/"
    browser = table.player.browser()
    for typed, faces in [("701", [7, 10, 1]), ("7100", [7, 10, 10]), ("7 1 0", [7, 1, 10])]:
        assert browser.post(path, {"pool": "3", "faces": typed}).status_code == 200
        assert [die["face"] for die in table.gm.events(table.id)[-1]["dice"]] == faces
    short = browser.post(path, {"pool": "3", "faces": "710"})
    assert "put a space between them" in short.json()["detail"]


@pytest.mark.parametrize(
    ("system", "expression", "text", "label"),
    [
        ("ghouls", "2к6-1 прыжок", "2d6 − 1: the faces are added up", "прыжок"),
        ("ghouls", "5 jump", "5: no dice, only arithmetic", "jump"),
        (
            "two_d6",
            "4d6dl1 + d4!",
            "4d6dl1 + 1d4!: 4d6 — drop the lowest 1; 1d4 — a top face adds a die; "
            "the faces are added up",
            "",
        ),
        (
            "ghouls",
            "6d10 t7 f1 <b>old",
            "6d10>=7f1: 7 or more is a success; 1 takes one away; the total is the successes",
            "<b>old",
        ),
        ("wod", "3+2 сл 8 взлом", "5d10, difficulty 8", "взлом"),
        (
            "wod",
            "/l 5 h2 spec",
            "5d10, difficulty 6 · A 10 counts twice · Legendary · Hunger dice: 2",
            "",
        ),
        ("wod", "/s 3", "3d10, difficulty 6 · Soak", ""),
        ("wod", "/h 2", "Hunger check: 2d10", ""),
    ],
)
def test_a_preview_says_what_the_roll_then_does(db, system, expression, text, label):
    table = Table(system)
    for place in [table.path(""), f"characters/{table.character(table.player)}/"]:
        before = table.gm.events(table.id)
        preview = table.player.post(f"{place}rolls/preview/", 200, expression=expression)
        assert (preview["text"], preview["label"], preview["refusal"]) == (text, label, None)
        assert table.gm.events(table.id) == before
        event = table.player.post(f"{place}rolls/", 201, expression=expression)["event"]
        assert (event["action"], event["label"]) == (preview["action"], label)
        assert preview["plan"] == {name: event["result"][name] for name in preview["plan"]} != {}


def test_a_preview_gives_the_refusal_that_the_roll_would(table):
    preview = table.player.post(table.path("rolls/preview/"), 200, expression="d20 adv")
    refused = table.player.post(table.path("rolls/"), 400, expression="d20 adv")
    assert preview["refusal"].pop("choices") == []
    assert preview["refusal"] == {name: refused[name] for name in ["code", "detail", "position"]}
    assert preview["plan"] is None


def test_only_those_who_may_roll_get_a_preview(table, moth):
    table.stranger.post(table.path("rolls/preview/"), 404, expression="d6")
    table.stranger.post(f"characters/{moth}/rolls/preview/", 404, expression="d6")
    table.fellow.post(f"characters/{moth}/rolls/preview/", 403, expression="d6")


def test_a_preview_on_a_page_keeps_a_label_as_text(table):
    path = f"/do/preview_at_table/{table.id}/"
    shown = table.player.browser().post(path, {"expression": "d6 <b>bold"}).text
    assert "<q>&lt;b&gt;bold</q>" in shown
    assert table.player.browser().post(path, {"expression": " "}).text.strip() == ""
