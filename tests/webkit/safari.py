"""WebKit, the engine of every browser on an iPhone: WebKitGTK under Xvfb, driven by Selenium."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

ADVICE = "No WebKit. Install it (`apt install webkit2gtk-driver xvfb`)."
# Its window cannot be as narrow as a phone, so a phone is a larger one with larger pixels.
PHONE, LAPTOP = (720, 1520, 2), (1366, 806, 1)
TOUCH = """
    const box = arguments[0].getClientRects()[0];
    const under = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (!arguments[0].contains(under)) return false;
    under.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true}));
    return true;
"""


def find_webkit():
    browsers = Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")
    return shutil.which("Xvfb") and shutil.which("WebKitWebDriver") and next(browsers, None)


@contextmanager
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1600x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


class Safari:
    """One window, with its own cookies."""

    def __init__(self, origin, home, screen, device, language, dark=False):
        home.mkdir()
        self.origin, self.screen, self.console = origin, screen, home / "console"
        *self.size, self.scale = device
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(find_webkit())
        options.add_argument("--automation")
        options.add_argument("--enable-write-console-messages-to-stdout=true")
        variables = {"DISPLAY": screen, "HOME": str(home), "LANGUAGE": language}
        variables |= {"GTK_THEME": "Adwaita:dark" if dark else "Adwaita", "NO_AT_BRIDGE": "1"}
        variables |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "no_proxy": "127.0.0.1"}
        variables |= {"GDK_DPI_SCALE": str(self.scale)}
        program, log = shutil.which("WebKitWebDriver"), str(self.console)
        service = Service(program, env=os.environ | variables, log_output=log)
        self.driver = webdriver.WebKitGTK(options, service)
        self.driver.command_executor.client_config.timeout = 60
        self.driver.set_window_size(*self.size)
        self.driver.get(f"{origin}/healthz")
        self.driver.add_cookie({"name": "shirma_language", "value": language, "path": "/"})

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, holds, what):
        wait = WebDriverWait(self.driver, 20, 0.05, [WebDriverException])
        return wait.until(lambda driver: holds(), f"{what} at {self.driver.current_url}")

    def all(self, selector, text=""):
        """Those in sight that hold this text."""
        script = """return [...document.querySelectorAll(arguments[0])].filter(
            (each) => each.getClientRects().length && each.textContent.includes(arguments[1]))"""
        return self.run(script, selector, text)

    def find(self, selector, text=""):
        return self.until(lambda: self.all(selector, text), f"No {selector} with “{text}”")[0]

    def gone(self, selector):
        self.until(lambda: not self.all(selector), f"{selector} is still there")

    def visit(self, path, live=True):
        self.driver.get(self.origin + path)
        self.find("#live[data-ui-live]" if live else "main")

    def tap(self, selector, text=""):
        time.sleep(0.36)  # A page drops a second tap on the same spot within 350 ms.
        target = self.find(selector, text)
        self.run("arguments[0].scrollIntoView({block: 'center'})", target)
        if self.scale == 1:
            webdriver.ActionChains(self.driver, duration=0).click(target).perform()
        else:  # The driver's mouse knows nothing of larger pixels.
            self.until(lambda: self.run(TOUCH, target), f"{selector} is covered")

    def type(self, selector, text):
        """WebKit's driver has keys only for Latin letters."""
        script = "arguments[0].focus(); document.execCommand('insertText', false, arguments[1])"
        self.run(script, self.find(selector), text)

    def choose(self, selector, file):
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(str(file))

    def look(self, name):
        """Nothing sticks out sideways."""
        if folder := os.environ.get("SCREENSHOTS"):
            time.sleep(0.4)
            # The driver's own screenshot never returns without a compositor.
            shot = ImageGrab.grab((0, 0, *self.size), xdisplay=self.screen)
            shot.save(Path(folder) / f"webkit-{name}.png")
        assert self.run("return document.documentElement.scrollWidth <= innerWidth"), name

    def close(self):
        """What its scripts have complained of. A lost connection is the test's own doing."""
        self.driver.quit()
        errors = re.findall(r"CONSOLE .*ERROR.*", self.console.read_text())
        return [error for error in errors if "NETWORK ERROR" not in error]
