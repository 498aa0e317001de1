"""Every notebook runs with its claims intact, and reports/ is what the committed notebooks say."""

import importlib
import re

import pytest
from nbclient.exceptions import CellExecutionError
from nbformat import write
from nbformat.v4 import new_code_cell, new_notebook

from notebooks import build, writing
from tests.charts import marks
from tsl_sim import InputError
from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.charts.chart import Dot, Line
from tsl_sim.present.charts.series import bars, lines


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


COMMITTED = {path.stem: build.read(path) for path in build.notebooks()}
ON_DISK = files_in(build.REPORTS)
ARTICLES = {name: content.decode() for name, content in ON_DISK.items() if name.endswith(".md")}


@pytest.mark.parametrize("path", build.notebooks(), ids=lambda path: path.stem)
def test_a_notebook_runs_and_gives_its_answer_first(path, monkeypatch, tmp_path):
    monkeypatch.setenv("TSL_SIM_TRIALS_SHARE", "0.05")
    notebook = build.read(path)
    shorten = f"from tests.sessions import short\n(sessions := short({str(tmp_path)!r})).__enter__()"
    notebook.cells.insert(1, new_code_cell(shorten))
    write(notebook, tmp_path / path.name)
    files = build.published({path.stem: build.executed(tmp_path / path.name)})
    question, answer, *_ = files[f"{path.stem}.md"].decode().split("\n\n")
    assert question.startswith("# ")
    assert answer.startswith("**")
    assert answer in files["README.md"].decode()
    assert any(name.endswith(".png") for name in files)


def test_a_false_claim_stops_the_build(tmp_path):
    write(new_notebook(cells=[new_code_cell("assert 6 >= 7")]), tmp_path / "false.ipynb")
    with pytest.raises(CellExecutionError, match="AssertionError"):
        build.executed(tmp_path / "false.ipynb")


def test_the_reports_are_the_committed_outputs(tmp_path):
    build.publish(build.published(COMMITTED), tmp_path, force=False)
    expected = files_in(tmp_path)
    assert sorted(ON_DISK) == sorted(expected)
    assert [name for name in expected if ON_DISK[name] != expected[name]] == []


def test_a_build_removes_and_replaces_only_its_own_files(tmp_path):
    figure = build.published(COMMITTED)["figures/1-plus-one-1.png"]
    build.publish({"page.md": b"old", "figures/1-stale.png": figure}, tmp_path, force=False)
    (tmp_path / "figures/1-mine.png").write_bytes(figure)
    build.publish({"page.md": b"new"}, tmp_path, force=False)
    assert sorted(files_in(tmp_path)) == ["figures/1-mine.png", "page.md"]
    (tmp_path / "page.md").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        build.publish({"page.md": b"newer"}, tmp_path, force=False)


def test_a_notebook_saved_during_its_run_is_kept(tmp_path):
    path = tmp_path / "1-mine.ipynb"
    notebook = new_notebook(cells=[new_code_cell(f"open({str(path)!r}, 'w').write('mine')")])
    notebook.metadata.kernelspec = COMMITTED["1-plus-one"].metadata.kernelspec
    write(notebook, path)
    with pytest.raises(InputError, match="edited while it ran"):
        build.refresh(path)
    assert path.read_text() == "mine"


@pytest.mark.parametrize("name", ARTICLES)
def test_an_article_has_no_code_and_no_dead_link(name):
    text = ARTICLES[name]
    assert not re.search(r"```(?!yaml|\n)|!\[\]", text)
    for target in re.findall(r"\]\(([^)#]+)", text):
        assert (build.REPORTS / target).is_file(), target


@pytest.mark.parametrize("name", COMMITTED)
def test_a_notebook_was_run_in_order_and_keeps_no_trace_of_the_machine(name):
    notebook = COMMITTED[name]
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert notebook.metadata.language_info == {"name": "python"}
    assert {key for cell in notebook.cells for key in cell.metadata} == {"tags"}


def test_the_checks_on_claims_can_fail():
    low, near, high = Estimate(1, 0.9, 1.1), Estimate(1.1, 1, 1.2), Estimate(2, 1.9, 2.1)
    assert writing.rising(low, high)
    assert not writing.rising(low, near, high)
    assert not writing.rising(high, low)
    assert writing.agrees(low, 1.15)
    assert not writing.agrees(low, 1.25)
    assert not writing.agrees(Estimate.exactly(1), 1.001)


@pytest.fixture
def spreads(monkeypatch):
    """Imported as a notebook imports it, from its own folder."""
    monkeypatch.syspath_prepend(build.NOTEBOOKS)
    monkeypatch.delenv("TSL_SIM_TRIALS_SHARE", raising=False)
    return importlib.import_module("spreads")


def test_a_claim_that_fails_at_one_table_is_false(spreads, monkeypatch):
    gain = spreads.Spread({("mine", "typical"): Estimate(2, 1.9, 2.1), ("mine", "harsh_gm"): Estimate(0.9, 0.8, 1)})
    assert spreads.always(gain, above=0.5, below=2.5)
    assert not spreads.always(gain, above=1)
    assert not spreads.always(gain, below=1.5)
    monkeypatch.setenv("TSL_SIM_TRIALS_SHARE", "0.05")
    assert spreads.always(gain, above=1)
    assert not spreads.always(gain, above=1.5)


def test_a_range_spans_parties_and_tables_around_the_typical_average(spreads):
    rolls = {("one", "typical"): 10, ("one", "talkers"): 14, ("two", "typical"): 12, ("two", "talkers"): 18}
    spread = spreads.Spread({case: Estimate.exactly(each) for case, each in rolls.items()})
    assert spreads.ranged(spread, "rolls") == "11 rolls (10 to 18)"
    assert spreads.ranged(spread.averaged()) == "11 (11 to 16)"
    assert spreads.ranged(spread / 10) == "1.1 (1.0 to 1.8)"
    assert spreads.ranged_chance(spread / 100) == "11% (10% to 18%)"


def test_series_are_drawn_by_name_with_their_intervals():
    series = {"one": {"a": Estimate(1, 0.5, 1.25), "b": Estimate.exactly(2)}, "two": {"b": Estimate.exactly(3)}}
    figure = lines("Finding", "Footer", series, "Across", "Rolls")
    assert [(0, 0.5), (0, 1.25)] in [line.points for line in marks(figure.chart, Line)]
    assert [(dot.x, dot.y) for dot in marks(figure.chart, Dot, key="two")] == [(1, 3)]
    assert figure.get_supxlabel() == "Whiskers are 95% intervals. Footer"
    figure = bars("Finding", "Footer", {"two": series["two"]}, "Rolls")
    assert [bar.get_width() for bar in figure.axes[0].patches] == [3]
    assert figure.get_supxlabel() == "Footer"
