"""Whole scenes, by replaying each turn down every path that it can take."""

from collections import Counter, defaultdict
from functools import cache

from .state import Table, opening_state
from .turn import Turn

# These add up turn by turn and never affect play, so they stay out of the state.
TALLIES = ("turns", "xp", "strings_spent", "conditions_taken")
FINALS = ("won", "lost", "mutual", "unresolved", "any_pc_out", "any_pc_defeated", "pcs_out", "conditions")
METRICS = FINALS + TALLIES


class Fork(Exception):  # noqa: N818
    """The path ran out here. `chances` is None at a decision."""

    def __init__(self, width, chances):
        self.width, self.chances = width, chances


class Replay:
    """Answers each question with the option whose index is next in `path`."""

    def __init__(self, path):
        self.path = iter(path)

    def chance(self, weights):
        total = sum(weights.values())
        return self.follow(list(weights), [weight / total for weight in weights.values()])

    def decide(self, options):
        return self.follow(options, None)

    def follow(self, options, chances):
        index = next(self.path, None) if len(options) > 1 else 0
        if index is None:
            raise Fork(len(options), chances)
        return options[index]


def every_turn(scenario, state, free=None):
    """(next state, tally, probability given the decisions) for each path through one turn."""
    paths = [((), 1.0)]
    while paths:
        path, p = paths.pop()
        try:
            after, tally = Turn(scenario, state, Replay(path), free).play()
        except Fork as fork:
            chances = fork.chances or [1] * fork.width
            paths += [((*path, index), p * chance) for index, chance in enumerate(chances)]
        else:
            yield after, tally, p


def _outcomes(scenario, state):
    found = Counter()
    for after, tally, p in every_turn(scenario, state):
        found[after, tuple(tally[name] for name in TALLIES)] += p
    return found


def exact(scenario, negligible=0.0):
    """The mean and the distribution of every metric.

    A state whose probability is `negligible` or less is dropped, which lets long scenes finish.
    """
    outcomes = cache(lambda state: _outcomes(scenario, state))
    distributions = {metric: Counter() for metric in METRICS}
    # For each state and tally: the probability of being in that state with each running total.
    live = {opening_state(scenario): {name: {0: 1.0} for name in TALLIES}}
    for turns_left in range(scenario.get("max_turns", 100), -1, -1):
        following = defaultdict(lambda: {name: defaultdict(float) for name in TALLIES})
        for state, tallies in live.items():
            table, reached = Table(scenario, state), sum(tallies["turns"].values())
            if not turns_left or table.ending() != "unresolved":
                finals = {name: {value: reached} for name, value in table.final_metrics().items()}
                for name, chances in (finals | tallies).items():
                    distributions[name].update(chances)
            elif reached > negligible:
                for (after, gains), chance in outcomes(state).items():
                    _carry(tallies, gains, chance, following[after])
        live = following
    return {
        "means": {name: sum(value * p for value, p in d.items()) for name, d in distributions.items()},
        "distributions": {name: dict(sorted(d.items())) for name, d in distributions.items()},
    }


def _carry(tallies, gains, chance, into):
    for name, gain in zip(TALLIES, gains, strict=True):
        for total, p in tallies[name].items():
            into[name][total + gain] += p * chance


def best(scenario, metric, maximize, side):
    """The best mean of `metric` that `side` can reach while the other side keeps its habits."""
    if metric not in METRICS or side not in ("players", "gm"):
        raise ValueError(f"no best {metric!r} for {side!r}")
    prefer = max if maximize else min

    @cache
    def between_turns(state, turns_left):
        table = Table(scenario, state)
        if not turns_left or table.ending() != "unresolved":
            return table.final_metrics().get(metric, 0)
        return within_turn(state, turns_left, ())

    def within_turn(state, turns_left, path):
        try:
            after, tally = Turn(scenario, state, Replay(path), free=side).play()
        except Fork as fork:
            width, chances = fork.width, fork.chances
        else:
            return tally[metric] + between_turns(after, turns_left - 1)
        values = [within_turn(state, turns_left, (*path, index)) for index in range(width)]
        if chances is None:
            return prefer(values)
        return sum(chance * value for chance, value in zip(chances, values, strict=True))

    return float(between_turns(opening_state(scenario), scenario.get("max_turns", 100)))
