import random

from playwright.sync_api import expect, sync_playwright

from tests.bench.figures import Finding, Unavailable, ms, percentile
from tests.browsing import FLAGS, LAPTOP, PHONE, Screens, find_chromium, tap, visit
from tests.people import Person
from tests.tabs import Tabs

WHAT = "From the tap to the GM's screen in Chromium, against the same dashboard polled every 2 s"
GOAL = "p95 at least 30 times sooner"
SECONDS = 150

WARM_UP = 3
ROLL = "#tray-check .primary"
# Both ends read the computer's clock. A tap is dated from the input, not from its handler.
TIME_TAPS = """button => {
  window.taps = [];
  addEventListener("click", ({ target, timeStamp }) => {
    if (target.closest(button)) taps.push(Date.now() - (performance.now() - timeStamp));
  }, true);
}"""
TIME_ENTRIES = """() => {
  window.seen = {};
  new MutationObserver(() => {
    for (const entry of document.querySelectorAll("#log > li")) seen[entry.id] ??= Date.now();
  }).observe(Live.root, { subtree: true, childList: true, attributeFilter: ["id"] });
}"""
POLL = """() => {
  Live.disconnect();
  Live.connect = () => {};
  setInterval(() => Live.refetch(), 2000);
}"""


def opened(screens, path, person, device):
    page, (name, value) = screens.open(device), person["cookie"]
    page.context.add_cookies([{"name": name, "value": value, "url": screens.origin}])
    visit(page, path)
    return page


def play(phone, taps):
    for _tap in range(taps):
        tap(phone, "#roll-grace")
        expect(phone.locator("#tray-check .odds li").first).to_be_visible()
        # The pauses add up to a random walk, so taps fall at every phase of the poll.
        phone.wait_for_timeout(random.uniform(0, 500))
        tap(phone, ROLL)
        # Playwright is kept still while the roll travels: it shares the processor.
        phone.wait_for_timeout(400)
        expect(phone.locator("#result .headline")).to_be_visible()


def delays(dashboard, rolls, taps):
    dashboard.wait_for_selector(f"#event-{rolls[-1]}", state="attached")
    seen = dashboard.evaluate("seen")
    pairs = list(zip(rolls, taps, strict=True))[WARM_UP:]
    return [(seen[f"event-{roll}"] - tapped) / 1000 for roll, tapped in pairs]


def measure(run):
    if not (chromium := find_chromium()):
        raise Unavailable("Chromium is not installed")
    count = run.size(50, 5)
    with run.site() as site, sync_playwright() as playwright:
        [table] = site.seed(count=1, pages=True)
        tabs = Tabs(playwright.chromium.launch(executable_path=chromium, args=FLAGS))
        screens = Screens(tabs, site)
        dashboard, sheet, *_others = table.pages().items()
        streamed, polled = (opened(screens, *dashboard, LAPTOP) for _side in range(2))
        phone = opened(screens, *sheet, PHONE)
        polled.evaluate(POLL)
        streamed.evaluate(TIME_ENTRIES)
        polled.evaluate(TIME_ENTRIES)
        phone.evaluate(TIME_TAPS, ROLL)
        play(phone, WARM_UP + count)

        log = Person(token=table.gm["token"], origin=site.origin).events(table.id)
        rolls, taps = [event["id"] for event in log[-WARM_UP - count :]], phone.evaluate("taps")
        ours, theirs = delays(streamed, rolls, taps), delays(polled, rolls, taps)
        assert [page.evaluate("Live.flowing") for page in (streamed, polled)] == [True, False]
        assert screens.complaints == []
        screens.close()
    sooner = percentile(theirs, 95) / percentile(ours, 95)
    p95, p50 = (
        f"p{rank} {ms(percentile(ours, rank))} against {ms(percentile(theirs, rank))}"
        for rank in (95, 50)
    )
    figure = f"{p95}, **{sooner:.1f} times sooner**; {p50}; {count} taps"
    yield Finding(figure, sooner >= 30, run.database)
