"""Playing one scene with the dice written out in advance."""

from itertools import count

from tsl_sim.language import state
from tsl_sim.language.book import BOOK
from tsl_sim.policies.habits import Habits
from tsl_sim.rules.cast import Cast
from tsl_sim.rules.columns import column
from tsl_sim.rules.engine import Engine
from tsl_sim.rules.metrics import close_scene
from tsl_sim.rules.table import Table
from tsl_sim.rules.turns import LIVE, open_scene, step
from tsl_sim.scenario.loading import load

# Players who Fight in strict rotation, and foes who act only as the file says.
PLAIN_STYLES = {"players": "balanced", "gm": "standard"}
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

    def draw(self, purpose, outcomes, weights, rows):
        assert self.draws, f"the script has no answer for a draw among {outcomes}"
        self.asked.append(dict(zip(outcomes, weights, strict=True)))
        assert self.draws[0] in outcomes
        return column(self.draws.pop(0))

    def draw_open(self, purpose, odds, closed, rows):
        return self.draw(purpose, tuple(range(len(closed))), odds.cases[odds.case.values], rows)

    def note(self, table, event, rows, amount):
        self.events.append((event, amount.values))


def table_for(written, engine):
    """A table that keeps the foes' Strings even where nothing reads them, so that a test can."""
    scenario = load(written)
    table = Table(Cast(scenario), engine, Habits(scenario))
    table.read |= {state.FOES_STRINGS}
    return table


class Played:
    """What a scene came to. `turns` seats are played, or as many as the draws last for."""

    def __init__(self, scenario, script, turns):
        self.script = script
        self.table = table_for(scenario, self.script)
        open_scene(self.table)
        for number in count() if turns is None else range(turns):
            if not self.table[LIVE].any() or (turns is None and not self.script.draws):
                break
            step(self.table, number)
        self.metrics = {name: value.values for name, value in close_scene(self.table).items()}
        assert not self.script.draws, "some scripted draws were never asked for"

    def person(self, name):
        return self.table.cast.by_name.get(name, self.table.cast.bystander)

    def marked(self, name):
        return {condition for condition in BOOK.conditions if self.table[state.MARKED.of(name, None, condition)].values}

    def locked(self, name):
        return {condition for condition in BOOK.conditions if self.table[state.LOCKED.of(name, None, condition)].values}

    def conditions(self, name):
        return self.table.conditions(self.person(name)).values

    def standing(self, name):
        return bool(self.table[state.STANDING.of(name)].values)

    def smitten(self, name, other):
        return bool(self.table[state.SMITTEN.of(name, other)].values)

    def track(self, name, track):
        return self.table[self.table.cast.track_of(self.person(name), track)].values

    def strings(self, holder, other):
        return self.table[self.person(holder).strings_on(other)].values

    @property
    def generic_strings(self):
        return self.table[state.GENERIC_STRINGS.of()].values

    def bonuses(self):
        """Each forward not yet used and each ongoing, by its slot."""
        return {slot: n.values for slot, n in self.table.state.items() if slot.field in state.BONUSES and n.values}

    def amounts(self, kind, who=None):
        """The amount of each such event in order: `amounts("total")` lists the totals rolled."""
        return [n for event, n in self.script.events if event.kind == kind and who in (None, event.who)]

    def details(self, kind, who=None):
        """`details("pick")` lists the options picked, and `details("tier")` the tiers."""
        return [e.detail for e, _ in self.script.events if e.kind == kind and who in (None, e.who)]

    def made(self):
        return [event.move for event, _ in self.script.events if event.kind == "move"]


def quiet_scene(party=None, foes=None, players=None, gm=None, **more):
    """Ash (all stats 0) against the Countess (threshold 5) with quiet habits, unless told otherwise."""

    def over(quiet, changes):
        return quiet | (changes or {}) | {"choices": quiet["choices"] | (changes or {}).get("choices", {})}

    scenario = {
        "party": party or [{"name": "Ash"}],
        "foes": [{"name": "Countess", "threshold": 5}] if foes is None else foes,
        "players": over(QUIET_PLAYERS, players),
        "gm": over(QUIET_GM, gm),
    }
    return scenario | more


def play(*draws, turns=None, **keys):
    return Played(quiet_scene(**keys), Script(draws), turns)
