"""The page's script takes unchanged spans from its last draft, and still shows what was drawn."""

import random

import pytest

from rules.systems import SYSTEMS
from sessions.demo import translated
from sessions.live.drawing import Drawing, marked, unmarked
from tests.browser.test_in_your_hand import hero_of
from tests.browsing import visit
from tests.expecting import expect

PLAY = """async (rounds) => {
    Live.disconnect();
    let pieces = [];
    const shown = [];
    for (const [message, html] of rounds) {
        pieces = Pieces.after(pieces, JSON.parse(message));
        await Live.draw(pieces);
        const fresh = Object.assign(document.createElement("div"), { innerHTML: html });
        shown.push([Live.root.innerHTML, Live.draft.innerHTML, fresh.innerHTML]);
    }
    return shown;
}"""
NOTE_MORPHS = """
  window.morphed = [];
  addEventListener("DOMContentLoaded", () => {
    const morph = Live.morph;
    Live.morph = (part, side) => (morphed.push(part.id), morph(part, side));
  });
"""


def drawings(luck):
    """Spans that nest, repeat, move, empty and come back, a growing list, and attributes."""
    texts, order, entries = dict.fromkeys("abcd", 0), list("abcd"), [0]
    while True:
        texts[luck.choice("abcd")] = luck.randrange(3)
        if luck.random() < 0.2:
            luck.shuffle(order)
        if luck.random() < 0.5:
            entries = [entries[0] + 1, *entries[:3]]
        cards = []
        for name in order[: luck.choice([3, 4, 4, 4])]:
            twin = marked(f"#twin{texts[name]}", f"<p><b>{texts[name]}</b></p> ё" * texts[name])
            card = f"<div>{marked(f'@in-{name}', twin)}</div>"
            cards.append(marked(f"@{name}", f"<section><i>{name}</i>{card}</section>"))
        log = "".join(marked(f"#{n}", f'<li id="e{n}"><b>{n}</b></li>') for n in entries)
        a, b, c, d = texts.values()
        mark = f'<i id="{"new" if d else "old"}" title="{a}"{" hidden" * (a == 1)}></i>'
        form = f'<form id="form"><input value="{b}"></form>'
        rest = f'<div id="rest" title="{c}">{mark}{form}</div>'
        log = f'<ol id="list">{marked("@list", log)}</ol>'
        yield f'<div id="cards">{"".join(cards)}</div>{rest}{log}'


def test_a_page_made_of_kept_spans_is_the_one_that_was_drawn(screens, live_table):
    table, drawing, rounds = live_table(), Drawing(), []
    page = screens.logged_in(f"gm{table.suffix}")
    visit(page, f"/campaigns/{table.id}/dashboard/")
    for _round, html in zip(range(300), drawings(random.Random(1)), strict=False):
        if message := drawing.replace(html):
            rounds.append([message, unmarked(html)])
    for shown, draft, fresh in page.evaluate(PLAY, rounds):
        assert shown == draft == fresh
    assert len(rounds) > 200


def test_a_roll_leaves_the_older_entries_unparsed(screens, live_table):
    table = live_table()
    hero = table.character(table.player)
    table.open_session(hero)
    first = table.player.act(hero, "ghouls.check", attribute="grace")["event"]["id"]
    page = screens.logged_in(f"gm{table.suffix}")
    visit(page, f"/campaigns/{table.id}/dashboard/")
    entry = page.evaluate_handle(f"Live.draft.querySelector('#event-{first}')")
    second = table.player.act(hero, "ghouls.check", attribute="grace")["event"]["id"]
    page.wait_for_selector(f"#event-{second}")
    assert entry.evaluate("entry => Live.draft.contains(entry)")


@pytest.mark.parametrize("key", SYSTEMS)
def test_neither_its_loading_nor_a_roll_morphs_the_whole_sheet(screens, live_table, key):
    table, system = live_table(key), SYSTEMS[key]
    hero = hero_of(table, table.player, "Moth")
    # With the sample's own faces: an outcome that brings a new tray does morph the sheet.
    steps = [*system.sample.past.steps, *system.sample.tonight.steps]
    asked = next(asked for _name, action, asked in steps if action == system.check.name)
    assert asked["faces"]
    page = screens.logged_in(f"player{table.suffix}")
    page.add_init_script(NOTE_MORPHS)
    visit(page, f"/characters/{hero}/")
    assert page.evaluate("morphed") == []
    table.gm.act(hero, system.key_of(system.check), **translated(asked))
    page.wait_for_function("() => morphed.includes('last-roll')")
    assert not {"live", "sheet"} & set(page.evaluate("morphed"))


def test_what_changes_while_a_page_loads_is_drawn(screens, live_table):
    table = live_table()
    hero = table.character(table.player)
    page = screens.logged_in(f"player{table.suffix}")

    def late(route):
        table.player.patch(f"characters/{hero}/", name="Heron")
        route.continue_()

    page.route("**/*live=stream*", late)
    visit(page, f"/characters/{hero}/")
    expect(page.locator("#sheet h1")).to_contain_text("Heron")
