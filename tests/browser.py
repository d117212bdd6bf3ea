"""Drives the Chromium on PATH through Playwright, and skips the test where either is absent.

with chromium() as browser, open_page(browser, width=390) as page:
    page.goto(url)
"""

import shutil
from contextlib import contextmanager

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def chromium():
    """Playwright allows one of these at a time and runs an event loop, so keep it to a module's fixture at most."""
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    program = next(filter(None, map(shutil.which, _NAMES)), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=_OFFLINE)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def open_page(browser, *, width=1200, height=900, **options):
    """A page with its own cookies. A script error, a dialog or a breach of its security policy fails the test."""
    faults = []

    def on_dialog(dialog):
        faults.append(f"dialog: {dialog.message}")
        dialog.dismiss()

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with browser.new_context(viewport={"width": width, "height": height}, **options) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", on_dialog)
        page.on("console", on_console)
        yield page
    assert not faults, faults


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
