"""The manual's files load, its commands and code run, its links lead somewhere, and its reference is whole."""

import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest

import tsl_sim
from docs import build
from docs.tables.commands import COMMANDS, result_of
from tsl_sim.dice.notation import read_roll
from tsl_sim.files.documents import read_document
from tsl_sim.language.formulas import GROUPS
from tsl_sim.scenario.loading import load
from tsl_sim.studies.registry import STUDIES

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *build.PAGES]}
SOONER = dict.fromkeys(("simulate", "prep", "report", "hack"), ("--trials", 50))
SOONER["calibrate"] = ("--trials", 50, "--no-styles", "--no-levers")
SURFACE = read_document(ROOT / "tests/fixtures/surface.yaml").data


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def files_in(page):
    """YAML gives its name in a comment, and English after its fence."""
    files = re.findall(r"^```(?:yaml\n# |text )([\w-]+\.\w+)\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)
    return dict(files)


def commands_in(page):
    """Those in blocks, and the README's first answers. `lab` has tests of its own."""
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    lines += re.findall(r"\| `(tsl-sim .*?)` \|", PAGES[page])
    return [shlex.split(line, comments=True)[1:] for line in lines if re.match("tsl-sim (?!lab)", line)]


def in_backticks(text):
    return re.findall(r"`([^`\n]+)`", text)


@pytest.fixture
def folder(page, tmp_path, monkeypatch):
    """The current folder, holding the page's files."""
    monkeypatch.chdir(tmp_path)
    for name, text in files_in(page).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if files_in(page)])
def test_every_file_passes_its_check(page, folder):
    assert [warning for name in files_in(page) for warning in tsl_sim.check(name).warnings] == []


@pytest.mark.usefixtures("_one_other_table")
@pytest.mark.parametrize("page", [page for page in PAGES if commands_in(page)])
def test_every_command_succeeds(page, folder, cli):
    for arguments in commands_in(page):
        outcome = cli(*arguments, *(() if "--rerun" in arguments else SOONER.get(arguments[0], ())))
        assert outcome.code == 0, (arguments, outcome.err)


@pytest.mark.parametrize("page", ["analyst.md"])
def test_the_python_runs(page, folder):
    exec(blocks(page, "python")[0], {})
    assert (folder / "thresholds.html").exists()


def test_the_readme_shows_real_output(cli):
    command, *shown, _ = blocks("README.md", "console")[0].splitlines()
    assert cli(*shlex.split(command)[2:]).out.splitlines()[: len(shown)] == shown


def test_every_roll_that_is_shown_is_read():
    rows = re.findall(r"^\| (`.*?) \|", PAGES["inputs.md"].partition("## English")[0], re.MULTILINE)
    rolls = [read_roll(roll) for row in rows for roll in in_backticks(row)]
    assert len(rolls) > 30


def test_the_roster_that_is_shown_is_read(tmp_path):
    (tmp_path / "roster.csv").write_text(blocks("inputs.md", "csv")[0], encoding="utf-8")
    ash, _ = load({"foes": ["Countess"]}, tmp_path / "roster.csv").party
    assert ash.strings_on == {"Bree": 2, "Countess": 1}


def test_every_button_that_a_guide_names_is_on_the_page():
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "tsl_sim/apps/web/page").rglob("*.*"))
    guides = " ".join(" ".join(PAGES[page].split()) for page in ("README.md", "gm.md", "designer.md", "analyst.md"))
    assert [name for name in re.findall(r"\*\*(.+?)\*\*", guides) if name not in sources] == []


@pytest.mark.parametrize("page", [page for page in PAGES if build.MARKED.search(PAGES[page])])
def test_the_generated_parts_are_current(page):
    assert PAGES[page] == build.rebuilt(PAGES[page]), "run python -m docs.build"


def test_the_reference_names_every_key_and_flag():
    named = {word for code in in_backticks("".join(PAGES.values())) for word in re.findall(r"[\w-]+", code)}
    keys = {key["key"] for key in tsl_sim.schema().records()}
    flags = {flag for command in COMMANDS.values() for each in command.params for flag in each.opts if flag[0] == "-"}
    assert {*keys, *flags, *GROUPS} - named == set()


@pytest.mark.parametrize("study", sorted(STUDIES.keys() - {"schema"}))
def test_a_result_has_what_it_says(study):
    result = result_of(study)
    assert set(in_backticks(result.to_dict.__doc__)) == set(SURFACE["json"][study].split())
    assert set(in_backticks(result.__doc__)) <= {*dir(result), *(field.name for field in fields(result))}


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "path", sorted([*ROOT.glob("*.md"), *build.PAGES, *ROOT.glob("reports/*.md")]), ids=lambda path: path.name
)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)
