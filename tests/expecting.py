"""Playwright's `expect`, with cheaper waits.

At each try that fails, its own describes the whole page for a report, which takes longer than most
waits. `wait_for` and the checks of lists do not.
"""

from playwright import sync_api

PATIENCE = 20_000

sync_api.expect.set_options(timeout=PATIENCE)


def expect(subject):
    return Expected(subject) if isinstance(subject, sync_api.Locator) else sync_api.expect(subject)


class Expected:
    def __init__(self, locator):
        self.locator, self.checks = locator, sync_api.expect(locator)

    def __getattr__(self, name):
        return getattr(self.checks, name)

    def to_be_attached(self, timeout=PATIENCE):
        self.locator.wait_for(state="attached", timeout=timeout)

    def to_be_visible(self, timeout=PATIENCE):
        self.locator.wait_for(state="visible", timeout=timeout)

    def to_be_in_viewport(self, **options):
        self.to_be_visible()
        self.checks.to_be_in_viewport(**options)

    def to_have_text(self, text, **options):
        self.checks.to_have_text(text if isinstance(text, list) else [text], **options)

    def to_contain_text(self, text, **options):
        if not isinstance(text, list):
            # A list would also pass on one of several elements, so the plain check follows.
            self.checks.to_contain_text([text], **options)
        self.checks.to_contain_text(text, **options)
