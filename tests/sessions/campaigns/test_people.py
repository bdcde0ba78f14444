def test_a_revoked_invite_admits_nobody_and_its_players_stay(table):
    table.player.delete(f"invites/{table.invite}/", 403)
    table.gm.delete(f"invites/{table.invite}/")
    table.stranger.post(f"invites/{table.invite}/accept/", 404)
    fresh = table.gm.post(table.path("invites/"))
    assert fresh["links"][0]["qr"].startswith("data:image/svg+xml")
    assert table.stranger.post(f"invites/{fresh['code']}/accept/")["role"] == "player"
    assert len(table.player.get(table.path("members/"))["results"]) == 4


def test_only_a_gm_is_told_the_invite_code(table):
    assert table.player.get(table.path(""))["invite_code"] is None
    for page in (f"/campaigns/{table.id}/", f"/campaigns/{table.id}/settings/"):
        assert table.invite not in table.player.page(page)
        assert table.invite in table.gm.page(page)


def test_a_gm_who_opens_the_invite_stays_a_gm(table):
    assert table.gm.post(f"invites/{table.invite}/accept/")["role"] == "gm"


def test_a_removed_member_keeps_their_character(table, moth):
    table.gm.delete(table.path(f"members/{table.player.id}/"))
    table.player.get(table.path(""), 404)
    assert table.player.get(f"characters/{moth}/")["campaign"] is None
    table.player.act(moth, "ghouls.feed", 201)


def test_the_last_gm_hands_over_before_leaving(table):
    path = table.path(f"members/{table.gm.id}/")
    assert table.gm.delete(path, 409)["code"] == "last_gm"
    assert table.gm.patch(path, 409, role="player")["code"] == "last_gm"
    heir = table.co_gm()
    table.gm.delete(path)
    heir.get(table.path("dashboard/"), 200)
