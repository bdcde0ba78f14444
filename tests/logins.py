"""A browser's cookies, on a running server."""

import httpx

from tests.people import NO_ROOTS, PASSWORD


def logged_in(origin, username):
    browser = httpx.Client(base_url=origin, trust_env=False, timeout=30, verify=NO_ROOTS)
    browser.get("/login/")
    browser.headers["X-CSRFToken"] = browser.cookies["shirma_csrf"]
    browser.post(
        "/do/log_in/", data={"username": username, "password": PASSWORD}
    ).raise_for_status()
    browser.headers["X-CSRFToken"] = browser.cookies["shirma_csrf"]
    return browser
