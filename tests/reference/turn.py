"""One turn, played straight through.

All that is not fixed by the rules goes through `fate`: `fate.chance(weights)` for dice and habits, and
`fate.decide(options)` for the side, if any, that is `free` of its habits.
"""

from collections import Counter
from math import inf
from types import SimpleNamespace

from .rules import (
    BASIC_MOVES,
    CONDITIONS,
    DOWN_BEAT,
    HEAVY_STAGGER,
    LIGHT_STAGGER,
    PENALISED_BY,
    steps,
    tiers,
    ways_to_roll,
)
from .state import Table, standing


class Turn:
    def __init__(self, scenario, state, fate, free=None):
        self.scenario, self.fate, self.free = scenario, fate, free
        self.moves = BASIC_MOVES | scenario.get("moves", {})
        self.table = Table(scenario, state)
        party, seat = self.table.party, self.table.next_seat
        self.roller = standing(party[seat:] + party[:seat])[0]
        self.first_foe = standing(self.table.foes)[0]
        self.tally = Counter(turns=1)
        self.own_marks_provoke = scenario.get("rulings", {}).get("foe_reacts_to_own_mark")

    def play(self):
        """The next state, and what this turn adds to the running totals."""
        if self.free != "players":
            action = next(self.habitual_actions(), None)
        else:
            actions = list(self.possible_actions())
            action = self.fate.decide(actions) if actions else None
        if action:
            self.make_move(*action)
        self.table.next_seat = (self.table.party.index(self.roller) + 1) % len(self.table.party)
        return self.table.frozen(), self.tally

    # Which move, on whom

    def known_actions(self):
        for entry in self.scenario["players"]["actions"]:
            action = {"move": entry} if isinstance(entry, str) else entry
            if action["move"] in BASIC_MOVES or action["move"] in self.roller.sheet.get("moves", []):
                yield action

    def fellows(self, pc):
        return [other for other in self.table.party if other is not pc]

    def targets(self, move_id):
        """Everyone the move can be made on, the usual target first."""
        if self.moves[move_id].get("target") == "ally":
            return sorted(standing(self.fellows(self.roller)), key=lambda pc: -pc.conditions)
        return standing(self.table.foes)

    def can_buy_bonus(self, move_id, target):
        return "string_bonus" in self.moves[move_id] and self.roller.strings[target.name] > 0

    def habitual_actions(self):
        for action in self.known_actions():
            for target in self.targets(action["move"])[:1]:
                names = {"me": _as_seen(self.roller, target), "them": _as_seen(target, self.roller)}
                if "if" not in action or eval(action["if"], names):
                    bonus = action.get("use_string_bonus") and self.can_buy_bonus(action["move"], target)
                    yield action["move"], target, bonus

    def possible_actions(self):
        for move_id in dict.fromkeys(action["move"] for action in self.known_actions()):
            for target in self.targets(move_id):
                yield move_id, target, False
                if self.can_buy_bonus(move_id, target):
                    yield move_id, target, True

    # The roll

    def make_move(self, move_id, target, bonus):
        self.move_id, self.move, self.target = move_id, self.moves[move_id], target
        self.have_spent, self.have_picked = set(), set()
        if "roll" not in self.move:
            self.resolve(self.move["do"], self.roller, target)
            return
        ranked = tiers(self.move)
        floors = [floor for floor, _, _ in ranked if floor > -inf]
        total = self.modifier(bonus) + self.fate.chance(ways_to_roll(self.move.get("dice", "2d6")))
        total = self.tug(total, floors)
        holding = [effects for floor, ceiling, effects in ranked if floor <= total <= ceiling]
        if total < min(floors):
            self.tally["xp"] += 1
            holding.append(["gm_move"])
        self.resolve(holding[0], self.roller, target)

    def modifier(self, bonus):
        roller, allowed = self.roller, self.move["roll"]
        stats = [allowed] if isinstance(allowed, str) else allowed
        modifier = max(roller.sheet.get("stats", {}).get(stat, 0) for stat in stats) + roller.forward
        roller.forward = 0
        if {PENALISED_BY.get(self.move_id), PENALISED_BY.get(self.move.get("counts_as"))} & roller.marked:
            modifier -= 2
        if bonus:
            self.pay(roller, self.target)
            modifier += self.move["string_bonus"]
        return modifier

    def tug(self, total, floors):
        while True:
            above = [floor - total for floor in self.lines("players", floors) if floor > total]
            raised = self.go("players", min(above, default=inf), self.player_payers())
            total += raised
            below = [total - floor + 1 for floor in self.lines("gm", floors) if floor <= total]
            lowered = self.go("gm", min(below, default=inf), self.gm_payers())
            total -= lowered
            if not raised and not lowered:
                return total

    def lines(self, side, floors):
        habit = self.scenario[side]["spend_strings"]
        if side == self.free or habit in ("to_improve", "to_worsen"):
            return floors
        return {"never": [], "to_hit": [min(floors)], "to_miss": [min(floors)]}[habit]

    def go(self, side, needed, payers):
        """One side's chance to move the total by `needed`. Returns how far it moved."""
        if needed > len(payers) or (side == self.free and not self.fate.decide([False, True])):
            return 0
        for payer, held_on in payers[:needed]:
            self.pay(payer, held_on)
        return needed

    def player_payers(self):
        pairs = [(self.roller, self.target)]
        pairs += [(pc, self.roller) for pc in standing(self.fellows(self.roller))]
        return [(pc, on) for pc, on in pairs if pc not in self.have_spent and pc.strings[on.name]]

    def gm_payers(self):
        """A generic String is held on None."""
        foes = [foe for foe in standing(self.table.foes) if foe not in self.have_spent]
        own = [(foe, self.roller) for foe in foes if foe.strings[self.roller.name]]
        generic = [(foe, None) for foe in foes if not foe.strings[self.roller.name]]
        return own + generic[: self.table.generic_strings]

    def pay(self, payer, held_on):
        self.have_spent.add(payer)
        if held_on is None:
            self.table.generic_strings -= 1
        else:
            self.spend_string(payer, held_on)

    # Choices

    def pick(self, side, decision, options):
        """One of `options`, which are in written order."""
        if side == self.free:
            return self.fate.decide(options)
        habit = self.scenario[side].get("choices", {}).get(decision, [])
        if isinstance(habit, dict):
            weights = {option: habit[option] for option in options if habit.get(option)}
            return self.fate.chance(weights) if weights else options[0]
        return next((option for option in habit if option in options), options[0])

    def choose(self, how, chooser, other):
        options = self.move["options"]
        how = how if isinstance(how, dict) else {"count": how}
        listed = [option for option in options if option in how.get("from", options)]
        for _ in range(how["count"]):
            left = [option for option in listed if (chooser, option) not in self.have_picked]
            offered = [option for option in left if chooser.conditions or not _only_clears(options[option])]
            if offered:
                option = self.pick(chooser.side, self.move_id, offered)
                self.have_picked.add((chooser, option))
                self.resolve(options[option], chooser, other)

    # Effects

    def resolve(self, effects, me, other, reacting=False):
        for word, count in steps(effects):
            if word == "choose":
                self.choose(count, me, other)
            elif word == "they_choose":
                self.choose(count, other, me)
            else:
                for _ in range(count):
                    self.apply(word, me, other, reacting)

    def apply(self, word, me, other, reacting):
        {
            "inflict_condition": lambda: self.mark(other, inflicted_by=me),
            "mark_condition": lambda: self.mark(me, inflicted_by=other if self.own_marks_provoke else None),
            "clear_condition": lambda: self.clear(me),
            "gain_string": lambda: self.gain_string(me, other),
            "give_string": lambda: self.gain_string(other, me),
            "mark_xp": lambda: self.mark_xp(me),
            "forward": lambda: self.take_forward(me),
            "stagger": lambda: self.stagger(me),
            "inflict_stagger": lambda: self.stagger(other),
            "gm_move": lambda: self.gm_move(me if reacting else self.first_foe),
        }[word]()

    def gm_move(self, foe):
        self.resolve(DOWN_BEAT[self.pick("gm", "down_beat", list(DOWN_BEAT))], foe, self.roller)

    def mark(self, who, inflicted_by=None):
        if who.out:
            return
        if not who.is_pc:
            who.harm += 1
            if who.harm >= who.threshold:
                who.out = "defeated"
            elif inflicted_by:
                self.resolve(who.sheet.get("on_condition", []), who, inflicted_by, reacting=True)
        elif who.conditions == 5:
            who.out = "defeated"
        else:
            who.marked.add(self.pick("players", "mark", [c for c in CONDITIONS if c not in who.marked]))
            self.tally["conditions_taken"] += 1

    def clear(self, who):
        if who.out or not who.conditions:
            return
        if who.is_pc:
            who.marked.remove(self.pick("players", "clear", [c for c in CONDITIONS if c in who.marked]))
        else:
            who.harm -= 1

    def gain_string(self, holder, on):
        holder.strings[on.name] += 1
        if holder.is_pc and holder.strings[on.name] == 4:
            holder.strings[on.name] = 1
            self.tally["xp"] += 2

    def spend_string(self, holder, on):
        holder.strings[on.name] -= 1
        if holder.is_pc:
            self.tally["strings_spent"] += 1

    def mark_xp(self, who):
        if who.is_pc:
            self.tally["xp"] += 1

    def take_forward(self, who):
        if who.is_pc:
            who.forward += 1

    def stagger(self, who):
        if who.out or not who.is_pc:
            return
        self.reel(who, HEAVY_STAGGER if who.conditions >= 4 else LIGHT_STAGGER)

    def reel(self, pc, options):
        """Picks one of these ways to Stagger, plays it and returns it."""
        option = self.pick("players", "stagger", options)
        if option == "helpless":
            pc.out = "helpless"
        elif option == "choose_two":
            first = self.reel(pc, LIGHT_STAGGER)
            self.reel(pc, [second for second in LIGHT_STAGGER if second != first])
        elif option == "grin_and_bear":
            self.mark(pc)
            self.mark(pc)
        elif option == "lash_out":
            held_on = [fellow for fellow in self.fellows(pc) if pc.strings[fellow.name]]
            if held_on:
                self.spend_string(pc, held_on[0])
        return option


def _as_seen(who, other):
    flags = {condition: condition in who.marked for condition in CONDITIONS}
    return SimpleNamespace(conditions=who.conditions, strings=who.strings[other.name], **flags)


def _only_clears(effects):
    return {word for word, _ in steps(effects)} == {"clear_condition"}
