from tests.sessions.wiki.writing import id_of, titles, write


def shown(person):
    return [item["url"] for item in person.get("me/inbox/")["results"] if item["kind"] == "page"]


def test_show_now_waits_for_each_reader_until_they_have_seen_it(table):
    letter = write(table.gm, table)
    assert table.gm.post(f"{letter}show/", 409)["code"] == "no_readers"
    assert table.gm.post(f"{letter}show/", readers=[table.player.id]) == {"to": [table.player.id]}
    table.gm.post(f"{letter}show/")
    assert (shown(table.player), shown(table.fellow)) == ([f"/{letter}"], [])
    table.player.post(f"{letter}show/", 403)
    table.player.post(f"{letter}seen/")
    assert shown(table.player) == []


def test_a_page_that_is_taken_back_leaves_the_inbox_for_good(table):
    page = write(table.gm, table, readers="table")
    table.gm.post(f"{page}show/")
    table.gm.patch(page, readers=[table.fellow.id])
    table.gm.patch(page, readers="table")
    assert (len(shown(table.player)), len(shown(table.fellow))) == (0, 1)
    table.gm.delete(page)
    assert shown(table.fellow) == []


def test_from_a_sessions_dashboard_it_goes_to_that_sessions_players(table, moth):
    page, session = write(table.gm, table, readers="table"), table.open_session(moth)
    assert table.gm.post(f"{page}show/", session=session) == {"to": [table.player.id]}


def test_a_pin_follows_its_plan_to_the_dashboard(table):
    page = write(table.gm, table)
    plan = table.gm.post(table.path("plans/"), title="Hunt", at="2999-01-01T00:00:00Z")["id"]
    for _twice in range(2):
        assert table.gm.call("PUT", f"{page}pins/{plan}/")["pins"] == [plan]
    assert f'href="/{page}"' in table.gm.page(f"/{table.path('')}").partition("plan-")[2]
    session = table.gm.post(f"plans/{plan}/open/")["id"]
    assert table.gm.get(page)["pins"] == [session]
    assert f'href="/{page}" data-handout' in table.gm.page(f"/{table.path('dashboard/')}")
    assert table.gm.delete(f"{page}pins/{session}/")["pins"] == []
    assert "pages-tool" not in table.gm.page(f"/{table.path('dashboard/')}")
    table.gm.call("PUT", f"{page}pins/{id_of(page)}/", expect=404)


def test_a_gm_who_plays_in_a_game_reads_its_pages_as_a_player_until_it_ends(table):
    rival = table.co_gm()
    heron, plot = table.character(rival, "Heron"), write(table.gm, table, "Plot")
    city = write(table.gm, table, "City", readers="table", gm_text="Hush")
    table.gm.patch(city, gm_text_shared=True)
    plan = table.gm.post(table.path("plans/"), title="Hunt", at="2999-01-01T00:00:00Z")["id"]
    for page in (plot, city):
        table.gm.call("PUT", f"{page}pins/{plan}/")
    assert titles(rival, table) == ["City", "Plot"]
    rival.post(f"plans/{plan}/sign-ups/", character=heron)
    assert titles(rival, table) == ["City"]
    table.gm.delete(f"plans/{plan}/")
    assert titles(rival, table) == ["City"]
    table.gm.undo(table.gm.events(table.id)[-1])
    session = table.gm.post(f"plans/{plan}/open/")["id"]
    table.gm.post(f"sessions/{session}/pause/")
    rival.post(f"characters/{heron}/give/", 403, user=table.player.id)
    assert titles(rival, table) == ["City"]
    assert "Hush" not in str(rival.get(city))
    rival.delete(f"{city}pins/{session}/", 403)
    table.gm.post(f"sessions/{session}/end/")
    assert titles(rival, table) == ["City", "Plot"]
