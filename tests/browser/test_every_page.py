"""Each page in the URL conf, in both languages and at both widths, dark and light."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from rules.systems import SYSTEMS
from sessions.urls import urlpatterns
from tests.axe import violations
from tests.browser.samples import play_the_sample
from tests.browsing import LAPTOP, snap, tap, visit
from tests.expecting import expect
from tests.sessions.ways_out import page_paths
from tests.sessions.wiki.writing import id_of, upload, write

NOT_PAGES = {"/healthz", "/language/", "/inbox/", "/manifest.webmanifest"}
# They have nothing of a system's but its colours.
IN_COMMON = {"pages", "page", "edit_page", "page_versions", "search", "chat", "proof"}
IN_COMMON |= {"versions", "note_versions", "session_versions", "character_log"}
WIDTHS = (360, 1366)
LANGUAGES = ("ru", "en")
# Where axe scans, in each language. So it sees a system's page at both widths and in both schemes,
# and what the systems share at each width in each scheme.
SCANS = [
    [(360, "dark"), (1366, "light")],
    [(360, "light"), (1366, "dark")],
    [(1366, "light"), (360, "dark")],
    [(1366, "dark"), (360, "light")],
]
# For the first trait of each sample's first character. The worst outcome has the most to say.
WORST_FACES = {"ghouls": "1 1", "two_d6": "1 1 6 6", "wod": "1 1 1 1 1"}
REQUESTS = {
    "ghouls": {"attribute": "senses"},
    "two_d6": {"stat": "senses", "difficulty": 8},
    "wod": {"traits": ["wits"], "difficulty": 7},
}
BROKEN_WORDS = r"""() => {
    const broken = [], range = new Range();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const parent = text.parentElement;
        if (!parent.checkVisibility() || parent.closest(".unseen, .skip, code, pre")) continue;
        if (getComputedStyle(parent).hyphens === "auto") continue;
        for (const word of text.data.matchAll(/\p{L}{2,}/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((box) => box.top));
            if (lines.size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


class Inspector:
    """Collects every fault, so that one run tells of them all. `screens` hears the console."""

    def __init__(self, page, language, origin, system=None):
        self.page, self.language, self.origin, self.faults = page, language, origin, []
        scans = SCANS[[None, *SYSTEMS].index(system) % len(SCANS)]
        self.scanned, scheme = scans[LANGUAGES.index(language)]
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.on("request", self._note_request)
        page.on("response", self._note_response)

    def _note_request(self, request):
        if not request.url.startswith(f"{self.origin}/"):
            self.faults.append(f"asks another host for {request.url}")

    def _note_response(self, response):
        if response.status >= (500 if response.request.is_navigation_request() else 400):
            self.faults.append(f"{response.status} for {response.url}")

    def open(self, path, status=200):
        assert self.page.goto(path).status == status, path
        expect(self.page.locator("html")).to_have_attribute("lang", self.language)
        if self.page.locator("#live[data-stream]").count():
            expect(self.page.locator("#live[data-ui-live]")).to_be_attached()
        # First as it was loaded, which saves a change of width.
        self.look(path, sorted(WIDTHS, key=lambda width: width != self.page.viewport_size["width"]))

    def resize(self, width):
        self.page.set_viewport_size({"width": width, "height": 768})

    def look(self, name, widths=WIDTHS):
        page = self.page
        page.evaluate("document.fonts.ready.then(() => {})")
        for width in widths:
            self.resize(width)
            report = violations(page) if width == self.scanned else ""
            faults = [report] if report else []
            faults += [f"“{word}” is split" for word in page.evaluate(BROKEN_WORDS)]
            if page.evaluate("document.documentElement.scrollWidth") > width:
                faults.append("it scrolls sideways")
            self.faults += [f"{name} at {width} px: {fault}" for fault in faults]
            snap(page, f"{self.language}-{width}-{name.replace('/', '-')}")


def test_the_pages_outside_a_campaign(screens, live_table, language):
    table = live_table()
    visitor = Inspector(screens.open(LAPTOP, language), language, screens.origin)
    for path in ["/", "/signup/", "/login/", f"/join/{table.invite}/"]:
        visitor.open(path)
    for path in ["/nowhere/", "/join/revoked/", "/enter/spent/"]:
        visitor.open(path, 404)
    page = screens.logged_in(f"gm{table.suffix}", locale=language)
    member = Inspector(page, language, screens.origin)
    for path in sorted(set(page_paths({})) - NOT_PAGES - {"/signup/", "/login/"}):
        member.open(path)
    assert not (faults := visitor.faults + member.faults), "\n".join(faults)


@pytest.mark.parametrize("key", SYSTEMS)
def test_the_pages_of_a_table_in_play(screens, live_table, key, language):
    table = live_table(key)
    session, [hero, *_others] = play_the_sample(table, language)
    table.gm.post(table.path("npcs/"), name="Начальник караула")
    table.gm.post(table.path("turns/"))
    table.gm.patch(table.path(""), proofs=True)
    cafe = write(table.gm, table, "Кафе «Полночь»", gm_text="Хозяин — [[Князь|слуга Князя]]")
    map = upload(table.gm, cafe)["markdown"]
    table.gm.patch(cafe, text=f"# Зал\n[[Начальник караула]]\n\n{map}", readers=[table.player.id])
    table.gm.call("PUT", f"{cafe}pins/{session}/")
    link = table.gm.post(table.path("spectators/"), tracks=True)["token"]
    thrown = table.gm.post(table.path("rolls/"), expression="3d6")["event"]["id"]
    told = {"text": "Дверь скрипит", "rolls": [thrown], "waits_for": [table.player.id]}
    note = table.gm.post(table.path("notes/"), **told)["event"]["id"]
    table.gm.patch(f"notes/{note}/", text="Дверь поёт")
    ids = {
        "page_id": [id_of(cafe)],
        "system": [key],
        "campaign_id": [table.id],
        "session_id": [session],
        "character_id": [hero],
        "event_id": [thrown],
    }
    paths = set(page_paths(ids))
    unvisited = {route.name for route in urlpatterns} - {resolve(path).url_name for path in paths}
    assert unvisited == {"join", "calendar", "watch", "watched_portrait"}, (
        "A new page needs its ids here."
    )
    paths -= {*page_paths({}), f"/{cafe}handout/", f"/{table.path('pages/names/')}"}
    paths |= {f"/events/{note}/", f"/{table.path('search/')}?q=двер"}
    if not SYSTEMS[key].has_lore:
        paths.remove(f"/{table.path('world/')}")

    page = screens.logged_in(f"gm{table.suffix}", locale=language)
    gm = Inspector(page, language, screens.origin, key)
    # Between them, the other runs see these in each language and palette.
    if (language == "en") != (key == "two_d6"):
        paths = {path for path in paths if resolve(urlsplit(path).path).url_name not in IN_COMMON}
    creation = f"/characters/new/?campaign={table.id}"
    for path in [*sorted(paths), creation, f"{creation}&paper=1"]:
        gm.open(path)
    table.gm.patch(table.path(""), language=language)
    gm.open(f"/watch/{link}/")

    gm.resize(1366)
    visit(page, f"/{table.path('dashboard/')}")
    for tool in ("ask", "turns"):
        tap(page, f"#{tool}-tool summary")
        gm.look(f"the {tool} tool")
    visit(page, f"/characters/{hero}/")
    tap(page, "label:has(> [data-opener]:not([aria-disabled]))")
    tap(page, ".tray[data-ui-open] summary")
    expect(page.locator(".tray[data-ui-open] .legend")).to_be_visible()
    gm.look("a tray")
    page.fill(".tray[data-ui-open] [name=faces]", WORST_FACES.get(key, ""))
    tap(page, ".tray[data-ui-open] .throw .primary")
    expect(page.locator("#result .verdict").first).to_be_visible()
    tap(page, "#editing")
    gm.look("a result over a sheet being edited")
    assert not gm.faults, "\n".join(gm.faults)


@pytest.mark.parametrize("key", SYSTEMS)
def test_what_only_a_player_sees(screens, live_table, key, language):
    table = live_table(key)
    session, [anothers, *_others] = play_the_sample(table, language)
    page = screens.open(LAPTOP, language)
    guest = Inspector(page, language, screens.origin, key)
    page.goto(f"/join/{table.invite}/")
    expect(page.locator("body")).to_have_attribute("data-system", key)
    page.fill("[name=name]", "Гость")
    tap(page, "main .primary")
    page.wait_for_url("**/characters/new/**")
    guest.look("a guest's new character")

    paper = f"/characters/new/?campaign={table.id}&paper=1"
    page.goto(paper)
    page.fill("[name=name]", "Новенькая")
    tap(page, "main .primary")
    expect(page.locator("#live[data-ui-live]")).to_be_attached()
    guest.look("a sheet that awaits approval")

    own = resolve(urlsplit(page.url).path).kwargs["character_id"]
    table.gm.post(f"characters/{own}/approve/")
    table.gm.post(table.path("turns/"))
    asked = {"input": REQUESTS.get(key, {}), "hidden": True, "visibility": "blind"}
    table.gm.post(table.path("requests/"), characters=[own], label="Шорох", **asked)
    expect(page.locator(".tray[data-ui-open] .throw .primary")).to_be_visible()
    guest.look("a secret request")
    tap(page, ".tray[data-ui-open] .throw .primary")
    expect(page.locator(".summons")).to_have_count(0)
    guest.look("a blind roll")

    campaign = f"/{table.path('')}"
    world = [f"{campaign}world/"] * SYSTEMS[key].has_lore
    for path in [
        "/",
        "/account/",
        campaign,
        f"{campaign}settings/",
        *world,
        f"/characters/{anothers}/",
    ]:
        guest.open(path)
    guest.open(f"/sessions/{session}/")
    guest.open(f"{campaign}dashboard/", 403)
    assert not guest.faults, "\n".join(guest.faults)
