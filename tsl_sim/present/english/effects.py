"""Effects in words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from tsl_sim.errors import listed
from tsl_sim.files.text import fold
from tsl_sim.language.effects import SAME, Effect
from tsl_sim.language.english import EACH_OF
from tsl_sim.language.formulas import Formula
from tsl_sim.language.ids import spoken, titled
from tsl_sim.language.moves import Move
from tsl_sim.present.english.formulas import claim, mark, number
from tsl_sim.present.english.people import THEY, YOU, Someone, Terms, Voice
from tsl_sim.present.wording import capitalized, percent
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario


def sentence(words: str) -> str:
    return capitalized(words if words.endswith((".", "!", "?")) else f"{words}.")


class Narrator:
    """Says the effects of one move, and keeps what it meets on the way: who picks what, and habits."""

    def __init__(self, scenario: Scenario, move: Move | None = None) -> None:
        self.scenario, self.move = scenario, move
        self.pickers: dict[str, set[Voice]] = defaultdict(set)  # by option
        self.lists: dict[str, set[Voice]] = defaultdict(set)  # other moves that it picks from
        self.habits: dict[str, None] = {}
        per_person = frozenset(name for name, track in scenario.tracks.items() if track.per_person)
        flags = frozenset(name for name, track in scenario.tracks.items() if track.max == 1)
        self.marks = flags - per_person - set(scenario.file.tracks)
        names = [pc.name for pc in scenario.party] + [npc.name for npc in scenario.npcs]
        self.terms = Terms(
            frozenset(scenario.tracks), self.marks, per_person, frozenset(map(fold, names)), scenario.game
        )

    def claim(self, formula: Formula, voice: Voice) -> str:
        return claim(formula.tree, voice._replace(terms=self.terms))

    def number(self, formula: Formula, voice: Voice) -> str:
        return number(formula.tree, voice._replace(terms=self.terms))

    def price(self, effects: Sequence[Effect], voice: Voice) -> str:
        return self._clauses(effects, voice)

    def find(self, identifier: str) -> Move | None:
        return self.scenario.moves.get(identifier) or rulebook.playbook_moves(self.scenario.game).get(identifier)

    def titles(self, moves: Iterable[str], last: str = "or") -> str:
        return listed((((move := self.find(name)) and move.name) or titled(name) for name in moves), last)

    def said(self, effects: Sequence[Effect], voice: Voice) -> str:
        """Sentences to follow a lead-in, so the first has no capital."""
        first, *rest = [self._clause(effect, voice) for effect in effects] or ["story only"]
        return " ".join([f"{first}.", *map(sentence, rest)])

    def habit(self, what: str, when: Formula | None, voice: Voice) -> None:
        if when is not None and when.tree != 1:
            rule = "never" if when.tree == 0 else f"only when {self.claim(when, voice)}"
            self.habits[f"Habit: {what} {rule}."] = None

    def _clauses(self, effects: Sequence[Effect], voice: Voice, branch: bool = False) -> str:
        """Several effects inside one sentence. Brackets show where an inner condition ends."""
        parts = [
            f"({self._clause(effect, voice)})"
            if (effect.if_ or effect.chance or effect.record.role == "steer") and (len(effects) > 1 or branch)
            else self._clause(effect, voice)
            for effect in effects
        ]
        return listed(parts) if parts else "nothing happens"

    def _clause(self, effect: Effect, source: Voice) -> str:
        person = source.person(effect.lands_on)
        usual = source.them if person == source.me else source.me
        at = source.between(person, source.person(effect.on) if effect.on else usual)
        if effect.word == "if":
            words = self._clauses(effect.then, at, branch=True)
            words += f"; otherwise {self._clauses(effect.else_, at)}" if effect.else_ else ""
        elif effect.word == "each":
            words = self._each(effect, at)
        elif effect.word == "may":
            words = self._offer(effect, at)
        else:
            words = self._deed(effect, source, at)
        tests = [self.claim(effect.if_, source)] if effect.if_ else []
        if effect.chance is not None:
            self.habits[f"Assumed: the story allows this {percent(effect.chance, 0)} of the time: {words}."] = None
            if effect.word == "if":  # the chance is of the whole branch, not of its test
                return f"if the story allows, (if {tests[0]}, {words})"
            tests.insert(0, "the story allows")
        return f"if {', and '.join(tests)}, {words}" if tests else words

    def _each(self, effect: Effect, at: Voice) -> str:
        if effect.on in ("me", "them") or at.them in (YOU, THEY):
            return self._clauses(effect.do, at)
        if effect.on not in EACH_OF:
            return f"for {at.them.object}, {self._clauses(effect.do, at)}"
        one = Someone.called(f"that {EACH_OF[effect.on]}")
        return f"for {at.them.object}, {self._clauses(effect.do, at.between(at.me, one))}"

    def _offer(self, effect: Effect, at: Voice) -> str:
        who = at.me
        if effect.lands_on in EACH_OF:
            at = at.between(Someone.called(f"that {EACH_OF[effect.lands_on]}"), at.them)
        price, gain = (self._clauses(part, at, branch=True) for part in (effect.pay, effect.then))
        self.habit(f"the offer ({gain}) is taken", effect.use_if, at)
        return f"if {who.does('choose')}, " + (f"{price}, and in return {gain}" if effect.pay else gain)

    def _deed(self, effect: Effect, source: Voice, at: Voice) -> str:
        if effect.track in self.marks and isinstance(amount := effect.amount.tree, int) and (amount or effect.to):
            return at.me.does(f"{'gain' if amount > 0 and effect.word != 'lower' else 'lose'} {mark(effect.track)}")
        blanks = _Blanks(self, effect, source, at)
        if effect.record.role == "pick":
            self._note_pickers(effect, at)
        words = effect.record.says.removeprefix("you ").format_map(blanks)
        if effect.record.says.startswith("you "):
            words = at.me.does(words)
        if effect.record.role == "pick" and effect.on:
            words += f", facing {at.them.object}"
        has_an_x = not isinstance(effect.amount.tree, int) and re.search(r"\bX\b", words)
        return words + (f", where X is {self.number(effect.amount, source)}" if has_an_x else "")

    def _note_pickers(self, effect: Effect, at: Voice) -> None:
        if effect.list_ and self.find(effect.list_) is not self.move:
            self.lists[effect.list_].add(at)
        elif self.move:
            for option in effect.from_ or self.move.all_options:
                self.pickers[option].add(at)


class _Blanks:
    """What fills the braces in a template."""

    def __init__(self, narrator: Narrator, effect: Effect, source: Voice, at: Voice) -> None:
        self.narrator, self.effect, self.source, self.at = narrator, effect, source, at
        self.n = str(effect.amount.tree) if isinstance(effect.amount.tree, int) else "X"
        one = self.n == "1"
        self.a, self.s, self.times = ("a", "", "") if one else (self.n, "s", f" {self.n} times")
        self.signed = self.n if self.n.startswith("-") else f"+{self.n}"
        self.other, self.others = at.them.object, at.them.possessive
        self.locked = " (locked: only a destructive action clears it)" if effect.locked else ""
        self.once = " (only the first time in a scene)" if effect.once else ""
        self.rolling = f", rolling +{effect.stat.title()}" if effect.stat else ""
        self.own = "your" if at.me == YOU else "their"
        whose = at.me.possessive if effect.who else "the"
        self.total = f"{whose} total"
        self.dice = f"{whose} dice are" if effect.dice == "all" else f"{whose} lowest die is"
        self.chooser = f", chosen by {chooser_called(effect.chooser, source)}" if effect.chooser else ""
        waiting = "a waiting foe joins" if one else f"{self.n} waiting foes join"
        self.arrival = f"{effect.name} joins" if effect.name else waiting

    def __getitem__(self, blank: str) -> str:
        return str(getattr(self, blank))

    @property
    def conditions(self) -> str:
        if not (named := self.effect.condition):
            return f"{self.a} Condition{self.s}"
        if named == SAME:
            return "the same Condition" if self.n == "1" else f"{self.n} Conditions, the same one first"
        return named.title() if self.n == "1" else f"{self.n} Conditions, {named.title()} first"

    @property
    def scope(self) -> str:
        moves, against = self.effect.for_, self.effect.against
        names = (
            f"rolls with {name.title()}" if name in self.narrator.scenario.game.stats else self.narrator.titles([name])
            for name in moves
        )
        to = f" to {listed(names, 'or')}" if moves else ""
        return to + (f" against {self.source.person(against).object}" if against else "")

    @property
    def options(self) -> str:
        parts = [f"of {quoted(self.effect.from_, 'and')}"] if self.effect.from_ else []
        parts += [f"from the options of {self.narrator.titles([self.effect.list_])}"] if self.effect.list_ else []
        return " ".join(parts) or f"option{self.s}"

    @property
    def repeat(self) -> str:
        return f" ({quoted(self.effect.repeat)} may be picked twice)" if self.effect.repeat else ""

    @property
    def move(self) -> str:
        return self.narrator.titles([self.effect.move or ""])

    @property
    def borrowed(self) -> str:
        return f"the move {self.move}" if self.effect.move else f"{self.n} of {self.others} playbook moves"

    @property
    def track(self) -> str:
        name = self.effect.track or ""
        if name in self.narrator.scenario.file.tracks:
            return titled(name)
        whom = f" with {self.other}" if name in self.narrator.terms.per_person else ""
        return f"{self.at.me.possessive} {titled(name)}{whom}"


def chooser_called(word: str, voice: Voice) -> str:
    return "the GM" if word == "bystander" else voice.person(word).object


def quoted(options: Iterable[str], last: str = "or") -> str:
    return listed((f'"{spoken(option)}"' for option in options), last)
