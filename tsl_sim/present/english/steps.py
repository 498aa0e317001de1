"""What moves and riders share, in words: their limits, their rolls and their outcomes."""

from collections.abc import Iterator

from tsl_sim.dice.tiers import Tier, lowest_first
from tsl_sim.errors import listed
from tsl_sim.language.english import ONCE
from tsl_sim.language.formulas import Formula, Read
from tsl_sim.language.moves import Move
from tsl_sim.language.steps import Gated, Steps
from tsl_sim.language.walk import effects_in
from tsl_sim.present.english.effects import Narrator
from tsl_sim.present.english.people import Voice


def gate(gated: Gated, narrator: Narrator, voice: Voice) -> list[str]:
    once = [ONCE[gated.once]] if gated.once else []
    return once + ([f"only if {narrator.claim(gated.if_, voice)}"] if gated.if_ else [])


def stats(formulas: tuple[Formula, ...], narrator: Narrator, voice: Voice) -> str:
    def added(formula: Formula) -> str:
        tree = formula.tree
        is_a_stat = isinstance(tree, Read) and tree.subject in ("", "me") and tree.fact in narrator.scenario.game.stats
        if isinstance(tree, Read) and is_a_stat and voice.roller == voice.me:
            return f"+{tree.fact.title()}"
        return f"{tree:+}" if isinstance(tree, int) else f"+({narrator.number(formula, voice)})"

    return listed(map(added, formulas), "or")


def edges(steps: Steps, narrator: Narrator, voice: Voice) -> Iterator[str]:
    """Each as an order to whoever rolls."""
    if (bonus := steps.bonus.tree) != 0:
        yield f"take {bonus:+}" if isinstance(bonus, int) else f"add {narrator.number(steps.bonus, voice)}"
    if steps.advantage:
        yield "roll one more die and drop the lowest"
    if steps.disadvantage:
        yield "roll one more die and drop the highest"
    if steps.miss_xp is not None:
        yield f"mark {steps.miss_xp or 'no'} XP for a down beat"


def outcomes(steps: Steps, narrator: Narrator, voice: Voice, how: str = "") -> Iterator[str]:
    if steps.after_dice:
        yield f"After the dice: {narrator.said(steps.after_dice, voice)}"
    for tier in reversed(lowest_first(steps.tiers)):
        note = _about_its_miss(steps, steps.tiers[tier], narrator) if tier.floor is None else ""
        if tier.sixes:
            yield f"On {tier.label} ({tier.words}){how}: {narrator.said(steps.tiers[tier], voice)}"
        elif totals := " or ".join(each.label for each in _where_it_resolves(tier, steps)):
            yield f"On {totals}{how}{note}: {narrator.said(steps.tiers[tier], voice)}"
    if steps.after:
        yield f"Afterwards, whatever the result, {narrator.said(steps.after, voice)}"


def _where_it_resolves(tier: Tier, steps: Steps) -> list[Tier]:
    """Of a move's own tiers only one resolves, where a reader would take "7+" to hold on a 10 as well."""
    left = [tier]
    for higher in lowest_first(steps.tiers) if isinstance(steps, Move) else ():
        if higher.floor is not None and not higher.sixes and (tier.floor is None or higher.floor > tier.floor):
            left = [part for each in left for part in each.outside(higher)]
    return left


def _about_its_miss(steps: Steps, effects: object, narrator: Narrator) -> str:
    if not isinstance(steps, Move) or not narrator.scenario.rulings.own_miss_replaces_gm_move:
        return ""
    notes = [] if steps.miss_xp == 0 else ["you still mark XP"]
    if not any(effect.word == "gm_move" for effect in effects_in(effects)):
        notes.append("this replaces the GM's move")
    return f" ({', but '.join(notes)})" if notes else ""
