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


def picture(page: Page) -> Image.Image:
    page.wait_for_selector("#live[data-ui-live]")
    if trait := page.query_selector("[data-opener]"):
        trait.click()
        page.click(".tray .chip")
        page.wait_for_selector(".odds .term")
        page.eval_on_selector(".top", "bar => scrollTo(0, bar.offsetHeight)")
    page.mouse.move(0, 0)
    shot = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    return ImageOps.expand(shot, 2, "#736a79")


def main() -> None:
    SHOTS.mkdir(exist_ok=True)
    chromium = shutil.which(os.environ.get("SHIRMA_CHROMIUM", "chromium"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for language in LOCALES:
            with demo(language) as (gm_link, player_link):
                gm = enter(browser, gm_link, language, 1120)
                player = enter(browser, player_link, language, 370)
                gm.click("main a[href$='/dashboard/']")
                player.click("main a[href^='/characters/']:has(strong)")
                left, right = picture(gm), picture(player)
            both = Image.new("RGBA", (left.width + 24 + right.width, left.height))
            both.paste(left)
            both.paste(right, (left.width + 24, 0))
            both.save(SHOTS / f"table-{language}.webp", quality=85)


if __name__ == "__main__":
    main()
