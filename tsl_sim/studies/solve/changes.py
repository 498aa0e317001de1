"""Single changes to a file's habits, and the scene or the YAML that a set of them makes."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tsl_sim.files.documents import Place
from tsl_sim.language.habits import OWN_MOVES, SKIP, USE, WHICH_CONDITION, GmHabits, Habit, Habits, PlayerHabits
from tsl_sim.language.log import Side
from tsl_sim.scenario.glossary import glossary_of
from tsl_sim.scenario.patch import Patch
from tsl_sim.scenario.scenario import Scenario, Written

# In the order in which they are applied. Each has a `subject` and a `value`:
TOPICS = (
    "threshold",  # (a move, its `if`): the `if` to use instead
    "action",  # a move: the `if` under which it goes ahead of her other actions, ALWAYS or NEVER
    "bonus",  # a move: whether to spend a String for its bonus
    "target",  # nothing: the foe to go for first
    "setting",  # spend_strings or targeting: its value
    "order",  # a decision: its options by preference
    "optional",  # a move: use or skip
)
ALWAYS, NEVER = "always", "never"


class Change(NamedTuple):
    who: str | None  # one PC, or the whole side
    topic: str
    subject: Any
    value: Any


Changes = frozenset[Change]


def with_changes(changes: Changes, *more: Change) -> Changes:
    """Each new change takes the place of any on the same matter."""
    return frozenset({change[:3]: change for change in (*changes, *more)}.values())


def in_order(changes: Iterable[Change]) -> list[Change]:
    """An action with an `if` is put in front later, so that one without cannot hide it."""
    return sorted(changes, key=lambda c: (TOPICS.index(c.topic), c.value not in (ALWAYS, NEVER), repr(c)))


class HabitSpace:
    """The habits that one side of a scene could have."""

    def __init__(self, scenario: Scenario, side: Side) -> None:
        self.scenario, self.side, self.glossary = scenario, side, glossary_of(scenario)

    def habits(self, scenario: Scenario, who: str | None = None) -> list[PlayerHabits | GmHabits]:
        return [scenario.gm] if self.side == "gm" else [pc for pc in scenario.party if who in (None, pc.name)]

    def options(self, decision: str) -> tuple[str, ...]:
        if decision in WHICH_CONDITION:
            return self.scenario.game.conditions
        return tuple(dict.fromkeys(self.glossary.options_of(decision)))

    def scene(self, changes: Changes) -> Scenario:
        return self._for_each(self._wanted(changes)).apply(self.scenario)

    def to_paste(self, changes: Changes) -> Written:
        """The top-level keys that make these changes when they replace the file's own."""
        shared, own = self._by_reach(changes)
        file = (shared + own).written(self.scenario)
        keys = (self.side, "party") if own else (self.side,)
        return {key: file[key] for key in keys if file.get(key)}

    def _by_reach(self, changes: Changes) -> tuple[Patch, Patch]:
        """What the whole side changes, and what is then left for single PCs."""
        wanted = self._wanted(changes)
        shared = _overriding((self.side,), _shared(wanted))
        if self.side == "gm":
            return shared, Patch()
        inherited = shared.apply(self.scenario).party
        return shared, self._for_each([_unlike(each, pc.written()) for each, pc in zip(wanted, inherited, strict=True)])

    def _wanted(self, changes: Changes) -> list[Written]:
        if self.side == "gm":
            return [self._keys(self.scenario.gm, None, changes)]
        return [self._keys(pc, pc.name, changes) for pc in self.scenario.party]

    def _for_each(self, wanted: list[Written]) -> Patch:
        if self.side == "gm":
            return _overriding(("gm",), wanted[0])
        return sum((_overriding(("party", seat), keys) for seat, keys in enumerate(wanted)), Patch())

    def _keys(self, habits: Habits, who: str | None, changes: Changes) -> Written:
        """What changes for one person, as a file would say it. Her own rule outranks the party's."""
        hers = {c[1:3]: c for whose in (None, who) for c in changes if c.who == whose}
        keys: Written = {}
        for change in in_order(hers.values()):
            if change.topic == "setting":
                keys[change.subject] = change.value
            elif change.topic in ("order", "optional"):
                choices = keys.setdefault("choices", {})
                habit = choices.get(change.subject, habit_of(habits, change.subject, self.scenario))
                choices[change.subject] = _rechosen(habit, change)
            elif isinstance(habits, PlayerHabits):
                keys["actions"] = self._with_action(keys.get("actions", actions_of(habits)), change)
        if "actions" in keys:
            keys["actions"] = [action if len(action) > 1 else action["move"] for action in keys["actions"]]
        return keys

    def _with_action(self, actions: list[Written], change: Change) -> list[Written]:
        _, topic, subject, value = change
        if topic == "threshold":
            return [a | {"if": value} if (a["move"], a.get("if")) == subject else a for a in actions]
        if topic == "bonus":
            bonus = {"use_string_bonus": True} if value else {}
            return [_without(a, "use_string_bonus") | bonus if a["move"] == subject else a for a in actions]
        if topic == "target":
            return [each for a in actions for each in ([a | {"target": value}, a] if self._at_a_foe(a) else [a])]
        return _led_by(actions, subject, value)

    def _at_a_foe(self, action: Written) -> bool:
        if action["move"] == OWN_MOVES or "target" in action or "weight" in action:
            return False
        return self.scenario.moves[action["move"]].target == "foe"


def habit_of(habits: Habits, decision: str, scenario: Scenario) -> Habit:
    move = scenario.moves.get(decision)
    return habits.choices.get(decision, (move and move.prefer) or ())


def actions_of(habits: PlayerHabits) -> list[Written]:
    written = (action.written() for action in habits.actions)
    return [{"move": action} if isinstance(action, str) else action for action in written]


def _led_by(actions: list[Written], move: str, when: str) -> list[Written]:
    if when == NEVER:
        return [action for action in actions if action["move"] != move]
    old = next((action for action in actions if action["move"] == move), {"move": move})
    new = _without(old, "if", "weight") | ({} if when == ALWAYS else {"if": when})
    return [new, *(action for action in actions if action is not old or ("if" not in old and when != ALWAYS))]


def _rechosen(habit: Habit, change: Change) -> Any:
    """One entry of `choices` holds both a move's options and whether to use it."""
    if change.topic == "order":
        offer = ranked(habit, (option for option in habit if option in (USE, SKIP)))
        return [*offer[:1], *change.value]
    if isinstance(habit, Mapping):
        return {change.value: 1} | _without(habit, USE, SKIP)
    return [change.value, *(option for option in habit if option not in (USE, SKIP))]


def ranked(habit: Habit, options: Iterable[str]) -> tuple[str, ...]:
    """All the options, from the one that this habit likes most."""
    options = tuple(options)
    liked = sorted(habit, key=lambda option: -habit[option]) if isinstance(habit, Mapping) else habit
    return tuple(option for option in dict.fromkeys((*liked, *options)) if option in options)


def _without(keys: Mapping[str, Any], *unwanted: str) -> Written:
    return {key: value for key, value in keys.items() if key not in unwanted}


def _overriding(place: Place, habits: Written) -> Patch:
    patch = Patch()
    for key, value in habits.items():
        patch += Patch.update((*place, key), value) if key == "choices" else Patch.set((*place, key), value)
    return patch


def _shared(each: list[Written]) -> Written:
    """The commonest value of every key, and of every entry of `choices`, that all of these have."""
    shared = {}
    for key in each[0]:
        if len(values := [keys[key] for keys in each if key in keys]) == len(each):
            shared[key] = _shared(values) if key == "choices" else max(values, key=values.count)
    return {key: value for key, value in shared.items() if value != {}}


def _unlike(wanted: Written, found: Written) -> Written:
    unlike = {k: _unlike(v, found.get(k, {})) if k == "choices" else v for k, v in wanted.items() if v != found.get(k)}
    return {key: value for key, value in unlike.items() if value != {}}
