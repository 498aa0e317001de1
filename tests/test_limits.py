import pytest

import tsl_sim
from tsl_sim import InputError, errors, limits
from tsl_sim.dice import counting

DUEL = "party: [Ash]\nfoes: [Vex]\n"


def numbered(pattern, count, between=", "):
    return between.join(pattern.replace("#", str(number)) for number in range(count))


def with_move(move):
    return f"party: [{{name: Ash, moves: m, actions: m}}]\nfoes: [Vex]\nmoves:\n  m: {move}\n"


def bomb(first, levels):
    return f"l0: &l0 {first}\n" + "".join(f"l{n + 1}: &l{n + 1} [{f'*l{n}, ' * 9}]\n" for n in range(levels))


PAST_A_LIMIT = {
    "bytes": ("#" * (limits.FILE_BYTES + 1), limits.FILE_BYTES),
    "values": (f"about: [{'1,' * 200_000}]", limits.FILE_VALUES),
    "text": (f"about: {'x' * (limits.TEXT + 1)}", limits.TEXT),
    "nesting": ("about: " + "[" * 5_000, limits.NESTING),
    "aliases": (bomb("[]", 12), limits.FILE_VALUES),
    "aliases of long text": (bomb("x" * limits.TEXT, 3), limits.FILE_BYTES),
    "an alias of itself": ("about: &a [*a]", limits.NESTING),
    "party": (f"party: [{numbered('{name: P#, smitten_with: Vex}', 1_000)}]\nfoes: [Vex]", limits.PARTY),
    "foes": (f"party: [Ash]\nfoes: [{numbered('F#', 3_000)}]", limits.FOES),
    "turns": (f"{DUEL}max_turns: {limits.TURNS + 1}", limits.TURNS),
    "sessions": (f"{DUEL}campaign: {{sessions: {limits.SESSIONS + 1}}}", limits.SESSIONS),
    "count": (with_move(f"{{do: {{mark_xp: {limits.COUNT + 1}}}}}"), limits.COUNT),
    "formula": (with_move(f"{{do: mark_xp, if: {'1+' * limits.FORMULA_LENGTH}1}}"), limits.FORMULA_LENGTH),
    "chained comparisons": (with_move(f"{{do: mark_xp, if: {'1<(' * 30}1{')<1' * 30}}}"), limits.FORMULA_LENGTH),
    "dice of a move": (with_move("{roll: wit, dice: 100d100, 7+: mark_xp}"), limits.MOVE_FACES),
    "dice": (with_move("{roll: wit, dice: 999999d999, 7+: mark_xp}"), counting.MOST_DICE),
}
ENDLESS = {
    "a move that makes itself": "{do: {make: m}}",
    "picks inside picks": "{do: &again {choose: 100, repeat: [a, b]}, options: {a: *again, b: *again}}",
    "a track that refills": "{do: {raise: t}, tracks: {t: {at: {1: [{lower: t}, {raise: t}]}}}}",
    "counts that multiply": f"{{do: [{numbered('{gain_string: 100}', 100)}]}}",
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_a_refusal_names_the_limit(case, cli, tmp_path):
    text, limit = PAST_A_LIMIT[case]
    (file := tmp_path / "scene.yaml").write_text(text)
    outcome = cli("simulate", file)
    assert outcome.code == 2
    assert f" {limit:,}" in outcome.err
    assert len(outcome.err) < 500


def test_includes_share_the_limits_of_one_file(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.yaml").write_text(f"max_turns: 3 # {'x' * (limits.FILE_BYTES // 2)}")
    (file := tmp_path / "scene.yaml").write_text(f"{DUEL}include: [a.yaml, b.yaml]")
    with pytest.raises(InputError, match="with its includes, the file is over the limit"):
        tsl_sim.check(file)


def test_only_the_first_mistakes_are_listed_or_spell_checked(monkeypatch):
    checked = []
    monkeypatch.setattr(errors, "get_close_matches", lambda word, *_, n: checked.append(word))
    with pytest.raises(InputError) as refusal:
        tsl_sim.check({"party": [{"name": "Ash", "moves": [f"fihgt {n}" for n in range(1_000)]}]})
    assert len(refusal.value.problems) == 1_000
    assert str(refusal.value).splitlines()[limits.MISTAKES :] == [f"and {1_000 - limits.MISTAKES} more"]
    assert len(checked) == limits.MISTAKES


@pytest.mark.parametrize(
    "command", ["simulate --trials 10", "simulate --exact", "replay", "campaign", "solve --maximize won"]
)
@pytest.mark.parametrize("case", ENDLESS)
def test_every_engine_stops_endless_effects(case, command, cli, tmp_path):
    (file := tmp_path / "scene.yaml").write_text(with_move(ENDLESS[case]))
    outcome = cli(*command.split(), file)
    assert outcome.code == 2
    assert "keep setting each other off" in outcome.err


@pytest.mark.parametrize(
    ("scene", "warning"),
    [
        ({"party": [{"name": "Ash", "actions": [{"move": "fight", "target": "Ash"}, "fight"]}]}, "target is herself"),
        ({"foes": [{"name": "Vex", "threshold": 2, "at": {3: "gm_move"}}]}, "the phase at 3 never happens"),
        ({"foes": [{"name": "Vex", "waiting": True}]}, "Every foe is waiting"),
    ],
)
def test_a_setting_with_no_effect_gets_a_warning(scene, warning):
    first, *_ = tsl_sim.check({"party": ["Ash"], "foes": ["Vex"]} | scene).warnings
    assert warning in first.message


def test_a_foe_cannot_have_the_spotlight():
    with pytest.raises(InputError, match="only PCs take the spotlight, and Vex is an NPC"):
        tsl_sim.check({"party": ["Ash"], "foes": ["Vex"], "spotlight_weights": {"Vex": 2}})
