"""Browser tabs that go from test to test. In a new one, the first page takes twice as long."""

from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import Error, Page

# What these leave in a tab cannot be wiped, so it is closed after the test.
LASTING = {
    *("add_init_script", "add_locator_handler", "clock", "context", "expose_binding"),
    *("expose_function", "on", "once", "route", "route_web_socket", "set_default_timeout"),
    *("set_default_navigation_timeout", "set_extra_http_headers"),
}
KEPT = 10
MEDIA = {"color_scheme": "light", "reduced_motion": "no-preference"}


class WatchedPage(Page):
    def __getattribute__(self, name):
        if name in LASTING:
            self.spent = True
        return super().__getattribute__(name)


class Tab:
    """A browser of its own, with one page. What its scripts complain of goes to `complaints`."""

    def __init__(self, chromium, kind, options):
        self.kind, self.context = kind, chromium.new_context(**options)
        self.page, self.complaints, self.origins = self.context.new_page(), [], set()
        self.cut_off = False
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("console", self._hear)
        self.page.on("framenavigated", lambda frame: self.origins.add(urlsplit(frame.url)[:2]))
        self.devtools = self.context.new_cdp_session(self.page)
        self.page.__class__, self.page.spent = WatchedPage, False

    def _hear(self, message):
        if message.type != "error":
            return
        if message.text.startswith("Failed to load resource"):
            # The browser reports every refusal and lost connection, which tests cause at will.
            self.cut_off |= "net::ERR_" in message.text
        elif self.cut_off or "Failed to fetch" not in message.text:
            # With no lost connection before it, a fetch has failed because its page is being left.
            self.complaints.append(message.text)

    def wipe(self):
        """Forget all but the files in the cache."""
        self.complaints = []  # Leaving cuts the page's requests off, which is no fault of its own.
        self.page.mouse.move(-1, -1)
        self.page.goto("about:blank")
        self.devtools.send("Page.resetNavigationHistory")
        self.context.clear_cookies()
        for scheme, host in self.origins:
            if host:
                asked = {"origin": f"{scheme}://{host}", "storageTypes": "local_storage"}
                self.devtools.send("Storage.clearDataForOrigin", asked)
        self.origins.clear()
        self.cut_off = False


class Tabs:
    def __init__(self, chromium):
        self.chromium, self.idle = chromium, []

    def take(self, viewport, **options):
        media = {name: options.pop(name, usual) for name, usual in MEDIA.items()}
        kind = repr(sorted(options.items()))
        if not (alike := [tab for tab in self.idle if tab.kind == kind]):
            return Tab(self.chromium, kind, options | media | {"viewport": viewport})
        self.idle.remove(tab := alike[-1])
        tab.page.set_viewport_size(viewport)
        tab.page.emulate_media(media="null", forced_colors="none", **media)
        return tab

    def give_back(self, tab):
        if not tab.page.spent and tab.context.pages == [tab.page]:
            with suppress(Error):  # The page may be on its way to another just now.
                tab.wipe()
                self.idle.append(tab)
        if tab not in self.idle:
            tab.context.close()
        if len(self.idle) > KEPT:
            self.idle.pop(0).context.close()
