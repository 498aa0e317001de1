"""Large blocks play rare effects on their own rows. That must not change what happens."""

import pytest

from tests.test_engines_agree import assert_within_error
from tsl_sim import simulate


@pytest.mark.parametrize("playbook", ["beast", "scoundrel", "trickster"])
def test_rare_effects_come_out_as_they_do_exactly(playbook):
    written = {"party": [{"name": "Ash", "playbook": playbook}], "foes": ["Countess"], "max_turns": 3}
    exact, sampled = (simulate(written, exact=exactly, seed=1) for exactly in (True, False))
    assert_within_error(sampled.metrics, {name: each.mean for name, each in exact.metrics.items()})
    assert_within_error(sampled.uses, {tally: each.mean for tally, each in exact.uses.items() if each.mean > 1e-3})
