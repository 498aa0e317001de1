"""The web page in Chromium, as `lab` serves it."""

import json
import time

import pytest

import tsl_sim
from tests.browser import DESKTOP, PHONE
from tests.web import DUEL, GREEDY, Person, fragment, running
from tsl_sim.apps.web.catalogue import work_of
from tsl_sim.apps.web.server import listening
from tsl_sim.scenario.loading import load

pytestmark = pytest.mark.xdist_group("page")

MARKUP = "<img src=x onerror=alert(1)></text><script>alert(2)</script>"


@pytest.fixture(scope="module")
def lab():
    with running(listening(0, None)) as each:
        yield each


@pytest.fixture
def person(visit, lab):
    """Whatever she does, the page may raise no error or dialog, and ask nothing of another host."""
    visits = []

    def arrive(fragment="", address=None, beside=None, **options):
        visits.append(visit((address or lab.link) + fragment, beside=beside and beside.seen, **options))
        return Person(visits[-1])

    yield arrive
    errors = [error for seen in visits for error in seen.errors if "Failed to load resource" not in error]
    assert errors + [each for seen in visits for each in (*seen.blocked, *seen.dialogs)] == []


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_a_gm_gets_her_threshold_and_takes_it_to_the_table(person, width, tmp_path):
    gm = person(width=width)
    gm.presses("My work")
    gm.picks("Open a file", "duel.yaml", DUEL.encode())
    gm.sees("Give Vex a threshold of 3 Conditions.", "#verdict")  # 3 / (26 / 36) rolls is amid a duel's 3 to 5.5
    assert gm.page.locator("figure svg:visible").count() == 1
    assert gm.fits()
    assert not gm.field("YAML").is_visible()
    gm.presses("Set the threshold to 3")
    assert gm.downloads("Download YAML") == DUEL.replace("threshold: 1", "threshold: 3")

    gm.presses("One more: Marked so far", "As it stands")
    gm.field("Frightened").check()
    (tmp_path / "now.yaml").write_text(gm.downloads("Download YAML"))
    now = tsl_sim.simulate(tmp_path / "now.yaml", seed=1)
    assert (now.scene.foes[0].conditions, now.scene.party[0].conditions) == (1, ("frightened",))
    assert now.page().answer[0].partition(". ")[0] in gm.reads("final")
    (tmp_path / "report.html").write_text(gm.downloads("Download the report"), encoding="utf-8")
    assert tsl_sim.rerun(tmp_path / "report.html").status == "identical"

    gm.presses("Told example")
    gm.sees("A typical scene", "#verdict")
    gm.presses("Prep sheet")
    assert gm.page.frame_locator("iframe").get_by_label("Vex 1").is_checked()
    assert gm.fits()


def test_a_party_is_built_or_imported_and_scenes_are_added(person):
    gm = person()
    gm.presses("Add a PC", "Add a scene")
    gm.field("Playbook").select_option(label="The Seeker")
    gm.sees('in "Scene 2"', "#verdict")
    gm.picks("Import a party", "ours.csv", b"Name,Daring\nZo\xeb,2\n")
    gm.sees("The party is now Zoë.", ".notices")
    gm.presses("Dismiss", "Undo")
    text = gm.downloads("Download YAML")
    assert [each in text for each in ("playbook: seeker", "PC 4", "Scene 2", "Zoë")] == [True, True, True, False]


def test_a_mistake_is_shown_at_its_field_and_the_old_answer_cannot_be_used(person):
    gm = person(fragment())
    gm.reads("final")
    gm.field("Threshold").fill("lots")
    gm.sees('Expected a number, found "lots".', ".field:has([aria-invalid=true])")
    assert "Out of date" in gm.page.inner_text("#verdict")
    assert all(gm.button(name).is_disabled() for name in ("Set the threshold to 3", "Download the report", "Share"))
    gm.page.reload()
    assert gm.field("Threshold").input_value() == "lots"
    gm.field("Threshold").fill("2")
    assert "Out of date" not in gm.reads()

    gm.page.get_by_text("Edit as YAML").click()
    gm.field("YAML").fill(DUEL.replace("daring", "darring"))
    gm.sees('did you mean "daring"?', "#source-mistakes")
    assert "darring" in gm.page.inner_text(".marks mark")
    assert gm.field("Threshold").is_disabled()


def test_a_designer_sees_her_move_read_judged_mended_and_compared(person):
    designer, text = person(width=PHONE), GREEDY
    designer.goes_to("Move")
    designer.page.fill("#source", text.replace("mark XP.", "mark XP. Then your Strings turn to glass."))
    designer.sees("your Strings turn to glass", ".marks mark")
    designer.sees("mark 1 XP", ".said")
    designer.page.fill("#source", text)
    designer.page.locator("#verdict .main:enabled").click()
    assert designer.page.input_value("#source") != text
    designer.presses("Compare drafts")
    designer.sees("Diary (this draft) is", "#verdict")
    assert designer.fits()
    designer.presses("Undo")
    assert designer.page.input_value("#source") == text
    assert "mark_xp" in designer.downloads("Download YAML")


def test_a_rule_is_changed_and_a_roll_is_typed(person):
    designer = person()
    designer.goes_to("Game")
    designer.field("XP that an Advance costs").fill("10")
    designer.sees("slower growth", "#verdict")
    designer.goes_to("Dice")
    designer.page.fill("#source", "2d6+2")
    designer.sees("16.7% down beat", "#verdict")
    designer.page.fill("#source", "2x")
    designer.page.wait_for_selector("#source[aria-invalid=true]")


def test_two_tabs_share_her_work_and_neither_undoes_the_other(person):
    one = person(fragment())
    one.field("Name").fill("Io")
    two = person(beside=one)
    two.presses("Add a foe")
    one.sees("Advise me on")
    one.field("Angry").check()
    two.page.wait_for_selector(".chip:has(:checked)")
    text = two.downloads("Download YAML")
    assert (text.count("Minion"), "name: Io" in text, "[angry]" in text) == (1, True, True)


def test_her_work_survives_a_crash_and_a_restart(person):
    with running(listening(0, work_of(load("duel")))) as first:
        gm = person(address=first.link)
        gm.field("Foe's name").fill("Nyx")
        gm.page.reload()
        assert gm.field("Foe's name").input_value() == "Nyx"
    gm.field("Name").fill("Io")
    gm.sees("tsl-sim lab has stopped", "#verdict")
    with running(listening(first.server_port, None)) as second:
        again = person(address=second.link, beside=gm)
        assert "Give Nyx" in again.reads()
        assert again.field("Name").input_value() == "Io"
        gm.page.reload()  # at the old address
        assert "Give Nyx" in gm.reads()


def test_a_slow_reload_just_after_a_change_shows_the_change(person, lab, monkeypatch):
    gm = person(fragment())
    gm.reads("final")
    gm.page.wait_for_function("sent => location.hash !== sent", arg=fragment())

    class SlowHost(dict):
        def get(self, name):
            time.sleep(1 if name == "index.html" else 0)  # in which the page rewrites its address
            return super().get(name)

    monkeypatch.setattr(lab, "files", SlowHost(lab.files))
    gm.page.get_by_text("Edit as YAML").click()
    gm.field("YAML").fill(DUEL.replace("Vex", "Nyx"))
    gm.page.reload()
    assert "Give Nyx" in gm.reads()


def test_a_link_carries_her_work_and_no_key_and_replaces_nothing(person, lab):
    sender, reader = person(fragment()), person(fragment(DUEL.replace("Vex", "Mine")))
    sender.field("Foe's name").fill("Nyx")
    sender.presses("Share")
    link = sender.field("The link").input_value()
    assert lab.token not in link
    reader.field("Angry").check()
    reader.page.goto(lab.link + "#" + link.partition("#")[2])
    reader.sees("Give Nyx", "#verdict")
    reader.field("Guilty").check()
    assert reader.kept() == ["Shared", "Shared"]
    reader.page.go_back()
    reader.sees("Give Mine", "#verdict")


def test_what_was_deleted_can_be_brought_back(person):
    gm = person(fragment())
    gm.field("Angry").check()
    gm.presses("My work", "Delete Shared", "Close")
    gm.page.reload()
    assert gm.kept() == []
    gm.presses("My work")
    gm.page.get_by_text("Deleted", exact=True).click()
    gm.presses("Bring back Shared", "Shared")
    assert (gm.kept(), gm.field("Angry").is_checked()) == (["Shared"], True)


def test_a_strangers_text_stays_text(person):
    text = DUEL.replace("Vex", json.dumps(MARKUP)).replace("Ash", "__proto__")
    reader = person(fragment(text, name=MARKUP, options={"feel": "constructor", "scene": "length", "foe": "map"}))
    assert MARKUP in reader.reads("final")
    for question in ("Told example", "Prep sheet"):
        reader.presses(question)
        reader.reads("final")
        assert reader.page.locator("main img, main script").count() == 0
    assert MARKUP in reader.page.frame_locator("iframe").locator("body").inner_text()


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (fragment()[:-9], "This link is damaged"),
        (fragment(kind="toString"), "This link is damaged"),
        (fragment().replace("v1", "v2", 1), "made by a newer tsl-sim"),
        (fragment("#" * 20_000_000), "holds more than any scene"),
        (fragment("include: pyproject.toml"), "this page reads none"),
        (fragment(DUEL + "max_turns: 999999999"), "at most 10,000"),
    ],
    ids=range(6),
)
def test_a_hostile_or_broken_link_is_refused_in_words(person, link, said):
    reader = person(link)
    reader.sees(said)
    assert reader.kept() == []


def test_a_full_store_is_owned_up_to(person):
    gm = person(fragment())
    gm.reads()
    gm.page.evaluate(
        "for (let size = 1e7, n = 0; size >= 1; ) try { localStorage[n++] = 'x'.repeat(size) } catch { size >>= 1 }"
    )
    gm.field("Angry").check()
    gm.sees("would not save your last change")
    assert "[angry]" in gm.downloads("Download YAML")
    gm.page.evaluate("localStorage.clear()")


@pytest.mark.parametrize("kind", ["Scene", "Move", "Game", "Dice"])
def test_every_control_has_a_name_and_the_keyboard_reaches_the_answer(person, kind):
    reader = person(width=PHONE, color_scheme="dark")
    reader.page.wait_for_selector("#verdict")
    reader.page.keyboard.press("Tab")
    reader.page.keyboard.press("Enter")
    assert reader.page.evaluate("document.activeElement.id") == "verdict"
    reader.goes_to(kind)
    nameless = """[...document.querySelectorAll("input, select, textarea, button")]
        .filter((each) => !(each.labels[0] ?? each).textContent.trim() && !each.ariaLabel).length"""
    assert reader.page.evaluate(nameless) == 0
    assert reader.fits()


def test_the_last_condition_ends_the_scene_and_is_no_mistake(person):
    gm = person(fragment())
    gm.presses("One more: Marked so far")
    gm.sees("the scene is over", "#verdict")
    gm.field("Name of this scene").fill("Other")
    gm.presses("Undo", "Undo")
    assert ("Give Vex" in gm.reads(), gm.field("Name of this scene").input_value()) == (True, "Shared")
