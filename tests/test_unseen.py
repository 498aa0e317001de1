"""Warnings of what never comes up, each beside a twin in which it does."""

import pytest

import tsl_sim
from tests.scripted import quiet_scene

DRAGON = {"name": "Dragon", "threshold": 1, "waiting": True}
CALL = ["reinforce"]


def witch(*others, **keys):
    return {"foes": [{"name": "Witch", "threshold": 2} | keys, *others]}


def holding(move, **keys):
    return {"party": [{"name": "Ash", "moves": ["trick"]}], "moves": {"trick": move}} | witch() | keys


def riding(move):
    return holding({"modifies": [{"move": "fight", "bonus": 1}, {"move": move, "bonus": 1}]})


def adding(*picks):
    rider = {"move": "fight", "bonus": 1, "options": {"lift_purse": ["mark_xp"]}}
    return holding(
        {"modifies": rider}, players={"choices": {"fight": [*picks, "inflict_condition", "seize", "gain_string"]}}
    )


def counting(to):
    return witch() | {"tracks": {"fuse": {"max": 4, "at": {3: ["mark_xp"]}}}, "each_turn": [{"set": "fuse", "to": to}]}


CASES = {
    "phase at 3 never happens": (witch(at={3: ["ask"]}), witch(at={2: ["ask"]})),
    "phase at 0 never happens": (witch(at={0: ["ask"]}), witch(at={1: ["ask"]})),
    '"escape" there never happens': (witch(at={2: ["escape"]}), witch(at={1: ["escape"]})),
    "phase at 2 Conditions never": (witch(at={1: ["escape"], 2: ["ask"]}), witch(at={1: ["ask"], 2: ["ask"]})),
    '"on_condition" never happens': (witch(threshold=1, on_condition=["ask"]), witch(on_condition=["ask"])),
    "brings nobody": (witch(at={1: CALL}), witch(DRAGON, at={1: CALL})),
    "Dragon never arrives: nothing calls": (witch(DRAGON), witch(DRAGON) | {"each_turn": CALL}),
    "is already past": (witch(DRAGON, at={1: CALL}, conditions=1), witch(DRAGON, at={1: CALL, 2: CALL}, conditions=1)),
    "Page's arrival never": (
        witch(DRAGON, DRAGON | {"name": "Page"}, at={1: CALL}),
        witch(DRAGON, DRAGON | {"name": "Page"}, at={1: [{"reinforce": 2}]}),
    ),
    "Winning Witch over by Entice": (witch(won_over_by={"entice": 1}), witch(won_over_by={"fight": 0.000001})),
    '"fuse" comes to 3': (counting(2), counting(4)),
    "Trick: rider 2 never": (riding("entice"), riding("fight")),
    'the pick "lift purse"': (adding(), adding("lift_purse")),
}


@pytest.mark.parametrize("words", CASES)
def test_it_is_warned_of_only_when_it_never_comes_up(words):
    flawed, sound = (quiet_scene(**keys) for keys in CASES[words])
    (warning,) = tsl_sim.check(flawed).warnings
    assert words in warning.message
    result = tsl_sim.simulate(flawed, trials=2_000, seed=1)
    assert result.to_dict()["warnings"] == [warning.message]
    assert warning.message in result.page().answer
    assert tsl_sim.check(sound).warnings == ()


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize(
    "rider", [{"options": {"lift_purse": ["mark_xp"]}}, {"instead": True, "10+": []}], ids=["option", "instead"]
)
def test_a_rider_with_no_effect_of_its_own_still_comes_up(rider, exact):
    habits = {"choices": {"fight": [*rider.get("options", ()), "seize"]}}
    written = quiet_scene(**holding({"modifies": {"move": "fight"} | rider}, players=habits, max_turns=1))
    result = tsl_sim.simulate(written, exact=True) if exact else tsl_sim.simulate(written, trials=200, seed=1)
    assert (result.unused_moves, result.warnings, tsl_sim.check(written).warnings) == ([], [], ())


def test_a_short_run_does_not_call_a_rare_thing_impossible():
    rare = holding({"chance": 0.002, "do": ["mark_xp"], "free": True}) | witch(
        DRAGON, at={1: [{"reinforce": 1, "chance": 0.002}]}
    )
    result = tsl_sim.simulate(quiet_scene(**rare), trials=5, seed=1)
    assert (result.unused_moves, result.warnings) == ([], [])


def test_an_exact_answer_is_sure():
    (warning,) = tsl_sim.simulate(quiet_scene(**witch(won_over_by={"entice": 1})), exact=True).warnings
    assert "never comes up." in warning


def test_a_recurring_foes_call_need_be_answered_in_only_one_scene():
    def warnings(*scenes):
        written = quiet_scene(**witch(at={1: CALL}), campaign={"scenes": [{"foes": foes} for foes in scenes]})
        return [warning.kind for warning in tsl_sim.check(written).warnings]

    assert warnings(["Witch"], ["Witch", DRAGON]) == []
    assert warnings(["Witch"], ["Guard", DRAGON]) == ["never_fires", "never_arrives"]
