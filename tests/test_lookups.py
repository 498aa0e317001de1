"""The studies that look things up: each is a request that gives the same plain answer again."""

import pickle

import pytest

import tsl_sim
from tsl_sim.studies.registry import STUDIES
from tsl_sim.studies.request import Work


@pytest.mark.parametrize(
    ("study", "subjects", "flags"),
    [
        ("odds", ["2d10"], {"like": "2d6", "tiers": ["6-", "7+"]}),
        ("party", ["roster.csv"], {}),
        ("check", ["draft-move"], {}),
        ("moves", ["beast"], {}),
        ("moves", ["homebrew"], {}),
        ("examples", ["duel"], {}),
        ("schema", [], {}),
    ],
)
def test_a_pickled_result_keeps_its_page_and_its_request(study, subjects, flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_text("name,playbook,daring,pet\nAsh,Beast,2,a crow\n")
    result = getattr(tsl_sim, study)(*subjects, **flags)
    copy = pickle.loads(pickle.dumps(result))
    assert copy.page() == result.page()
    assert STUDIES[copy.request.study]().run(copy.request, Work()).to_dict() == result.to_dict()
