"""Renew the pictures in the README and on the front page, from a server with the sample tables."""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from urllib.parse import urljoin

from PIL import Image, ImageOps
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parent.parent
SHOTS = ROOT / "static" / "shots"
LOCALES = {"en": "en_US.UTF-8", "ru": "ru_RU.UTF-8"}


@contextmanager
def demo(language: str) -> Iterator[list[str]]:
    """The links that log in as the sample's GM and as its player."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, str(ROOT / "manage.py"), "serve", "--port", "0", "--demo"]
        env = os.environ | {
            "SHIRMA_DATA_DIR": data,
            "DATABASE_URL": "",
            "LC_ALL": LOCALES[language],
        }
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout is not None
            told = "".join(takewhile(lambda line: "Ctrl-C" not in line, server.stdout))
            try:
                yield re.findall(r"http\S+/enter/\S+", told)
            finally:
                server.terminate()


def enter(browser: Browser, link: str, language: str, width: int) -> Page:
    page = browser.new_page(
        viewport={"width": width, "height": 740},
        color_scheme="dark",
        reduced_motion="reduce",
        locale=language,
    )
    page.goto(link)
    page.click("main .primary")
    page.wait_for_selector("main .tiles")
    return page


def follow(page: Page, link: str) -> None:
    with page.expect_navigation():
        page.locator(link).first.click()
    page.wait_for_selector("#live[data-ui-live]")


def at_the_table(gm: Page, player: Page) -> None:
    follow(gm, "main a[href$='/dashboard/']")
    follow(player, "main a[href^='/characters/']:has(strong)")
    player.click("[data-opener]")
    player.click(".tray .chip")
    player.wait_for_selector(".odds .term")
    player.eval_on_selector(".top", "bar => scrollTo(0, bar.offsetHeight)")


def between_evenings(gm: Page, player: Page) -> None:
    """At the last of the tables, for a change of colour."""
    for page in (gm, player):
        page.goto(urljoin(page.url, "/"))
    follow(gm, ".tiles > :last-child a.entry[href^='/campaigns/']")
    follow(gm, "#pages li:last-child a")
    gm.eval_on_selector("#heading h1", "heading => heading.scrollIntoView()")
    story = player.locator("#waiting a").last.get_attribute("href")
    player.goto(urljoin(player.url, story))
    player.locator("#story .markdown").first.evaluate("text => text.closest('li').scrollIntoView()")


def picture(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.wait_for_timeout(500)  # Pictures load as they come into sight.
    shot = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    return ImageOps.expand(shot, 2, "#736a79")


def side_by_side(gm: Page, player: Page) -> Image.Image:
    left, right = picture(gm), picture(player)
    both = Image.new("RGBA", (left.width + 24 + right.width, left.height))
    both.paste(left)
    both.paste(right, (left.width + 24, 0))
    return both


def main() -> None:
    SHOTS.mkdir(exist_ok=True)
    chromium = shutil.which(os.environ.get("SHIRMA_CHROMIUM", "chromium"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for language in LOCALES:
            with demo(language) as (gm_link, player_link):
                gm = enter(browser, gm_link, language, 1120)
                player = enter(browser, player_link, language, 370)
                for name, arrange in [("table", at_the_table), ("story", between_evenings)]:
                    arrange(gm, player)
                    side_by_side(gm, player).save(SHOTS / f"{name}-{language}.webp", quality=85)


if __name__ == "__main__":
    main()
