from sessions.chat.service import JOINER
from tests.sessions.chat.chatting import Chat, deliver_all, outgoing


def test_a_plan_is_posted_in_the_gms_zone_and_stays_text(table, chats, clock):
    new = {"title": "Café", "at": "2099-03-01T16:00:00Z", "seats": 3, "notes": "a trap"}
    plan = table.gm.post(table.path("plans/"), **new, pitch="\\# Come\n\n@everyone **now**")["id"]
    path = f"plans/{plan}/post/"
    assert table.gm.post(path, 409)["code"] == "no_chat"
    Chat(table), Chat(table, "telegram")
    table.player.post(path, 403)
    table.gm.post(path, 400, zone="../etc")
    assert table.gm.post(path, 202, zone="Europe/Moscow") == {"chats": 2}
    deliver_all()
    for service in ("webhooks", "/bot"):
        assert chats.has("00 (Europe/Moscow)", service)
        assert chats.has("1 March 2099, 19", service)
        assert chats.has("Seats taken: 0 of 3", service)
        assert f"{JOINER}# Come" in chats.lines(service)
    assert not chats.has("@everyone")
    assert not chats.has("a trap")


def test_only_the_players_version_of_a_recap_is_posted(table, moth):
    session = table.open_session(moth)
    table.gm.post(table.path("npcs/"), name="Gourmet", hidden=True, session=session)
    failing = {"attribute": "might", "faces": [1, 1]}
    table.player.act(moth, "ghouls.check", **failing, label="in the open")
    table.player.act(moth, "ghouls.check", **failing, label="hushed", visibility="private")
    table.gm.patch(f"sessions/{session}/", summary="word " * 5000)
    Chat(table)
    table.player.post(f"sessions/{session}/recap/post/", 403)
    table.gm.post(f"sessions/{session}/recap/post/", 202)
    assert len("".join(outgoing())) < 6100
    table.gm.patch(f"sessions/{session}/", summary="")
    table.gm.post(f"sessions/{session}/recap/post/", 202)
    posted = "\n".join(outgoing())
    assert "in the open" in posted
    assert "hushed" not in posted
    assert "Gourmet" not in posted
