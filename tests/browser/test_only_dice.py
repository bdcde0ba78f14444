"""A group that only rolls dice meets no more words or controls than in the first release."""

import secrets
import string

import pytest

from tests.browsing import NARROW, snap, tap, visit
from tests.expecting import expect
from tests.people import Table

# Words and controls, as this same walk counted them in release a58a253.
RELEASE = {
    "ghouls": {"creation": (105, 20), "dashboard": (50, 28), "log": (31, 18), "recap": (51, 12)},
    "two_d6": {"creation": (83, 17), "dashboard": (56, 27), "log": (34, 19), "recap": (50, 13)},
    "wod": {"creation": (171, 72), "dashboard": (59, 31), "log": (33, 19), "recap": (52, 13)},
}
# Real dice, since the outcome decides the words.
ROLLS = {
    "ghouls": ("check", {"attribute": "might", "faces": [6, 4]}),
    "two_d6": ("check", {"stat": "strength", "difficulty": 6, "faces": [5, 4, 3, 2]}),
    "wod": ("roll", {"traits": ["willpower"], "faces": [8, 7, 4, 3, 2]}),
}
IN_SIGHT = r"""() => {
  const seen = (element) => {
    const { width, height } = element.getBoundingClientRect();
    const shown = element.checkVisibility({ visibilityProperty: true }) && width > 1 && height > 1;
    return shown && !element.closest(".unseen, .skip, .shapes");
  };
  const all = (selector) => [...document.querySelectorAll(selector)].filter(seen);
  const texts = all("body *:not(option, textarea, time, svg, svg *)")
    .flatMap((element) => [...element.childNodes])
    .map((node) => (node instanceof Text ? node.data : ""))
    .concat(all(":placeholder-shown").map((field) => field.placeholder));
  const controls = all("a[href], button, summary, input, select, textarea");
  return [
    texts.join(" ").match(/\p{L}{2,}/gu),
    controls.map((control) => control.innerText || control.ariaLabel || control.name),
  ];
}"""


@pytest.mark.parametrize("key", RELEASE)
def test_no_screen_has_more_than_in_the_release(screens, server, key):
    # Only letters, so that a username is one word.
    suffix = "".join(secrets.choice(string.ascii_lowercase) for _letter in range(8))
    table = Table(key, server.origin, suffix)
    gm, phone = screens.logged_in(f"gm{suffix}"), screens.logged_in(f"player{suffix}", NARROW)
    met = {}

    phone.goto(f"/characters/new/?campaign={table.id}")
    if key == "wod":
        expect(phone.locator(".wod-spent")).to_be_visible()
    met["creation"] = phone.evaluate(IN_SIGHT)

    hero = table.character(table.player)
    session = table.open_session(hero, **({"kind": "game_day"} if key == "wod" else {}))
    action, asked = ROLLS[key]
    table.player.act(hero, f"{key}.{action}", **asked)
    visit(gm, f"/{table.path('dashboard/')}")
    met["dashboard"] = gm.evaluate(IN_SIGHT)
    visit(phone, f"/{table.path('log/')}")
    met["log"] = phone.evaluate(IN_SIGHT)
    tap(gm, "text=End the session")
    gm.wait_for_url(f"**/sessions/{session}/")
    met["recap"] = gm.evaluate(IN_SIGHT)

    for screen, in_sight in met.items():
        for things, most in zip(in_sight, RELEASE[key][screen], strict=True):
            assert len(things) <= most, (screen, things)


@pytest.mark.parametrize(("key", "chief", "every"), [("two_d6", 3, 14), ("wod", 0, 9)])
def test_the_cards_stats_unfold_when_asked_or_with_an_npc(screens, live_table, key, chief, every):
    table = live_table(key)
    hero, dashboard = table.character(table.player), f"/{table.path('dashboard/')}"
    table.open_session(hero, **({"kind": "game_day"} if key == "wod" else {}))
    gm = screens.logged_in(f"gm{table.suffix}")
    stats = gm.locator(f"#card-{hero} .stats > [title]:visible")
    visit(gm, dashboard)
    expect(stats).to_have_count(chief)
    tap(gm, "#session-menu summary")
    tap(gm, "label:has(> #all-stats)")
    visit(gm, dashboard)
    expect(stats).to_have_count(every)
    tap(gm, "#session-menu summary")
    snap(gm, f"all-stats-{key}")
    tap(gm, "label:has(> #all-stats)")
    expect(stats).to_have_count(chief)
    table.gm.post(table.path("npcs/"), name="Rat")
    expect(stats).to_have_count(every)
