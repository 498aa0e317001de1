"""The table, the answer in words, the chart and the saved file."""

import csv
import io
import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest

from tests.charts import marks
from tests.scripted import PLAIN_STYLES
from tsl_sim import InputError, report, rerun, simulate, sweep
from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.charts.chart import Box, Dot
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.settings.grid import Grid
from tsl_sim.studies.evaluate import evaluate
from tsl_sim.studies.sweep import workers
from tsl_sim.studies.sweep.cells import measure_group
from tsl_sim.studies.sweep.swings import averages, swings

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1.sweep.jsonl"
SAMPLED_1 = FORMAT_1.with_name("format-1.sampled.sweep.jsonl")
ONE_ROLL = {
    "party": ["Ash"],
    "foes": [{"name": "Guard", "threshold": 1}],
    "players": {"actions": "fight", "spend_strings": "never"},
    "gm": {"spend_strings": "never"},
    "max_turns": 1,
}
SMALL = {"vary": {"threshold": [4, 5], "Ash.daring": [0, 3]}, "trials": 200}


def hits(stat):
    return sum(a + b + stat >= 7 for a in range(1, 7) for b in range(1, 7)) / 36


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """A finished sweep, and the bytes of its file."""
    result = sweep("boss-fight", **SMALL, seed=1, output=tmp_path_factory.mktemp("sweep"))
    return result, result.path.read_bytes()


@pytest.fixture
def measured(monkeypatch):
    """The settings of each cell that is measured from here on."""
    seen, measure = [], workers.measure_group
    monkeypatch.setattr(
        workers, "measure_group", lambda grid, group, **run: seen.extend(group) or measure(grid, group, **run)
    )
    return seen


def test_cells_match_the_closed_form_and_the_key_that_matters_comes_first():
    result = sweep(ONE_ROLL, {"wit": [0, 1], "daring": "0..2"}, metric="Won")
    assert list(result.wide["won"]) == pytest.approx([hits(stat) for stat in (0, 1, 2)] * 2)
    daring, wit = result.to_dict()["swings"]
    assert (daring["key"], daring["lowest_at"], daring["highest_at"], wit["is_clear"]) == ("daring", 0, 2, False)
    assert daring["size"]["mean"] == pytest.approx(hits(2) - hits(0))
    assert "daring matters most" in result.to_markdown()
    assert "from 58.3% at 0 to 83.3% at 2" in result.to_markdown()


def test_noise_is_seldom_called_a_difference_and_a_real_one_is_found():
    base, random = sweep(FORMAT_1, metric="turns"), Random(1)

    def noisy(slope):
        """Six cells whose means have a standard error of 1."""
        means = [slope * cell.settings["daring"] + random.gauss(0, 1) for cell in base.cells]
        estimates = [{"turns": Estimate(mean, mean - 1.96, mean + 1.96)} for mean in means]
        return [replace(c, metrics=e) for c, e in zip(base.cells, estimates, strict=True)]

    def share_found(slope):
        found = [s for _ in range(1000) for s in swings(base.vary, noisy(slope), "turns") if s.key == "daring"]
        return sum(swing.is_clear for swing in found) / len(found)

    assert share_found(0) < 0.07  # 5%, and three standard errors; without allowing for three pairs it is 12%
    assert share_found(3) > 0.95
    assert "No key makes any difference" in sweep({"party": ["Ash"], "max_turns": 0}, "wit=0,1").to_markdown()


def test_a_stat_that_nobody_rolls_has_no_swing_at_all_even_when_the_sweep_is_opened_again(tmp_path):
    played = sweep("boss-fight", {"wit": [0, 3], "threshold": [4, 5]}, trials=1000, seed=1, output=tmp_path)
    for result in (played, sweep(played.path, metric="turns")):
        wit = result.swings[-1]
        assert (wit.key, wit.size.low, wit.size.high) == ("wit", 0, 0)
        assert "none at all" in result.to_markdown()


@pytest.mark.parametrize("trials", [5, 100])
def test_a_cell_keeps_its_pairs(trials):
    weak, strong = sweep("boss-fight", "daring=1,2", trials=trials, seed=1).cells
    grid = Grid(load("boss-fight"), {"daring": [1, 2]})
    before, after = evaluate([grid.scenario(each) for each in grid.cells()], trials, 1)
    for name in weak.metrics:
        assert strong.paired(name) - weak.paired(name) == after.metrics[name] - before.metrics[name]


def test_the_errors_of_swings_and_averages_match_their_scatter():
    """Over 60 seeds a standard deviation is known to within 30%. Taken as independent, both errors miss by more."""
    vary = {"Ash.daring": [1, 2], "wit": [0, 1, 2, 3]}
    grid, sizes, means = Grid(load("boss-fight"), vary), [], []
    for seed in range(60):
        cells = measure_group(grid, list(grid.cells()), 300, seed).cells
        sizes.append(swings(vary, cells, "turns")[0].size)
        means.append(averages(vary, cells, "turns", ["Ash.daring"])[(1,)])
    for found in (sizes, means):
        assert fmean(each.error for each in found) / 2 == pytest.approx(stdev(each.mean for each in found), rel=0.3)


def test_the_average_of_what_never_happened_is_not_below_nothing():
    result = sweep(
        "boss-fight", {"wit": [0, 1], "heart": [0, 1], "spirit": [0, 1]}, metric="unresolved", trials=50, seed=1
    )
    assert {(each.low, each.mean, each.high > 0) for each in result.averages.values()} == {(0, 0, True)}


@pytest.mark.parametrize("cores", [1, 2])
def test_a_cell_that_fails_in_play_is_named_and_those_before_it_are_kept(tmp_path, cores):
    moves = {"deed": {"target": "anyone", "do": [{"give_string": "daring * 60"}]}}
    party = [{"name": "Ash", "moves": ["deed"], "actions": ["deed"]}, "Bree", "Cleo"]
    file = {"party": party, "foes": ["Countess"], "moves": moves}
    with pytest.raises(InputError, match=r"^with daring.3.*over the limit"):
        sweep(file, {"daring": [0, 1, 3, -1]}, trials=10, workers=cores, output=tmp_path / "out")
    if cores == 1:
        assert [cell.settings["daring"] for cell in sweep(tmp_path / "out").cells] == [0, 1]


def test_progress_moves_one_way_across_groups(monkeypatch):
    monkeypatch.setattr(workers, "_GROUP_CELLS", 2)
    shares = []
    sweep("boss-fight", **SMALL, progress=lambda done, total: shares.append(done / total))
    assert shares == sorted(shares)
    assert {0.5, 1} <= set(shares)


def test_a_campaign_matches_the_closed_form():
    """With no rolls, XP comes from the End of Session questions alone."""
    never = dict.fromkeys(("confessed_love", "struck_a_blow", "leapt_into_danger", "used_a_safety_practice"), 0)
    file = {"party": ["Ash"], "campaign": {"scenes": [{"name": "Rest", "max_turns": 0}], "end_of_session": never}}
    vary = {"campaign.sessions": [1, 2], "campaign.end_of_session.*": [0, 1], "party_size": 2}
    result = sweep(file, vary, metric="xp", trials=50)
    assert list(result.wide["xp"]) == [0, 4 * 2, 0, 4 * 2 * 2]
    assert list(result.wide["everyone_advances"]) == [0, 1, 0, 1]
    assert "Highest: 16.00 ±" in result.to_markdown()


def test_the_table_has_a_row_for_each_cell_and_metric(whole):
    frame, wide = whole[0].frame, whole[0].wide
    assert list(frame) == ["threshold", "Ash.daring", "metric", "mean", "low", "high", "method", "trials", "seed"]
    turns = frame[frame["metric"] == "turns"]
    assert turns[["threshold", "Ash.daring"]].to_numpy().tolist() == [[4, 0], [4, 3], [5, 0], [5, 3]]
    assert list(turns["high"]) == list(wide["turns_high"])
    assert set(wide["seed"]) == {1}


def test_a_cell_depends_on_the_seed_and_itself_alone(whole):
    cell = whole[0].cells[-1]
    elsewhere = {"party.ash.stats.daring": [3], "foes.0.threshold": [5, 3]}
    assert sweep("boss-fight", elsewhere, trials=200, seed=1).cells[0].metrics == cell.metrics
    assert sweep("boss-fight", elsewhere, trials=200, seed=2).cells[0].metrics != cell.metrics


def test_simulate_repeats_a_cell_from_its_seed():
    (cell,) = sweep("boss-fight", "threshold=5", trials=200).cells
    assert simulate("boss-fight", trials=200, seed=cell.seed).metrics == cell.metrics


def test_the_same_command_resumes_without_a_seed_or_an_output(cli, tmp_path, monkeypatch, measured):
    monkeypatch.chdir(tmp_path)
    command = ("sweep", "boss-fight", "--vary", "threshold=4,5", "--trials", 200, "--format", "csv")
    first = cli(*command)
    (path,) = tmp_path.iterdir()
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))
    again = cli(*command)
    assert (again.code, again.out) == (0, first.out)
    assert "already held 1 of the 2" in again.err
    assert measured == [{"threshold": 4}, {"threshold": 5}, {"threshold": 5}]
    assert {row["threshold"] for row in csv.DictReader(io.StringIO(first.out))} == {"4", "5"}
    assert cli(*command, "--seed", 3).code == 0
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("damage", "redone"),
    [
        (lambda content: content[:-40], 1),
        (lambda content: content[:-1], 0),
        (lambda content: b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"), 0),
        (lambda content: b"", 4),
    ],
    ids=["torn", "no last line end", "saved by an editor", "empty"],
)
def test_what_is_missing_is_measured_and_nothing_else(whole, tmp_path, measured, damage, redone):
    (path := tmp_path / "saved").write_bytes(damage(whole[1]))
    assert sweep("boss-fight", **SMALL, seed=1, output=path).to_dict() == whole[0].to_dict()
    assert len(measured) == redone
    assert sweep(path).to_dict() == whole[0].to_dict()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"seed": 2}, "different seed"),
        ({"trials": 201}, "different number of trials"),
        ({"vary": {"threshold": [4, 5]}}, "different grid"),
        ({"file": ONE_ROLL}, "different scenario"),
    ],
)
def test_a_sweep_of_other_inputs_is_left_alone(whole, change, complaint):
    with pytest.raises(InputError, match=complaint):
        sweep(**{"file": "boss-fight", **SMALL, "output": whole[0].path} | change)
    assert whole[0].path.read_bytes() == whole[1]


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda content: b"my notes\n", "not a saved sweep"),
        (lambda content: b"\xff\xd8\xff", "not a saved sweep"),
        (lambda content: content.replace(b'"format": 2', b'"format": 3'), "format 2, not 3"),
        (lambda content: content.replace(b'"format": 2', b'"format": 1'), "different format"),
        (lambda content: content.replace(b'"lots": "e', b'"lots": "f', 1), ":2: .*damaged"),
        (lambda content: content.replace(b'"numpy": "', b'"numpy": "0'), "different version"),
        (lambda content: content.replace(b'"vary"', b'"very"'), ":1: .*damaged"),
        (lambda content: content.replace(b'"mean"', b"mean", 1), ":2: .*damaged"),
        (lambda content: content.replace(b'{"threshold": 5,', b'{"threshold": 6,', 1), ":4: .*damaged"),
        (lambda content: content * 2, ":6: .*damaged"),
    ],
)
def test_any_other_file_is_left_alone(whole, tmp_path, damage, complaint):
    (path := tmp_path / "saved").write_bytes(damage(whole[1]))
    with pytest.raises(InputError, match=complaint):
        sweep("boss-fight", **SMALL, output=path)
    assert path.read_bytes() == damage(whole[1])


def test_an_edited_cell_or_one_of_another_run_is_refused(whole, tmp_path):
    header, first, *rest = whole[1].decode().splitlines()
    edited = json.loads(first)
    edited["metrics"]["turns"]["mean"] = 99.0
    foreign = sweep("boss-fight", **SMALL, seed=2, output=tmp_path).path.read_text().splitlines()[1]
    for line in (json.dumps(edited), foreign):
        (path := tmp_path / "saved").write_text("\n".join([header, line, *rest, ""]))
        with pytest.raises(InputError, match=r":2: .*edited or another sweep's"):
            sweep("boss-fight", **SMALL, output=path)


def change_a_swept_style(monkeypatch):
    styles = rulebook.styles()
    gm = styles.gm | {"harsh": styles.gm["harsh"].model_copy(update={"tempt_chance": 0.5})}
    monkeypatch.setattr(rulebook, "styles", lambda *game: styles.model_copy(update={"gm": gm}))


def change_a_basic_move(monkeypatch):
    moves = rulebook.basic_moves()
    monkeypatch.setattr(rulebook, "basic_moves", lambda *game: moves | {"entice": moves["figure_out_a_person"]})


def change_a_campaign_default(monkeypatch):
    usual = rulebook.usual_campaign()
    monkeypatch.setattr(rulebook, "usual_campaign", lambda: usual.model_copy(update={"act_out": 0.9}))


@pytest.mark.parametrize("change", [change_a_swept_style, change_a_basic_move, change_a_campaign_default])
def test_a_sweep_of_another_game_opens_but_is_not_continued(tmp_path, monkeypatch, change):
    run = {"file": ONE_ROLL | {"campaign": {"sessions": 1}}, "vary": "gm=gentle,harsh,standard", "trials": 20}
    before = sweep(**run, output=tmp_path)
    change(monkeypatch)
    with pytest.raises(InputError, match="different rulebook"):
        sweep(**run, output=before.path)
    after = sweep(**run, output=tmp_path)
    assert (after.reused, len(list(tmp_path.iterdir()))) == (0, 2)
    assert sweep(before.path).cells == before.cells


def test_in_a_folder_another_sweep_under_the_same_name_is_passed_over(whole, tmp_path):
    taken = Path(shutil.copy(FORMAT_1, tmp_path / whole[0].path.name))
    assert sweep("boss-fight", **SMALL, seed=1, output=tmp_path).cells == whole[0].cells
    assert sweep("boss-fight", **SMALL, seed=1, output=tmp_path).reused == 4
    assert taken.read_bytes() == FORMAT_1.read_bytes()


@pytest.mark.parametrize("after", [1, 4])
@pytest.mark.parametrize("taken", [False, True])
def test_a_file_that_is_deleted_or_taken_during_a_run(whole, tmp_path, monkeypatch, after, taken):
    monkeypatch.setattr(workers, "_GROUP_CELLS", 1)
    path, others, seen = tmp_path / "out.jsonl", [], []

    def interfere(done, total):
        if done == after * SMALL["trials"] and not seen:
            seen.append(done)
            path.unlink()
            if taken:
                others.append(sweep("boss-fight", **SMALL, seed=2, output=path))

    result = sweep("boss-fight", **SMALL, seed=1, output=path, progress=interfere)
    assert result.path.name == ("out-2.jsonl" if taken else "out.jsonl")
    assert sweep(result.path).cells == whole[0].cells
    assert [sweep(path).cells for _ in others] == [other.cells for other in others]


def test_two_sweeps_that_both_find_a_name_free(whole, tmp_path, monkeypatch):
    path, measure, others = tmp_path / "out.jsonl", workers.Workers.measure, []

    def overtaken(*arguments):
        monkeypatch.undo()
        others.append(sweep("boss-fight", **SMALL, seed=2, output=path))
        return measure(*arguments)

    monkeypatch.setattr(workers.Workers, "measure", overtaken)
    assert sweep(sweep("boss-fight", **SMALL, seed=1, output=path).path).cells == whole[0].cells
    assert sweep(path).cells == others[0].cells


def test_an_input_is_never_overwritten(cli, tmp_path):
    (path := tmp_path / "scene.yaml").write_text(text := json.dumps(ONE_ROLL))
    assert cli("sweep", path, "--vary", "daring=1", "-o", path).code == 2
    assert path.read_text() == text


def test_an_unfinished_sweep_opens_and_ranks_no_keys(whole, tmp_path):
    (path := tmp_path / "saved").write_bytes(whole[1][:-40])
    result = sweep(path)
    assert (result.finished, result.cells, result.to_dict()["swings"]) == (False, whole[0].cells[:3], [])
    assert "Only 3 of the cells" in result.to_markdown()
    assert len(marks(result.chart(), Dot)) == 3


def test_format_1_opens_without_running_anything(cli, tmp_path, measured):
    """Every release must pass this with the fixture as it is."""
    path = shutil.copy(FORMAT_1, tmp_path)
    result = sweep(path, metric="won")
    assert (result.vary, result.seed, result.finished) == ({"daring": [0, 1, 2], "gm": ["gentle", "harsh"]}, 1, True)
    assert list(result.wide.query("gm == 'gentle'")["won"]) == pytest.approx([hits(0), hits(1), hits(2)])
    assert "58.3%" in cli("sweep", path, "--metric", "won").out
    assert "opens as it is" in cli("sweep", path, "--vary", "wit=1").err
    assert (measured, Path(path).read_bytes()) == ([], FORMAT_1.read_bytes())


def test_a_sweep_of_format_1_that_names_no_style_is_reported_under_its_own_defaults(tmp_path):
    report(sweep(FORMAT_1.with_name("format-1.no-styles.sweep.jsonl")), output=tmp_path / "page.html")
    again = rerun(tmp_path / "page.html")
    assert again.status == "within_intervals", again.to_dict()["changed"]


def test_the_cells_of_format_1_stay_independent():
    """The first release gave these swings for this file."""
    result = sweep(SAMPLED_1, metric="turns")
    daring, threshold = (swing.size for swing in result.swings)
    assert (daring.low, daring.high) == pytest.approx((1.4397828, 1.7522172))
    assert (threshold.low, threshold.high) == pytest.approx((1.1497828, 1.4622172))
    assert "share their dice" not in result.to_markdown()


def test_an_unfinished_sweep_of_format_1_opens_and_is_never_mixed_with_new_cells(tmp_path):
    half = b"".join(SAMPLED_1.read_bytes().splitlines(keepends=True)[:3])
    (path := tmp_path / "saved").write_bytes(half)
    assert sweep(path).cells == sweep(SAMPLED_1).cells[:2]
    assert "starts afresh" in sweep(path).to_markdown()
    with pytest.raises(InputError, match="version of tsl-sim"):
        sweep("boss-fight", ["threshold=4,5", "daring=0,2"], trials=500, output=path)
    assert path.read_bytes() == half


def test_a_sweep_opens_even_if_its_scenario_no_longer_loads(tmp_path):
    (path := tmp_path / "saved").write_bytes(FORMAT_1.read_bytes().replace(b'"party"', b'"troupe"', 1))
    result = sweep(path, metric="won")
    assert "58.3%" in result.to_markdown()
    with pytest.raises(InputError, match="no longer loads"):
        report(result)


def test_lines_and_heat_map_show_the_cells(cli, tmp_path):
    expected = pytest.approx([hits(0), hits(1), hits(2)])
    lines = sweep(FORMAT_1, metric="won").chart()
    assert list(lines.groups[0][0].keyed) == ["gm gentle", "gm harsh"]
    assert [dot.y for dot in marks(lines, Dot, key="gm gentle")] == expected
    heat = sweep(FORMAT_1, metric="won", chart_kind="heatmap").chart()
    assert [box.text for box in marks(heat, Box, y=(0.5, 1.5))] == [f"{hits(stat):.0%}" for stat in (2, 1, 0)]
    assert cli("sweep", FORMAT_1, "--chart", tmp_path / "out.svg").code == 0
    assert "<svg" in (tmp_path / "out.svg").read_text()


def test_rolls_names_turns_as_in_calibrate_and_solve():
    assert sweep("duel", {"threshold": [1]}, metric="Rolls", trials=10, seed=1).metric == "turns"


def test_a_smaller_party_frees_a_foe_who_yielded_with_a_dropped_pc():
    scene = {"party": ["Ash", "Bree"], "foes": [{"name": "Vex", "threshold": 1, "yields_with": "Bree"}]} | PLAIN_STYLES
    alone = {"party": ["Ash"], "foes": [{"name": "Vex", "threshold": 1}]} | PLAIN_STYLES
    (cell,) = sweep(scene, {"party_size": [1]}, seed=1).cells
    turns, expected = cell.metrics["turns"], simulate(alone, exact=True).metrics["turns"].mean
    assert turns.mean == pytest.approx(expected, abs=2 * turns.error + 1e-9)
