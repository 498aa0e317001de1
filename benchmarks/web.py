"""Seconds until the web page answers, in headless Chromium: python benchmarks/web.py SITE

SITE is a folder that `tsl-sim lab --export` wrote.
"""

import gzip
import shutil
import sys
import time
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from threading import Thread

from playwright.sync_api import Page, sync_playwright

ANSWERED = "() => ['rough', 'final'].includes(document.getElementById('verdict')?.dataset.state)"
PLAYED = "() => /rough answer/.test(verdict.innerText) || verdict.dataset.state === 'final'"
FINAL = "() => verdict.dataset.state === 'final'"


class Quietly(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def seconds(page: Page, change: Callable[[], object], *stages: str) -> list[float]:
    began, times = time.perf_counter(), []
    change()
    for stage in stages:
        page.wait_for_function(stage, timeout=600_000)
        times.append(time.perf_counter() - began)
    return times


def show(what: str, times: list[float]) -> None:
    print(f"{what:<46}", *(f"{each:6.1f}" for each in times), flush=True)


def measure(page: Page, address: str) -> None:
    show(
        "first visit: can edit, first answer",
        seconds(page, lambda: page.goto(address), "() => window.verdict", ANSWERED),
    )
    ticks = [seconds(page, box.check, ANSWERED)[0] for box in page.get_by_label("Angry").all()]
    show("a Condition is ticked: first answer (median)", [median(ticks)])
    show("a foe is added: first, final", seconds(page, page.get_by_text("Add a foe").click, ANSWERED, FINAL))
    page.locator("nav b", has_text="Move").click()
    page.wait_for_function(ANSWERED)
    text = page.input_value("#source").replace("+Daring", "+Heart")
    show(
        "a move is changed: first, played, final",
        seconds(page, lambda: page.fill("#source", text), ANSWERED, PLAYED, FINAL),
    )
    page.locator("nav b", has_text="Game").click()
    page.wait_for_function(ANSWERED)
    change = page.get_by_label("One more: XP for a down beat").click
    show("a rule is changed: first, played, final", seconds(page, change, ANSWERED, PLAYED, FINAL))


if __name__ == "__main__":
    site = Path(sys.argv[1])
    size = sum(len(gzip.compress(path.read_bytes())) for path in site.rglob("*") if path.is_file())
    print(f"{size / 1e6:.1f} MB compressed")
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quietly, directory=str(site)))
    Thread(target=host.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        measure(browser.new_page(), f"http://127.0.0.1:{host.server_port}/")
