"""Playing one scene with the dice written out in advance."""

from itertools import count

from tsl_sim.model.loading import load
from tsl_sim.model.terms import CONDITIONS
from tsl_sim.play.cast import GENERIC_STRINGS, LIVE, Cast
from tsl_sim.play.columns import column
from tsl_sim.play.outcomes import close_scene
from tsl_sim.play.requests import Engine
from tsl_sim.play.table import Table
from tsl_sim.play.turns import open_scene, step

# Nothing happens to anyone unless a test asks for it.
QUIET_PLAYERS = {
    "actions": ["fight"],
    "spend_strings": "never",
    "choices": {
        "fight": ["inflict_condition", "create_opportunity", "seize"],
        "mark": ["angry", "guilty", "insecure", "hopeless", "frightened"],
        "stagger": ["hesitate", "humiliated"],
        "entice": ["flustered"],
        "influence_with_a_string": ["accept"],
    },
}
QUIET_GM = {
    "spend_strings": "never",
    "choices": {
        "fight": ["seize"],
        "down_beat": ["narrative"],
        "entice": ["flustered"],
        "defy_disaster": ["with_style", "hard_choice"],
        "call_on_a_toxic_power": ["take_something"],
    },
}


class Script(Engine):
    """Answers each draw with the next number: a dice total, 1 or 0 for a chance, or an option's position."""

    listening = True

    def __init__(self, draws):
        self.draws, self.events, self.asked = list(draws), [], []

    def draw(self, outcomes, weights, rows):
        assert self.draws, f"the script has no answer for a draw among {outcomes}"
        self.asked.append(dict(zip(outcomes, weights, strict=True)))
        assert self.draws[0] in outcomes
        return column(self.draws.pop(0))

    def draw_open(self, weights, closed, rows):
        return self.draw(tuple(range(len(weights))), weights, rows)

    def note(self, table, event, rows, amount):
        self.events.append((event, amount.values))


class Played:
    """What a scene came to. `turns` seats are played, or as many as the draws last for."""

    def __init__(self, scenario, draws, turns):
        self.script = Script(draws)
        self.table = Table(Cast(load(scenario)), self.script)
        self.table.keeps_foes_strings = True
        open_scene(self.table)
        for number in count() if turns is None else range(turns):
            if not self.table[LIVE].any() or (turns is None and not self.script.draws):
                break
            step(self.table, number)
        self.metrics = {name: value.values for name, value in close_scene(self.table).items()}
        assert not self.script.draws, "some scripted draws were never asked for"

    def marked(self, name):
        return {condition for condition in CONDITIONS if self.table["marked", name, condition].values}

    def locked(self, name):
        return {condition for condition in CONDITIONS if self.table["locked", name, condition].values}

    def conditions(self, name):
        return self.table["conditions", name].values

    def standing(self, name):
        return bool(self.table["standing", name].values)

    def smitten(self, name, other):
        return bool(self.table["smitten", name, other].values)

    def track(self, name, track):
        return self.table["track", name, track].values

    def strings(self, holder, other):
        return self.table["strings", holder, other].values

    @property
    def generic_strings(self):
        return self.table[GENERIC_STRINGS].values

    def amounts(self, kind, who=None):
        """The amount of each such event in order: `amounts("total")` lists the totals rolled."""
        return [n for event, n in self.script.events if event.kind == kind and who in (None, event.who)]

    def details(self, kind, who=None):
        """`details("pick")` lists the options picked, and `details("tier")` the tiers."""
        return [e.detail for e, _ in self.script.events if e.kind == kind and who in (None, e.who)]

    def made(self):
        return [event.move for event, _ in self.script.events if event.kind == "move"]


def play(*draws, party=None, foes=None, players=None, gm=None, turns=None, **more):
    """Ash (all stats 0) against the Countess (threshold 5) with quiet habits, unless told otherwise."""

    def over(quiet, changes):
        return quiet | (changes or {}) | {"choices": quiet["choices"] | (changes or {}).get("choices", {})}

    scenario = {
        "party": party or [{"name": "Ash"}],
        "foes": [{"name": "Countess", "threshold": 5}] if foes is None else foes,
        "players": over(QUIET_PLAYERS, players),
        "gm": over(QUIET_GM, gm),
    }
    return Played(scenario | more, draws, turns)
