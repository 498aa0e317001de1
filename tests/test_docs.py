"""The examples in the docs run, and the reference is complete."""

import re
import shlex
from pathlib import Path

import pytest

import tsl_sim
from docs.build import rebuilt
from tsl_sim.language.book import BOOK
from tsl_sim.language.effects import PEOPLE
from tsl_sim.language.events import EVENTS
from tsl_sim.language.facts import facts_about
from tsl_sim.language.formulas import GROUPS
from tsl_sim.language.moves import TARGETS
from tsl_sim.language.references import sheet_facts
from tsl_sim.language.steps import LIMITS
from tsl_sim.language.words import WORDS
from tsl_sim.scenario.loading import load

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
PAGES_TO_RUN = [name for name in ("tutorial.md", "moves.md", "cookbook.md", "english.md") if name in PAGES]
FEWER = {"campaign": ("--trials", 2), "calibrate": ("--trials", 100), "simulate": ("--trials", 100)}
THE_MOVE_LANGUAGE = ("Move", "Rider", "Reaction", "Track", "Option", "Effect", "Playbook")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def files_in(page):
    named = ((re.match(r"# ([\w-]+\.\w+)\n", block), block) for block in blocks(page, "(?:yaml|text)"))
    return [(found[1], block) for found, block in named if found]


def code_words(*pages):
    return {
        word for page in pages for code in re.findall(r"`([^`\n]+)`", PAGES[page]) for word in re.split(r"\W", code)
    }


@pytest.fixture
def folder(page, tmp_path, monkeypatch):
    """The current folder, holding the page's files."""
    monkeypatch.chdir(tmp_path)
    for name, text in files_in(page):
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if files_in(page)])
def test_every_named_file_loads(page, folder):
    for name, text in files_in(page):
        (folder / name).write_text(text, encoding="utf-8")  # a page may show two drafts of one file
        assert load(name).file.model_fields_set, name


@pytest.mark.usefixtures("_one_other_table")
@pytest.mark.parametrize("page", PAGES_TO_RUN)
def test_every_command_succeeds(page, folder, cli):
    lines = [line for block in blocks(page, "sh") for line in block.replace("\\\n", " ").splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("tsl-sim ")]
    assert commands
    for arguments in commands:
        redirected = ">" in arguments
        outcome = cli(*(arguments[:-2] if redirected else arguments), *FEWER.get(arguments[0], ()))
        assert outcome.code == 0, (arguments, outcome.err)
        if redirected:
            (folder / arguments[-1]).write_text(outcome.out, encoding="utf-8")


@pytest.mark.parametrize("page", ["tutorial.md"])
def test_the_tutorial_earns_only_the_warning_that_it_speaks_of(page, folder):
    assert [(w.kind, Path(w.file).name) for w in tsl_sim.check("tourney.yaml").warnings] == [
        ("drops_gm_move", "lunge.yaml")
    ]


def test_the_reference_names_every_key_and_word():
    keys = tsl_sim.schema().records()
    language = {key["key"] for key in keys if key["under"] in THE_MOVE_LANGUAGE}
    words = {
        *WORDS,
        *PEOPLE,
        *EVENTS,
        *LIMITS,
        *TARGETS,
        *GROUPS,
        *sheet_facts(BOOK),
        *facts_about("roll"),
        *facts_about("scene"),
    }
    assert (language | words) - code_words("moves.md") == set()
    assert {key["key"] for key in keys} - code_words(*PAGES) == set()


@pytest.mark.parametrize("page", [page for page in PAGES if "docs/build.py -->" in PAGES[page]])
def test_the_generated_tables_are_current(page):
    assert PAGES[page] == rebuilt(PAGES[page]), "run python docs/build.py"


def test_the_readme_shows_real_output(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command, *shown, _ = blocks("README.md", "console")[0].splitlines()
    assert cli(*shlex.split(command)[2:]).out.splitlines()[: len(shown)] == shown


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    home = ROOT if page == "README.md" else ROOT / "docs"
    links = re.findall(r"\]\((?!http)([^)#]+)", PAGES[page])
    assert [link for link in links if not (home / link).exists()] == []
