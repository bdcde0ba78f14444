"""Chromium, on a plain-HTTP name that is not localhost, as phones on a home network see it."""

import os
import shutil
from pathlib import Path

from tests.expecting import expect
from tests.logins import logged_in

HOST = "shirma.test"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
NARROW = PHONE | {"viewport": {"width": 360, "height": 740}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Neither changes what a page can see.
THRIFT = [
    # A test's page is gone before V8's optimisers have paid for themselves.
    "--js-flags=--no-turbofan --no-maglev",
    # A tab keeps its compositor from page to page.
    "--enable-features=RenderDocument:level/crashed-frame",
]
READY_FOR_A_TAP = """() =>
  document.readyState === "complete" && performance.now() - Requests.lastTap.time > 360"""


def find_chromium():
    # The headless shell comes first: it opens a page in about a third of the time.
    usual = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    names = [os.environ.get("SHIRMA_CHROMIUM"), *usual]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


class Screens:
    """Opens browsers that share nothing, and collects what their scripts complain of."""

    def __init__(self, tabs, server):
        self.tabs, self.server, self.origin = tabs, server, f"http://{HOST}:{server.port}"
        self.taken, self.complaints = [], []

    def _take(self, device, locale="en", **options):
        tab = self.tabs.take(base_url=self.origin, locale=locale, **device | options)
        tab.complaints = self.complaints
        self.taken.append(tab)
        return tab

    def open(self, device=LAPTOP, locale="en", **options):
        return self._take(device, locale, **options).page

    def logged_in(self, username, device=LAPTOP, **options):
        """A blank page, in a browser that has this user's cookies."""
        tab = self._take(device, **options)
        cookies = logged_in(self.server.origin, username).cookies.items()
        tab.context.add_cookies([{"name": n, "value": v, "url": self.origin} for n, v in cookies])
        return tab.page

    def overlook(self, words):
        self.complaints[:] = [text for text in self.complaints if words not in text]

    def close(self):
        while self.taken:
            self.tabs.give_back(self.taken.pop())


def visit(page, path):
    """Open a live page, and wait until its stream flows."""
    page.goto(path)
    expect(page.locator("#live[data-ui-live]")).to_be_attached()


def tap(page, selector):
    """A deliberate tap: a page drops a second one on the same spot within 350 ms.

    It waits in the element's own page, which an earlier tap may still be loading.
    """
    target = page.locator(selector).first
    target.wait_for_function(READY_FOR_A_TAP)
    target.click()


def snap(page, name):
    """Keep a screenshot when SCREENSHOTS names a folder."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", animations="disabled")


def turn_to(page, part):
    """On a phone, open one of a sheet's views, or a World of Darkness tab. A laptop shows all."""
    for button in page.locator(f"#views [value={part}]:visible, #tab-{part}:visible").all():
        button.dispatch_event("click")
