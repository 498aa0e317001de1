"""Time and memory at the usual size and at ten times it: python benchmarks/scaling.py

Each case is sampled in a process of its own. No foe can fall and no PC is harmed for good, so every turn is played.
"""

import multiprocessing
import resource
import time

from tsl_sim.files.documents import parse_document, to_yaml
from tsl_sim.scenario.loading import load_scene
from tsl_sim.studies.evaluate import evaluate

TRIALS = 5_000
USUAL = {"pcs": 4, "foes": 5, "turns": 30, "moves": 50, "targeting": "first"}
CASES = {
    "usual": {},
    "40 PCs": {"pcs": 40, "turns": 40},
    "50 foes": {"foes": 50},
    "500 moves": {"moves": 500},
    "1,000 turns": {"turns": 1_000},
    "usual, blows spread": {"targeting": "spread"},
    "50 foes, blows spread": {"foes": 50, "targeting": "spread"},
}
MOVE = {
    "roll": "daring",
    "options": {"press": ["inflict_condition"], "flirt": ["gain_string"]},
    "10+": [{"choose": 2}, {"clear_condition": 2}],
    "7-9": ["choose", "clear_condition"],
}


def scene(pcs, foes, turns, moves, targeting):
    """The homebrew is dealt round the party, and each PC draws among her first three moves and Fight."""
    names = [f"move_{number}" for number in range(moves)]
    hands = [names[seat::pcs] for seat in range(pcs)]
    party = [
        {"name": f"PC {seat}", "moves": hand, "actions": [{"move": move, "weight": 1} for move in [*hand[:3], "fight"]]}
        for seat, hand in enumerate(hands)
    ]
    return {
        "party": party,
        "foes": [{"name": f"Foe {number}", "threshold": 1000} for number in range(foes)],
        "moves": dict.fromkeys(names, MOVE),
        "players": {"targeting": targeting},
        "each_turn": [{"clear_condition": 2}],
        "max_turns": turns,
    }


def measure(sizes):
    text = to_yaml(scene(**sizes))
    evaluate([load_scene("duel")], 10, 1, exact_if_cheap=False)  # imports and the rulebook
    began, held = time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    scenario = load_scene(parse_document(text, "scaling"))
    loaded = time.process_time()
    (measured,) = evaluate([scenario], TRIALS, 1, details=True, exact_if_cheap=False)
    seconds = time.process_time() - loaded
    megabytes = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - held) / 1024
    turns = measured.metrics["turns"].mean
    return f"{loaded - began:.2f} | {turns:,.0f} | {1000 * seconds / turns:.1f} | {megabytes:.0f}"


if __name__ == "__main__":
    print("| case | reading, s | turns played | ms a turn | memory added, MB |\n|---|--:|--:|--:|--:|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name, sizes in CASES.items():
            print(f"| {name} | {pool.apply(measure, (USUAL | sizes,))} |", flush=True)
