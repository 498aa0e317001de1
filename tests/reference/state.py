"""Everything that one turn hands to the next."""

from collections import Counter
from dataclasses import dataclass


@dataclass(eq=False)
class Character:
    sheet: dict
    side: str
    marked: set  # which Conditions a PC has
    harm: int  # how many a foe has
    strings: Counter
    forward: int
    out: str  # "", "defeated", "helpless", or "earlier" if it was not this scene's doing

    @property
    def name(self):
        return self.sheet["name"]

    @property
    def is_pc(self):
        return self.side == "players"

    @property
    def conditions(self):
        return len(self.marked) if self.is_pc else self.harm

    @property
    def threshold(self):
        return self.sheet.get("threshold", 3)

    def frozen(self):
        strings = frozenset(held for held in self.strings.items() if held[1])
        return frozenset(self.marked), self.harm, strings, self.forward, self.out


def standing(characters):
    return [character for character in characters if not character.out]


class Table:
    """A state that can be changed, made from a frozen one that can be a dict's key."""

    def __init__(self, scenario, state):
        self.next_seat, self.generic_strings, party, foes = state
        self.party = _thaw(scenario["party"], "players", party)
        self.foes = _thaw(scenario["foes"], "gm", foes)

    def frozen(self):
        party = tuple(pc.frozen() for pc in self.party)
        return self.next_seat, self.generic_strings, party, tuple(foe.frozen() for foe in self.foes)

    def ending(self):
        if standing(self.party):
            return "unresolved" if standing(self.foes) else "won"
        return "lost" if standing(self.foes) else "mutual"

    def final_metrics(self):
        return {
            **{name: int(self.ending() == name) for name in ("won", "lost", "mutual", "unresolved")},
            "any_pc_out": int(any(pc.out in ("defeated", "helpless") for pc in self.party)),
            "any_pc_defeated": int(any(pc.out == "defeated" for pc in self.party)),
            "pcs_out": sum(pc.out in ("defeated", "helpless") for pc in self.party),
            "conditions": sum(pc.conditions for pc in self.party),
        }


def _thaw(sheets, side, states):
    return [
        Character(sheet, side, set(marked), harm, Counter(dict(strings)), forward, out)
        for sheet, (marked, harm, strings, forward, out) in zip(sheets, states, strict=True)
    ]


def opening_state(scenario):
    def fresh(sheet):
        strings = frozenset(sheet.get("strings_on", {}).items())
        if sheet in scenario["party"]:
            return frozenset(sheet.get("conditions", [])), 0, strings, 0, "earlier" if sheet.get("out") else ""
        harm = sheet.get("conditions", 0)
        return frozenset(), harm, strings, 0, "defeated" if harm >= sheet.get("threshold", 3) else ""

    pool = scenario["gm"].get("generic_strings", len(scenario["party"]))
    return 0, pool, tuple(map(fresh, scenario["party"])), tuple(map(fresh, scenario["foes"]))
