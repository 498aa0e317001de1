"""What a report holds, and that every study can write one."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

import tsl_sim
from tests.scripted import PLAIN_STYLES
from tsl_sim import InputError
from tsl_sim.studies.replay.chart import conditions_by_roll

NAMES = ["<script>alert(1)</script>", "</pre><img src=x onerror=alert(2)>", "$x^$ [/b] {{ 7*7 }}", "Zoë & Стража"]
UNRULY = {
    "name": "</title><script>alert(3)</script>",
    "about": 'A bell\x07, an escape\x1b[2J and id="tsl-sim-record">',
    "party": [{"name": name, "stats": {"daring": 1}} for name in NAMES[1:]],
    "foes": [{"name": NAMES[0], "threshold": 3}],
}
DUEL = {"name": "Duel", "party": [{"name": "Ash", "stats": {"daring": 1}}], "foes": [{"name": "Rook", "threshold": 2}]}
DUEL |= PLAIN_STYLES
FEW = ("--trials", 400)
COMMANDS = [
    ("odds", "2d6+1", "3d6kh2", "--tiers", "5-,6-9,10+"),
    ("simulate", "boss-fight", *FEW, "--gm-style", "harsh", "--workers", 1),
    ("replay", "mob", "--kind", "lucky"),
    ("calibrate", "--party-size", 2, "--target", "turns=6-10", "--no-styles", *FEW),
    ("solve", Path(__file__).parent / "cases" / "plain-duel.yaml", "--minimize", "turns", "--listed-moves", *FEW),
    ("balance", "draft-move", "--quick"),
    ("compare", "duel", "mob", *FEW),
    ("campaign", "one-shot", "--trials", 20),
    ("sweep", "boss-fight", "--vary", "threshold=2,3", "--vary", "gm=gentle,harsh", *FEW),
]


class Parsed(HTMLParser):
    """A page's elements, the text that a reader sees, and the record that it embeds."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.text, self.record = [], "", None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        tag, attributes = self.elements[-1] if self.elements else ("", {})
        if attributes.get("id") == "tsl-sim-record":
            self.record = self.record or json.loads(data)
        elif tag != "style":
            self.text += data

    def all(self, wanted):
        return [attributes for tag, attributes in self.elements if tag == wanted]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def unruly():
    return tsl_sim.report(UNRULY, trials=300, seed=5)


@pytest.fixture(scope="module")
def html(unruly):
    return unruly.to_html()


def test_a_scene_is_simulated_calibrated_and_told(unruly, html):
    assert list(unruly.to_dict()) == ["simulate", "calibrate", "replay"]
    assert unruly.parts[0].metrics == tsl_sim.simulate(UNRULY, trials=300, seed=5).metrics
    text = Parsed(html).text
    for words in ("depending on the table", "a threshold of", "Roll 1: ", "seed: 5", f"tsl-sim {tsl_sim.__version__}"):
        assert words in text
    assert [text.count(line) for line in unruly.parts[0].assumptions] == [1] * len(unruly.parts[0].assumptions)


@pytest.mark.parametrize(
    ("file", "studies"), [("recovery", ["simulate", "replay"]), ("one-shot", ["campaign", "replay"])]
)
def test_the_file_decides_what_is_studied(file, studies):
    assert list(tsl_sim.report(file, trials=200).to_dict()) == studies


@pytest.mark.parametrize(
    ("scene", "studies"), [({}, ["balance"]), (DUEL, ["simulate", "balance", "calibrate", "replay"])]
)
def test_homebrew_is_judged_and_said_in_english(scene, studies):
    made = tsl_sim.report(scene | {"moves": {"wink": {"name": NAMES[0], "trigger": "you wink"}}}, trials=200, seed=1)
    assert list(made.to_dict()) == studies
    assert f"{NAMES[0]} is narrative" in Parsed(made._repr_html_()).text
    assert "Trigger: you wink".lower() in Parsed(made.to_html()).text.lower()


def test_users_text_stays_text(html):
    page = Parsed(html)
    assert not page.all("script")
    assert all(name in page.text for name in (*NAMES, UNRULY["name"]))
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f]", html)
    assert [pc["name"] for pc in page.record["inputs"][0]["data"]["party"]] == NAMES[1:]


def test_a_page_needs_nothing_else_and_describes_its_charts(html):
    page = Parsed(html)
    addresses = [each[key] for _, each in page.elements for key in ("src", "href") if key in each]
    assert all(address.startswith(("#", "data:")) for address in addresses)
    assert any(meta.get("content", "").startswith("default-src 'none'") for meta in page.all("meta"))
    assert len(alts := [image["alt"] for image in page.all("img")]) == 3
    assert all(re.match(r"Chart: .*\d.* It shows \w+", alt) for alt in alts)


def test_a_notebook_gets_escaped_html(unruly):
    for result in (*unruly.parts, tsl_sim.check(UNRULY)):
        shown = Parsed(result._repr_html_())
        assert NAMES[1] in shown.text or NAMES[0] in shown.text
        assert not shown.all("script") + shown.all("img")
        assert "mathjax_ignore" in shown.elements[0][1]["class"]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_every_study_writes_a_page_that_reruns(command, cli, tmp_path):
    made = cli(*command, "--report", "page.html", "--format", "json")
    assert made.code == 0, made.err
    html = Path("page.html").read_text(encoding="utf-8")
    page, printed = Parsed(html), json.loads(made.out)
    assert page.record["runs"][0]["numbers"].items() <= printed.items()
    assert "It shows" in page.all("img")[0]["alt"]
    assert str(tmp_path) not in html
    assert str(Path(tsl_sim.__file__).parent) not in html
    again = cli("report", "--rerun", "page.html", "--format", "json")
    assert (again.code, json.loads(again.out)["status"]) == (0, "identical")


def test_a_page_holds_the_file_as_it_was_when_it_was_run():
    Path("scene.yaml").write_text(json.dumps(DUEL))
    result = tsl_sim.simulate(Path("scene.yaml"), trials=200, seed=np.int64(3))
    Path("scene.yaml").write_text("party: [")
    record = Parsed(tsl_sim.report(result).to_html()).record
    data = DUEL | {side: {"style": style} for side, style in PLAIN_STYLES.items()}
    assert record["inputs"] == [{"file": None, "data": data, "notes": []}]
    assert record["runs"][0]["flags"] == {"trials": 200, "seed": 3}


def test_the_same_seed_gives_the_same_page():
    pages = {tsl_sim.report(tsl_sim.replay(DUEL, seed=2)).to_html() for _ in range(2)}
    assert len(pages) == 1


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("report", "duel"), "-o OUT.html"),
        (("report", "duel", "-o", "duel.pdf"), "must end in .html"),
        (("simulate", "duel", "--report", "duel.yaml"), "must end in .html"),
        (("report", "duel", "--rerun", "a.html"), "takes everything from the page"),
        (("replay", "scene.html", "--report", "scene.html"), "this is an input file"),
        (("odds", "2d6", "--report", "nowhere/odds.html"), "cannot write"),
    ],
)
def test_a_wrong_command_is_explained_and_loses_nothing(arguments, complaint, cli):
    Path("scene.html").write_text(json.dumps(DUEL))
    outcome = cli(*arguments)
    assert (outcome.code, complaint in outcome.err) == (2, True), outcome.err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"scene.html": json.dumps(DUEL)}


def test_only_a_study_with_numbers_is_reported():
    with pytest.raises(InputError, match="result of balance, calibrate"):
        tsl_sim.report(tsl_sim.examples())
    with pytest.raises(InputError, match="reported as it is"):
        tsl_sim.report(tsl_sim.odds(), seed=1)


def test_the_odds_chart_draws_each_tier_at_each_modifier():
    figure = tsl_sim.odds("2d6").plot()
    down, mixed, up = ([bar.get_width() * 36 for bar in figure.axes[0].patches[tier::3]] for tier in range(3))
    assert down == pytest.approx([30, 26, 21, 15, 10, 6, 3, 1, 0])
    assert (mixed[3], up[3]) == pytest.approx((15, 6))
    assert figure.get_suptitle() == "2d6 gives a down beat 41.7% of the time, and 27.8% with +1 added"


@pytest.mark.parametrize("file", ["boss-fight", "recovery"])
def test_the_replay_chart_ends_on_the_scenes_own_count(file):
    told = tsl_sim.replay(file, seed=4)
    counts = conditions_by_roll(told.scenes[0], [pc.name for pc in told.scenario.party])
    assert (counts.shape[1] - 1, counts[:, -1].sum()) == (told.metrics["turns"], told.metrics["conditions"])


@pytest.mark.parametrize("command", [("odds", "--like", "2d6"), ("replay", "chase")])
def test_odds_and_replay_save_charts(command, cli):
    assert cli(*command, "--chart", "chart.png").code == 0
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")
