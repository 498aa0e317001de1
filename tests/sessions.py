"""`balance` plays a hundred turns for each figure. Tests of anything but its verdicts play a dozen."""

from contextlib import contextmanager
from pathlib import Path

import pytest

from tsl_sim.files.documents import read_document, to_yaml
from tsl_sim.language.game import RULEBOOK
from tsl_sim.studies.balance import cache, edits, method, pairs, standard, yardsticks

SHORT = {"talk": 1, "skirmish": 2, "villain": 4, "rest": 1}
WHOLE = [
    (module, name, getattr(module, name))
    for module, name in ((standard, "RULEBOOK"), (cache, "_fingerprint"), (method, "TRIALS"))
]


@contextmanager
def using(settings):
    with pytest.MonkeyPatch.context() as patch:
        for setting in settings:
            patch.setattr(*setting)
        standard.standard.cache_clear()
        yield
    standard.standard.cache_clear()


def short(folder):
    written = read_document(RULEBOOK / "balance.yaml").data
    for campaign in (written[frame]["campaign"] for frame in ("sessions", "for_a_hack")):
        campaign |= {"sessions": 1, "one_shot": False}
        for scene in campaign["scenes"]:
            scene["max_turns"] = SHORT[scene["name"]]
    (Path(folder) / "balance.yaml").write_text(to_yaml(written))
    settings = [(standard, "RULEBOOK", Path(folder)), (cache, "_fingerprint", lambda: "short"), (method, "TRIALS", 150)]
    settings += [(yardsticks, "_TRIALS", 3_000), (yardsticks, "_AT_OTHER_TABLES", 600), (pairs, "_MOST_PARTNERS", 1)]
    return using([*settings, (edits, "_MOST_CHANGES", 1), (edits, "_MOST_TRIED", 3)])


@pytest.fixture(scope="session", autouse=True)
def _short_sessions(tmp_path_factory):
    with short(tmp_path_factory.mktemp("short")):
        yield


@pytest.fixture(scope="module")
def whole_sessions():
    with using(WHOLE):
        yield
