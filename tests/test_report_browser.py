"""A report in real Chromium: on a phone, on a desktop and on paper."""

import pytest

import tsl_sim
from tests.browser import DESKTOP, PHONE
from tests.test_report import NAMES, UNRULY

PAPER = 670  # the printed width of A4, in CSS pixels
SPILLS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
CLIPPED = "[...document.querySelectorAll('.scrolls')].filter(box => box.scrollWidth > box.clientWidth + 1).length"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "page.html"
    tsl_sim.report(UNRULY | {"about": "long" * 60}, output=path, trials=300, seed=5)
    return path.as_uri()


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_the_page_fits_and_names_are_only_text(address, visit, width):
    seen = visit(address, width)
    page = seen.page
    assert page.title() == page.inner_text("h1") == UNRULY["name"]
    assert all(name in page.inner_text("main") for name in NAMES)
    assert page.evaluate(SPILLS) == 0
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 3
    assert (seen.blocked, seen.errors, seen.dialogs) == ([], [], [])


def test_on_a_phone_the_verdict_comes_first_and_wide_tables_scroll(address, visit):
    page = visit(address, PHONE).page
    assert page.locator(".verdict p").first.bounding_box()["y"] < 300
    assert page.evaluate(
        "[...document.querySelectorAll('div.scrolls')].some(box => (box.scrollLeft = 9, box.scrollLeft))"
    )


def test_it_works_without_scripts(address, visit):
    page = visit(address, java_script_enabled=False).page
    page.get_by_role("link", name="Assumptions").click()
    assert page.locator("#assumptions").bounding_box()["y"] < 100
    assert page.locator("#tsl-sim-record").is_hidden()


def test_the_policy_would_stop_a_script_that_got_in(address, visit):
    seen = visit(address)
    seen.page.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))"
    )
    assert seen.page.evaluate("window.ran") is None
    assert "Content Security Policy" in seen.errors[0]


def test_on_paper_nothing_is_cut_off(address, visit):
    page = visit(address, PAPER).page
    page.emulate_media(media="print")
    assert (page.evaluate(SPILLS), page.evaluate(CLIPPED)) == (0, 0)
    assert page.locator("nav").is_hidden()
    assert page.pdf(format="A4").startswith(b"%PDF")
