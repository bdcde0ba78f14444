from tests.people import Table
from tests.sessions.archive.files import export, import_campaign


def totals(person, character):
    ledger = person.get(f"characters/{character}/experience/")
    return [ledger[name] for name in ("earned", "spent", "held", "available")]


def test_a_line_has_its_amount_reason_session_and_giver(table, moth):
    session = table.open_session(moth)
    table.gm.post(f"characters/{moth}/experience/", amount=4, reason="For the roof")
    [line] = table.player.get(f"characters/{moth}/experience/")["results"]
    told = [line[name] for name in ("amount", "reason", "session", "giver")]
    assert told == [4, "For the roof", session, table.gm.id]
    for page in [f"/characters/{moth}/", f"/characters/{moth}/print/", f"/sessions/{session}/"]:
        assert "Experience" in table.player.page(page)
    table.fellow.get(f"characters/{moth}/experience/", 403)


def test_a_group_that_gives_none_sees_none(table, moth):
    session = table.open_session(moth)
    table.gm.post(f"sessions/{session}/end/")
    for page in [f"/characters/{moth}/", f"/campaigns/{table.id}/", f"/sessions/{session}/"]:
        assert "xperience" not in table.player.page(page)


def test_only_a_gm_awards_and_not_their_own_while_there_is_another(table, moth):
    own = table.character(table.gm, "Heron")
    table.player.post(f"characters/{moth}/experience/", 403, amount=1)
    table.gm.post(f"characters/{own}/experience/", amount=1)
    other = table.co_gm()
    assert table.gm.post(f"characters/{own}/experience/", 403, amount=1)["code"] == "own_character"
    other.post(f"characters/{own}/experience/", amount=2)
    assert totals(other, own) == [3, 0, 0, 3]


def test_a_session_awards_all_who_came_each_adjustable(table, moth):
    anvil, lark, idler = (table.character(table.fellow, name) for name in ("Anvil", "Lark", "Idle"))
    session = table.open_session(moth, anvil, lark)
    table.gm.delete(f"sessions/{session}/characters/{anvil}/")
    table.gm.post(f"sessions/{session}/end/")
    assert "Award experience" in table.gm.page(f"/sessions/{session}/")
    shares = [{"character": moth, "amount": 5}, {"character": lark, "amount": 0}]
    table.gm.post(f"sessions/{session}/experience/", amount=3, shares=shares)
    assert [totals(table.gm, each)[0] for each in (moth, anvil, lark, idler)] == [5, 3, 0, 0]
    for person, awarded in [(table.gm, [5, 3, None]), (table.player, [5, None, None])]:
        came = person.get(f"sessions/{session}/recap/")["characters"]
        assert [each["experience"] for each in came] == awarded


def test_a_correction_or_an_undo_cannot_take_what_is_spent(table, moth):
    award = table.gm.post(f"characters/{moth}/experience/", amount=5)
    asked = {"action": "ghouls.add_quality", "input": {"name": "Quick"}}
    proposal = table.player.post(f"characters/{moth}/proposals/", **asked)["id"]
    table.gm.post(f"proposals/{proposal}/approve/", cost=4)
    refused = table.gm.post(f"characters/{moth}/experience/", 409, amount=-2)
    assert refused["code"] == table.gm.undo(award, 409)["code"] == "not_enough_experience"
    correction = table.gm.post(f"characters/{moth}/experience/", amount=-1)
    table.player.undo(correction, 403)
    assert totals(table.player, moth) == [4, 4, 0, 0]


def test_it_travels_in_a_file_and_is_shown_as_brought(table, moth):
    table.gm.post(f"characters/{moth}/experience/", amount=7, reason="For the roof")
    file = table.player.send("GET", f"characters/{moth}/export/").getvalue()
    copy = table.player.call("POST", "characters/import/", file)["id"]
    elsewhere = Table(suffix="-2")
    elsewhere.admit(table.player)
    elsewhere.gm.patch(elsewhere.path(""), approvals=True)
    table.player.post(f"characters/{copy}/join/", campaign=elsewhere.id)
    ledger = elsewhere.gm.get(f"characters/{copy}/experience/")
    assert (ledger["brought"], ledger["results"][0]["campaign_name"]) == (7, "Night")
    assert "brought from outside this campaign: 7" in elsewhere.gm.page(f"/characters/{copy}/")
    moved = import_campaign(table.stranger, export(elsewhere.gm, elsewhere.id))["id"]
    [twin] = table.stranger.get(f"campaigns/{moved}/characters/")["results"]
    [line] = table.stranger.get(f"characters/{twin['id']}/experience/")["results"]
    assert (line["amount"], line["giver_name"], line["elsewhere"]) == (7, "gm", True)
