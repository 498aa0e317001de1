"""Real headless Chromium for tests. conftest.py registers these fixtures."""

import os
import shutil
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import pytest

PHONE, DESKTOP = 360, 1280
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass
class Visit:
    page: Any  # Playwright's
    blocked: list[str] = field(default_factory=list)  # addresses beyond this machine that the page asked for
    errors: list[str] = field(default_factory=list)  # from its console and its scripts
    dialogs: list[str] = field(default_factory=list)


def missing(reason):
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(reason)
    pytest.skip(reason)


# Playwright holds an event loop while it is open, so it must close before other modules' tests start theirs.
@pytest.fixture(scope="module")
def chromium():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        missing("browser tests need Chromium: put it on PATH, or set CHROMIUM to its path")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing('browser tests need Playwright: pip install -e ".[dev]"')
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens an address in a new profile that reaches only files and loopback. Options go to `new_context`.

    With `beside`, it is another tab of that visit's profile.
    """
    contexts = []

    def open_(address, width=DESKTOP, beside=None, **options):
        viewport = {"width": width, "height": 800}
        contexts.append(
            context := beside.page.context if beside else chromium.new_context(viewport=viewport, **options)
        )
        seen = Visit(context.new_page())

        def is_outside(url):
            return urlsplit(url).hostname not in (None, *_LOOPBACK)

        context.route(is_outside, lambda route: (seen.blocked.append(route.request.url), route.abort()))
        seen.page.on("console", lambda line: line.type == "error" and seen.errors.append(line.text))
        seen.page.on("pageerror", lambda error: seen.errors.append(str(error)))
        seen.page.on("dialog", lambda dialog: (seen.dialogs.append(dialog.message), dialog.dismiss()))
        seen.page.goto(address)
        return seen

    yield open_
    for context in contexts:
        context.close()
