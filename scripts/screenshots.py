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


@contextmanager
def demo() -> Iterator[list[str]]:
    """The links that log in as the sample's GM and as its player."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, str(ROOT / "manage.py"), "serve", "--port", "0", "--demo"]
        env = os.environ | {"SHIRMA_DATA_DIR": data, "DATABASE_URL": ""}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout is not None
            told = "".join(takewhile(lambda line: "Ctrl-C" not in line, server.stdout))
            try:
                yield re.findall(r"http\S+/enter/\S+", told)
            finally:
                server.terminate()


def enter(browser: Browser, link: str, width: int, height: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, color_scheme="dark")
    page.goto(link)
    page.click("main .primary")
    page.wait_for_selector("main .list")
    return page


def picture(page: Page, language: str) -> Image.Image:
    page.context.add_cookies(
        [{"name": "shirma_language", "value": language, "url": urljoin(page.url, "/")}]
    )
    page.reload()
    page.wait_for_selector("#live[data-ui-live]")
    if trait := page.query_selector("[data-opener]"):
        trait.click()
        page.click(".tray .chip")
        page.wait_for_selector(".odds .term")
    page.mouse.move(0, 0)
    shot = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    return ImageOps.expand(shot, 2, "#736a79")


def main() -> None:
    SHOTS.mkdir(exist_ok=True)
    chromium = shutil.which(os.environ.get("SHIRMA_CHROMIUM", "chromium"))
    with demo() as (gm_link, player_link), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        gm, player = enter(browser, gm_link, 1120, 740), enter(browser, player_link, 370, 740)
        gm.click("main a[href$='/dashboard/']")
        player.click("main a[href^='/characters/']:has(strong)")
        for language in ("en", "ru"):
            left, right = picture(gm, language), picture(player, language)
            both = Image.new("RGBA", (left.width + 24 + right.width, left.height))
            both.paste(left)
            both.paste(right, (left.width + 24, 0))
            both.save(SHOTS / f"table-{language}.webp", quality=85)


if __name__ == "__main__":
    main()
