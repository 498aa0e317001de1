from dataclasses import dataclass

import pytest

from tsl_sim.studies.balance.cache import FOLDER_VARIABLE, cached


@dataclass
class Figure:
    value: float


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Gives the number of times that the figures had to be worked out."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "cache"))
    runs = []

    def ask(settings="usual"):
        assert cached(Figure, settings, lambda: runs.append(1) or Figure(0.1)) == Figure(0.1)
        return len(runs)

    return ask


def test_figures_are_kept_for_each_setting(ask):
    assert [ask(), ask(), ask("other"), ask()] == [1, 1, 2, 2]


def test_other_rules_do_not_use_them(ask, monkeypatch):
    ask()
    monkeypatch.setattr("tsl_sim.studies.balance.cache._fingerprint", lambda: "changed")
    assert ask() == 2


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"value": "x"}', b"\xff\x00"])
def test_a_corrupt_cache_is_replaced(ask, tmp_path, damage):
    ask()
    next((tmp_path / "cache").iterdir()).write_bytes(damage)
    assert [ask(), ask()] == [2, 2]


def test_an_unwritable_cache_only_costs_time(ask, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert [ask(), ask()] == [1, 2]


def test_a_cache_that_is_still_json_is_not_trusted(ask, tmp_path):
    ask()
    path = next((tmp_path / "cache").iterdir())
    path.write_text(path.read_text().replace("0.1", "0.2"))
    assert [ask(), ask()] == [2, 2]
