"""Campaigns, replays, comparisons and verdicts are finished, plain answers to their requests."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import tsl_sim
from tsl_sim import InputError
from tsl_sim.studies.registry import STUDIES
from tsl_sim.studies.request import Work

FEW = {"trials": 50}


@pytest.mark.parametrize(
    ("study", "subjects", "flags"),
    [
        ("campaign", ["one-shot"], FEW | {"gm_style": "harsh"}),
        ("replay", ["duel"], {"kind": " Lucky"}),
        ("compare", ["duel", "chase"], FEW),
        ("compare", ["one-shot", "one-shot"], FEW),
        ("compare", ["draft-move", "fight"], {"quick": True}),
        ("balance", ["entice"], FEW),
        ("balance", ["homebrew"], {"quick": True, "moves": "fight"}),
    ],
)
def test_a_pickled_result_keeps_its_page_and_its_request(study, subjects, flags):
    result = getattr(tsl_sim, study)(*subjects, **flags)
    copy = pickle.loads(pickle.dumps(result))
    assert copy.page() == result.page()
    kind = STUDIES[study]()
    assert kind.run(kind.request.of(copy.request.subjects, copy.request.flags), Work()).to_dict() == result.to_dict()


def test_showing_them_loads_no_engine():
    modules = [
        f"tsl_sim.studies.{study}.{part}"
        for study in ("campaign", "replay", "compare", "balance")
        for part in ("result", "page", "chart")
    ]
    script = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    folder = Path(tsl_sim.__file__).parent.parent
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True, cwd=folder)
    assert {"tsl_sim.engines", "tsl_sim.policies"}.isdisjoint(loaded.stdout.split())


@pytest.mark.parametrize(("study", "subjects"), [("balance", ["mine.yaml"]), ("compare", ["mine.yaml", "fight"])])
def test_words_in_a_request_never_open_a_file(study, subjects, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.yaml").write_text("moves: {jab: {do: mark_xp}}")
    kind = STUDIES[study]()
    with pytest.raises(InputError, match="may read none"):
        kind.run(kind.request.of(subjects, {"seed": 1, "quick": True}), Work())


def test_an_ending_named_like_a_moves_figure_is_still_a_chance():
    scene = {"party": ["Ash"], "foes": ["Countess"], "endings": {"score": {"if": "true"}}}
    rows = tsl_sim.compare(scene, scene, **FEW).page().sections[0].rows
    assert [row[1].split()[0] for row in rows if row[0] == "Score"] == ["100%"]
