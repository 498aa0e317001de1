import json
import pickle
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tsl_sim import InputError, simulate, solve
from tsl_sim.scenario.loading import load_scene
from tsl_sim.studies.request import Work
from tsl_sim.studies.solve import scores
from tsl_sim.studies.solve.changes import ALWAYS, NEVER, Change, HabitSpace
from tsl_sim.studies.solve.ideas import Ideas
from tsl_sim.studies.solve.request import SolveRequest
from tsl_sim.studies.solve.rules_of_thumb import rule_of_thumb
from tsl_sim.studies.solve.run import run
from tsl_sim.studies.solve.scores import Scorer, survey

CASES = Path(__file__).parent / "cases"
SPIRAL = CASES / "death-spiral.yaml"
HIT = {0: 21 / 36, 1: 26 / 36, 2: 30 / 36}


def one_roll(**keys):
    """Ash wins if her only roll is a hit on which she inflicts a Condition."""
    return {
        "party": [{"name": "Ash", "stats": {"daring": 1}, "strings_on": {"Countess": 1}}],
        "foes": [{"name": "Countess", "threshold": 1}],
        "players": {"actions": ["fight"], "spend_strings": "never"},
        "gm": {"spend_strings": "never"},
        "max_turns": 1,
    } | keys


def pasted(file, result):
    return load_scene(file).written() | YAML(typ="safe").load(result.habits)


def rules_of(result):
    return {rule["rule"]: rule["worth"]["mean"] for rule in result.to_dict()["rules"]}


@pytest.fixture(scope="module")
def spiral():
    return solve(SPIRAL, maximize="won")


def test_a_string_is_worth_the_chance_of_a_six():
    result = solve(one_roll(), maximize="won")
    assert (result.value.mean, result.baseline.mean) == pytest.approx((HIT[2], HIT[1]))
    assert rules_of(result) == pytest.approx({"Spend a String only to turn a miss into a hit": 4 / 36})
    assert result.to_dict()["captured"] == pytest.approx(1)


def test_death_spiral_marks_frightened_last(spiral):
    assert next(iter(rules_of(spiral))) == "Mark Frightened last"
    assert spiral.baseline.mean == pytest.approx(simulate(SPIRAL, exact=True).metrics["won"].mean)
    assert spiral.baseline.mean < spiral.habits_value.mean <= spiral.value.mean + 1e-9
    assert (spiral.to_dict()["trials"], spiral.to_dict()["seed"]) == (None, None)


def test_pasting_gives_the_exact_figure_and_undoing_a_rule_loses_its_worth(spiral):
    file = pasted(SPIRAL, spiral)
    assert simulate(file, exact=True).metrics["won"].mean == pytest.approx(spiral.habits_value.mean)
    file["players"]["choices"]["mark"] = ["angry", "frightened"]
    loss = spiral.habits_value.mean - simulate(file, exact=True).metrics["won"].mean
    assert loss == pytest.approx(rules_of(spiral)["Mark Frightened last"])


def test_a_sampled_search_finds_the_rule_and_pasting_repeats_its_figure():
    result = solve(one_roll(), maximize="won", max_states=1, trials=20_000, seed=3)
    assert (result.optimal, result.method) == (False, "monte_carlo")
    assert result.value.mean == pytest.approx(HIT[2], abs=0.012)
    assert len(rules_of(result)) == 1
    assert simulate(pasted(one_roll(), result), trials=20_000, seed=3).metrics["won"] == result.value
    assert "not the best possible" in result.to_markdown()
    assert result.to_dict() == solve(one_roll(), maximize="won", max_states=1, trials=20_000, seed=3).to_dict()


@pytest.mark.parametrize("max_states", [1, 100_000])
def test_habits_that_cannot_be_bettered_get_no_rules(max_states):
    file = one_roll(players={"actions": ["fight"], "spend_strings": "to_hit"})
    result = solve(file, maximize="won", max_states=max_states, trials=5_000, seed=1)
    assert (result.habits, rules_of(result)) == ("", {})
    assert result.value.mean == pytest.approx(result.baseline.mean)


def spending(habit):
    return frozenset([Change(None, "setting", "spend_strings", habit)])


def test_a_heat_is_one_pass_and_its_gains_come_from_the_pairs(monkeypatch):
    passes, evaluate = [], scores.evaluate
    monkeypatch.setattr(scores, "evaluate", lambda scenes, *a, **k: passes.append(scenes) or evaluate(scenes, *a, **k))
    scorer = Scorer(HabitSpace(load_scene(one_roll()), "players"), "won", True, 320_000, seed=1, states=1)
    idle = frozenset([Change(None, "setting", "targeting", "spread")])
    gains = scorer.gains([spending("to_hit"), idle], frozenset(), heat=0)
    assert list(map(len, passes)) == [3]
    assert gains[idle] == (0, 0)
    # The two differ only on a roll of 6. Separate runs would have nearly twice this margin.
    a_six, gain = 4 / 36, gains[spending("to_hit")]
    assert gain.margin == pytest.approx(2 * (a_six * (1 - a_six) / 10_000) ** 0.5, rel=0.3)
    assert gain.mean == pytest.approx(a_six, abs=2 * gain.margin)


def test_a_sampled_worth_comes_from_the_pairs():
    (rule,) = solve(one_roll(), maximize="won", max_states=1, trials=20_000, seed=3).rules
    assert rule.worth.error == pytest.approx(2 * (4 / 36 * 32 / 36 / 20_000) ** 0.5, rel=0.3)
    assert rule.worth.mean == pytest.approx(4 / 36, abs=2 * rule.worth.error)


def test_a_search_stops_at_its_allowance_and_says_so(monkeypatch):
    monkeypatch.setattr("tsl_sim.studies.solve.run._BUDGET", 1)
    result = solve(one_roll(), maximize="won", max_states=1, trials=2_000, seed=1)
    assert not result.rules
    assert "limit of work" in result.to_markdown()


@pytest.mark.parametrize("side", ["players", "gm"])
def test_progress_moves_one_way_to_the_end(side):
    shares = []
    flags = {"maximize": "won", "side": side, "max_states": 1, "trials": 2_000, "seed": 1}
    solve(one_roll(), **flags, progress=lambda done, total: shares.append(done / total))
    assert shares == sorted(shares)
    assert shares[0] < 0.5 < shares[-1] == 1


def test_each_pc_can_get_her_own_rule():
    party = [
        {"name": "Ash", "stats": {"daring": 2, "wit": -2}, "moves": ["trick"]},
        {"name": "Bree", "stats": {"wit": 2}, "moves": ["trick"]},
    ]
    file = one_roll(
        party=party,
        moves={"trick": {"roll": "wit", "7+": ["inflict_condition"]}},
        foes=[{"name": "Countess", "threshold": 2}],
        max_turns=2,
    )
    result = solve(file, maximize="won")
    assert "For Bree, make Trick your usual move" in rules_of(result)
    assert simulate(pasted(file, result), exact=True).metrics["won"].mean == pytest.approx(HIT[2] ** 2)
    listed = solve(file, maximize="won", listed_moves=True)
    assert listed.baseline.mean == pytest.approx(HIT[2] * HIT[0])
    assert "trick" not in listed.habits
    assert listed.value.mean < HIT[2] ** 2


def test_an_optional_move_is_taken_when_it_pays():
    surge = {"modifies": [{"move": "fight", "bonus": 1, "use_if": "never"}]}
    file = one_roll(party=[{"name": "Ash", "moves": ["surge"]}], moves={"surge": surge})
    assert rules_of(solve(file, maximize="won")) == pytest.approx({"Always take what Surge offers": HIT[1] - HIT[0]})


@pytest.mark.parametrize("max_states", [1, 100_000])
@pytest.mark.parametrize("direction", ["maximize", "minimize"])
def test_the_kindest_gm_lets_her_win(direction, max_states):
    answer = solve(one_roll(), side="gm", max_states=max_states, trials=20_000, seed=1, **{direction: "won"}).to_dict()
    assert answer["value"] == answer["kindest" if direction == "maximize" else "cruellest"]
    assert (answer["kindest"], answer["cruellest"]) == pytest.approx((HIT[1], HIT[0]), abs=0.012)


def test_the_kindest_gm_gives_the_fewest_conditions_and_length_is_neither_kind_nor_cruel():
    result = solve(one_roll(), side="gm", maximize="conditions")
    assert result.to_dict()["kindest"] == 0
    assert "The cruellest GM raises" in result.to_markdown()
    assert "kindest" not in solve(one_roll(), side="gm", maximize="rolls").to_markdown()


def test_stalling_is_called_stalling():
    result = solve(one_roll(max_turns=3, gm={"choices": {"down_beat": ["narrative"]}}), minimize="conditions")
    assert result.value.mean == 0
    assert "wins by stalling" in result.to_markdown()
    assert "stalling" not in solve(one_roll(), maximize="won").to_markdown()


def test_an_ending_is_a_metric():
    file = one_roll(endings={"Tied Up": {"if": "ash.conditions > 0"}})
    # Figure Out a Person at +3 misses on a 2 or 3, and four down beats in ten inflict a Condition.
    assert solve(file, minimize="tied up").value.mean == pytest.approx(3 / 36 * 0.4)
    with pytest.raises(InputError, match=r'unknown metric "fun".*won.*tied_up'):
        solve(file, maximize="fun")


@pytest.mark.parametrize("example", ["mob", "duel", CASES / "homebrew-lunge.yaml"])
@pytest.mark.parametrize("side", ["players", "gm"])
def test_every_idea_means_the_same_when_pasted_and_can_be_said(example, side):
    space = HabitSpace(load_scene(example), side)
    seen, keys = survey(space, frozenset()), ("actions", "choices", "spend_strings", "targeting")
    for who in [None, space.scenario.party[-1].name][: 1 + (side == "players")]:
        matters = Ideas(space, frozenset(), seen, who, False).by_matter().values()
        for idea in (rivals[-1] for rivals in matters if rivals):
            changes = frozenset(idea)
            loaded = load_scene(space.scenario.written() | space.to_paste(changes))
            for tried, read in zip(space.habits(space.scene(changes)), space.habits(loaded), strict=True):
                assert [tried.written().get(key) for key in keys] == [read.written().get(key) for key in keys]
            assert "_" not in rule_of_thumb(idea[0], space, seen)


def test_a_move_with_an_if_goes_ahead_of_the_usual_one():
    space = HabitSpace(load_scene(one_roll(players={"actions": ["fight", "defy_disaster"]})), "players")
    changes = [("entice", ALWAYS), ("figure_out_a_person", "me.frightened"), ("defy_disaster", NEVER)]
    actions = space.to_paste(frozenset(Change(None, "action", *each) for each in changes))["players"]["actions"]
    assert actions == [{"move": "figure_out_a_person", "if": "me.frightened"}, "entice", "fight"]


def test_the_command_prints_plain_numbers_and_draws(cli, tmp_path):
    (file := tmp_path / "scene.yaml").write_text(json.dumps(one_roll()))
    outcome = cli("solve", file, "--maximize", "Won", "--format", "json", "--chart", tmp_path / "best.svg")
    answer = json.loads(outcome.out)
    assert (answer["value"], answer["baseline"]) == pytest.approx((HIT[2], HIT[1]))
    assert (tmp_path / "best.svg").stat().st_size
    assert cli("solve", file, "--maximize", "won", "--format", "csv").out.startswith("metric,figure,rule,mean")


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ([], "exactly one"),
        (["--maximize", "won", "--minimize", "turns"], "exactly one"),
        (["--maximize", "glory"], "any_pc_out"),
        (["--maximize", "won", "--trials", "0"], "trials"),
        (["--maximize", "won", "--side", "gm", "--listed-moves"], "--side gm"),
    ],
)
def test_bad_flags_are_named(cli, flags, complaint):
    outcome = cli("solve", SPIRAL, *flags)
    assert outcome.code == 2
    assert complaint in outcome.err


def test_a_request_is_made_again_from_its_flags():
    first = solve(one_roll(), maximize="Won", listed_moves=True, seed=1)
    again = run(SolveRequest.of(first.request.subjects, json.loads(json.dumps(first.request.flags))), Work())
    assert again.value.mean == pytest.approx(HIT[2])
    assert again.to_dict() == first.to_dict()


@pytest.mark.parametrize("side", ["players", "gm"])
def test_a_solution_is_shown_from_its_pickle_without_playing(side, monkeypatch):
    picks = {"actions": ["fight"], "choices": {"fight": ["create_opportunity", "seize"]}}
    result = solve(one_roll(players=picks), maximize="won", side=side, seed=1)
    assert result.rules or side == "gm"
    copy = pickle.loads(pickle.dumps(result))
    monkeypatch.delattr("tsl_sim.studies.solve.scores.evaluate")
    assert (copy.to_dict(), copy.to_markdown()) == (result.to_dict(), result.to_markdown())


def test_a_built_in_ending_is_named_in_its_own_words():
    assert "the chance that a foe gets away" in solve(one_roll(), minimize="escaped", seed=1).page().answer[0]


PASSIVE = {"party": ["Ash"], "foes": ["Duke"], "gm": "standard", "max_turns": 2}


def test_no_rule_of_thumb_leaves_her_with_nothing_to_do():
    scene = PASSIVE | {"players": {"actions": ["emotional_support", "fight"]}}  # she has nobody to support
    result = solve(scene, minimize="conditions_taken", seed=1)
    assert 0 < result.value.mean <= result.habits_value.mean + 1e-9


def test_best_play_may_pass_if_her_habits_do():
    scene = PASSIVE | {"players": {"actions": [{"move": "fight", "if": "me.conditions > 0"}]}}
    assert solve(scene, minimize="conditions_taken", seed=1).value.mean == 0
