import json
import pickle
from math import comb, inf
from pathlib import Path

import pytest

from tests.charts import marks
from tsl_sim import InputError, calibrate, simulate
from tsl_sim.figures.estimates import Estimate
from tsl_sim.files.documents import read_document
from tsl_sim.language.metrics import METRICS
from tsl_sim.present.charts.chart import Dot
from tsl_sim.rules.variants import batches
from tsl_sim.studies.calibrate import scores
from tsl_sim.studies.calibrate.levers import levers_for
from tsl_sim.studies.calibrate.parameter import parameter_for
from tsl_sim.studies.calibrate.parties import typical_party
from tsl_sim.studies.calibrate.request import CalibrateRequest
from tsl_sim.studies.calibrate.run import run
from tsl_sim.studies.calibrate.targets import Target, is_borderline, read_targets
from tsl_sim.studies.request import Work

PLAIN = Path(__file__).parent / "cases" / "plain-duel.yaml"
HIT = 26 / 36  # 7 or more at +1. Every hit inflicts, so the length is negative binomial.
QUICK = {"levers": False, "styles": False, "trials": 2_000, "seed": 1}


def plain(**changes):
    return read_document(PLAIN).data | changes


def done_within(rolls, threshold):
    return sum(comb(rolls, hits) * HIT**hits * (1 - HIT) ** (rolls - hits) for hits in range(threshold, rolls + 1))


def countdown(start):
    return plain(
        tracks={"bridge": {"start": start, "max": start}},
        each_turn=[{"lower": "bridge"}],
        endings={"collapse": {"if": "scene.bridge == 0"}},
    )


def test_the_table_is_negative_binomial(cli):
    answer = json.loads(cli("calibrate", PLAIN, "--target", "turns=4", "--no-styles", "--format", "json").out)
    assert (answer["recommended"], answer["reachable"], answer["plan"]) == (3, True, None)
    for threshold, candidate in zip(range(1, 6), answer["candidates"], strict=True):
        assert (candidate["threshold"], candidate["method"]) == (threshold, "exact")
        assert candidate["metrics"]["turns"] == pytest.approx(dict.fromkeys(("mean", "low", "high"), threshold / HIT))
    assert [each["usual"]["turns"][1] for each in answer["candidates"]] == [2, 4, 6, 7, 9]


def test_falling_before_everyone_has_acted():
    party = [{"name": name, "stats": {"daring": 1}} for name in "ABCDE"]
    result = calibrate(plain(party=party), targets="won_early<=30%", **QUICK)
    for candidate in result.to_dict()["candidates"]:
        early = candidate["metrics"]["won_early"]
        assert early["low"] - 1e-9 <= done_within(4, candidate["threshold"]) <= early["high"] + 1e-9
    assert result.recommended == 4


@pytest.mark.parametrize(
    ("targets", "recommended", "reachable"),
    [
        ({"turns": 3.5}, 3, True),
        ("turns=12", 5, False),
        ("turns=0.2", 1, False),
        ("rolls=5-6", 4, True),
        ("turns=3-4", 3, False),
        (["turns>=2", "turns<=3"], 2, True),
        ("turns<=6", 4, True),
        (["turns=4", "any_pc_out=0.1"], 3, False),
    ],
)
def test_recommendations(targets, recommended, reachable):
    result = calibrate(PLAIN, targets=targets, **QUICK)
    assert (result.recommended, result.reachable) == (recommended, reachable)


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (Target("turns", 6, 9), ["turns=6-9", "turns=6..9", "Rolls = 6–9", "rolls: 6 to 9"]),
        (Target("any_pc_out", -inf, 0.1, True), ["any_pc_out<=10%", "any_pc_out=<0.1", "Any PC out ≤ 0,1"]),
        (Target("won", 0.05, 0.15, True), ["won=5-15%", "won=5%-15%", "won=0.05..0.15"]),
        (Target("xp", 2, inf), ["xp>2", "xp=2+", "xp=at least 2"]),
    ],
)
def test_targets_as_typed(expected, spellings):
    assert read_targets(spellings, METRICS) == [expected]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--target", "fun=3"], "any_pc_out"),
        (["--target", "trns=3"], 'did you mean "turns"'),
        (["--target", "turns"], "turns=8"),
        (["--target", "turns=9-6"], "smaller number"),
        (["--target", "turns=nan"], "expected a number"),
        (["--target", "won=10"], "is a chance"),
        (["--target", "turns=3", "--target", "turns=8"], "contradict"),
        (["--target", "won>0.8", "--target", "lost>0.5"], "ends in one way"),
        (["--target", "any_pc_defeated>0.5", "--target", "any_pc_out<0.1"], "never above"),
        (["--foe", "Queen"], "choose from Captain"),
        (["--feel", "cosy"], "skirmish, duel, climax"),
        (["--tune", "clock"], "has none"),
        (["--party-size", "4"], "either a file or a party size"),
    ],
)
def test_bad_input(cli, arguments, complaint):
    outcome = cli("calibrate", PLAIN, *arguments)
    assert (outcome.code, outcome.out) == (2, "")
    assert complaint in outcome.err


@pytest.mark.parametrize(("mean", "borderline"), [(0.05, False), (0.095, True), (0.105, True), (0.2, False)])
def test_verdicts_within_sampling_error(mean, borderline):
    metrics = {"won": Estimate(mean, mean - 0.01, mean + 0.01)}
    assert is_borderline([Target("won", -inf, 0.1, True)], metrics) == borderline


def test_defaults_are_named():
    foes = [{"name": "Ace", "threshold": 2}, {"name": "Boss", "threshold": 2}, {"name": "Page", "threshold": 0}]
    text = calibrate(plain(foes=foes), **QUICK).to_markdown()
    assert "Give Boss" in text
    assert "default feel" in text


def test_levers_are_ranked_and_the_plan_is_saved(tmp_path):
    result = calibrate(PLAIN, targets="turns=12", styles=False, trials=10_000, seed=1)
    answer = result.to_dict()
    adds = {(each["lever"], each["setting"]): each["adds"]["turns"] for each in answer["levers"]}
    for minions in (1, 2, 4):
        added = adds["minions", minions]
        assert added["mean"] == pytest.approx(minions / HIT, abs=added["high"] - added["low"])
    means = [added["mean"] for added in adds.values()]
    assert means == sorted(means, reverse=True)
    assert (answer["reachable"], answer["plan"]["meets"], len(answer["plan"]["levers"])) == (False, True, 1)
    result.save(tmp_path / "plan.yaml")
    assert simulate(tmp_path / "plan.yaml", exact=True).metrics["turns"].mean == pytest.approx(9 / HIT)


@pytest.fixture
def passes(monkeypatch):
    """The number of variants and the seed of each call of the evaluator that plays anything."""
    calls, evaluate = [], scores.evaluate

    def listening(variants, trials, seed, *more, **flags):
        if variants:
            calls.append((len(variants), seed))
        return evaluate(variants, trials, seed, *more, **flags)

    monkeypatch.setattr(scores, "evaluate", listening)
    return calls


def test_the_thresholds_are_one_pass_in_one_batch(passes):
    result = calibrate("playbook-party", players_style="balanced", gm_style="standard", **QUICK | {"trials": 1_000})
    assert passes == [(5, 1)]
    assert len(batches([each.scenario for each in result.candidates.values()], 100)) == 1


def test_the_gap_between_thresholds_has_the_error_of_its_pairs():
    """On the same dice the gap is the wait for one more hit. Separate runs would have three times the error."""
    party = [{"name": name, "stats": {"daring": 1}} for name in "ABCDE"]
    rows = calibrate(plain(party=party), **QUICK | {"trials": 20_000}).candidates
    gap = rows[5].metrics["turns"] - rows[4].metrics["turns"]
    assert gap.error == pytest.approx(2 * ((1 - HIT) / HIT**2 / 20_000) ** 0.5, rel=0.3)
    assert gap.mean == pytest.approx(1 / HIT, abs=2 * gap.error)


def test_the_styles_are_one_pass_on_the_dice_of_the_thresholds(passes):
    calibrate(PLAIN, targets="turns<=100", trials=200, seed=1)
    assert passes == [(5, 1), (10, 1)]  # the advice, five styles of player and four of GM


def test_a_style_that_alters_nothing_shows_the_figures_of_the_advice():
    """With no foe and no roll, the GM has nothing to decide."""
    idle = {
        "party": list("ABCD"),
        "foes": [],
        "players": {"actions": [{"move": "fight", "if": "never"}]},
        "gm": "gentle",
    }
    result = calibrate(countdown(2) | idle, tune="bridge", targets="turns=5", trials=5_000, seed=1)
    assert result.styles["gm", "standard"] is result.advised


def test_a_lever_that_can_have_no_effect_says_so():
    """This GM never spends a String, and her moves are only narrative."""
    result = calibrate(PLAIN, targets="turns=12", styles=False, trials=5_000, seed=1)
    for lever in result.to_dict()["levers"]:
        is_idle = lever["adds"]["turns"] == {"mean": 0, "low": 0, "high": 0}
        assert is_idle == (lever["lever"] == "strings_on" or lever["setting"] == "gm_move")
    assert "String on each PC | no change" in " ".join(result.to_markdown().split())


def test_a_plan_is_reported_from_dice_that_did_not_choose_it(passes):
    party = [{"name": name, "stats": {"daring": 1}} for name in "ABCD"]
    result = calibrate(plain(party=party), targets="turns=12", styles=False, trials=1_000, seed=1)
    _, singles, *rounds, last = passes
    assert singles == (1 + len(levers_for(parameter_for(result.scene, None, None))), 2)
    assert last == (1, 1)
    assert all(seed != 1 for _, seed in rounds)
    assert result.advised.metrics["turns"] == simulate(result.scenario, trials=1_000, seed=1).metrics["turns"]


def test_progress_moves_one_way():
    shares = []
    calibrate(PLAIN, targets="turns=12", trials=200, seed=1, progress=lambda done, total: shares.append(done / total))
    assert shares == sorted(shares)
    assert shares[0] < 0.5 < shares[-1]


def test_levers_combine():
    result = calibrate(PLAIN, targets=["turns=8-10", "conditions_taken=3.5-4.5"], styles=False, trials=2_000, seed=1)
    plan = result.to_dict()["plan"]
    assert plan["meets"]
    assert len(plan["levers"]) == 2


def test_a_scene_that_is_too_long_is_eased():
    foes = [{"name": "Guard", "threshold": 2}, {"name": "Captain", "threshold": 3}]
    answer = calibrate(plain(foes=foes), targets="turns=1-2", styles=False, trials=1_000, seed=1).to_dict()
    assert (answer["recommended"], answer["reachable"]) == (1, False)
    assert answer["plan"]["metrics"]["turns"]["mean"] == pytest.approx(1 / HIT)


def test_an_input_is_never_overwritten(cli, tmp_path):
    (scene := tmp_path / "scene.yaml").write_text(PLAIN.read_text())
    assert cli("calibrate", scene, "--no-styles", "--output", scene).code == 2
    assert scene.read_text() == PLAIN.read_text()


def test_styles_can_break_a_recommendation():
    result = calibrate(PLAIN, targets="conditions_taken<=0.1", trials=1_000, seed=1)
    meets = {each["style"]: each["meets"] for each in result.to_dict()["styles"]}
    assert (meets["aggressive"], meets["harsh"], result.holds_across_styles) == (True, False, False)
    assert "depends on how your table plays" in result.to_markdown()


def test_feels_can_be_edited_and_grow_with_the_party(cli, tmp_path):
    (own := tmp_path / "feels.yaml").write_text(cli("calibrate", "--show-feels").out.replace("3 to 5.5", "1 to 2"))
    assert calibrate(PLAIN, feels=own, **QUICK).recommended == 1
    turns, *_ = calibrate(party_size=3, players_style="balanced", feels=own, **QUICK).to_dict()["targets"]
    assert (turns["low"], turns["high"]) == (2, 3)
    own.write_text("feels:\n  odd:\n    targets: {fun: 3}\n")
    with pytest.raises(InputError, match=r"feels\.yaml:2: .*unknown metric"):
        calibrate(PLAIN, feels=own, feel="odd")


def test_the_typical_party_is_legal():
    for pc in typical_party(5):
        stats = pc["stats"]
        columns = [sorted(stats[s] - (s in (a, b)) for s in stats) for a in stats for b in stats if a != b]
        assert [-1, 0, 0, 1, 1] in columns


def test_a_countdown_is_tuned():
    answer = calibrate(countdown(2), tune="Bridge", targets="success=85%", **QUICK).to_dict()
    for candidate in answer["candidates"]:  # the bridge falls first if both happen on one roll
        assert candidate["metrics"]["success"]["mean"] == pytest.approx(done_within(candidate["start"] - 1, 3))
    assert (answer["recommended"], answer["reachable"], answer["track"]) == (6, True, "bridge")


def test_a_countdown_may_grow_far_beyond_its_length():
    scene = countdown(2) | {"foes": [{"name": "Wall", "threshold": 100}], "players": {"actions": "figure_out_a_person"}}
    assert calibrate(scene, tune="bridge", targets="turns=19", **QUICK).recommended == 19


def test_the_chart_shows_the_table():
    figure = calibrate(PLAIN, targets="turns=4", **QUICK).plot()
    assert "threshold of 3" in figure.get_suptitle()
    rolls = [dot.y for dot in marks(figure.chart, Dot, shape="circle")]
    assert rolls == pytest.approx([threshold / HIT for threshold in range(1, 6)])


@pytest.mark.parametrize("subject", [{"party_size": 2}, {"party": "roster.csv"}, {"file": plain(foes=["Rook"])}])
def test_a_request_needs_none_of_the_files_that_it_came_from(subject, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (roster := Path("roster.csv")).write_text("Name,Daring\nAsh,1\n")
    (feels := Path("feels.yaml")).write_text("feels: {brisk: {targets: {rolls: 1 to 2}}}")
    first = calibrate(**subject, foe="Rook", feel="brisk", feels=feels, **QUICK)
    assert feels in first.request.paths
    roster.unlink()
    feels.unlink()
    flags = json.loads(json.dumps(first.request.flags))
    again = run(CalibrateRequest.of(first.request.subjects, flags), Work())
    assert (again.foe, again.recommended) == ("Rook", 1)
    assert again.to_dict() == first.to_dict()


def test_a_request_takes_targets_as_a_page_may_record_them():
    flags = QUICK | {"party_size": 1, "trials": 50}
    for targets in ("turns=4", ["turns=4"], {"turns": 4}):
        assert run(CalibrateRequest.of([], flags | {"targets": targets}), Work()).targets == [Target("turns", 4, 4)]


def test_a_result_with_a_plan_survives_pickling():
    feels = {"default": "long", "feels": {"long": {"targets": {"rolls": "8 to 10"}}}}
    result = calibrate(PLAIN, feels=feels, trials=200, seed=1)
    assert result.levers.plan.levers
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.to_dict(), copy.to_markdown()) == (result.to_dict(), result.to_markdown())
