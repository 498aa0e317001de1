"""Making one move, from its riders and dice to its tier and the reactions to it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tsl_sim.dice.tiers import Tier
from tsl_sim.language import events, log, state
from tsl_sim.language.game import STAGGER, TEMPT
from tsl_sim.language.moves import Move
from tsl_sim.language.steps import Rider
from tsl_sim.language.walk import effects_in
from tsl_sim.rules.cast import Part
from tsl_sim.rules.columns import NO, Column, any_of, column
from tsl_sim.rules.conditions import sway
from tsl_sim.rules.decisions import Manner
from tsl_sim.rules.effects import HANDLERS, Landing, aligned_landings, handles, run
from tsl_sim.rules.influence import influence
from tsl_sim.rules.narrowing import apart
from tsl_sim.rules.picks import gm_move
from tsl_sim.rules.pools import dice_for
from tsl_sim.rules.reactions import allies_react, allowed, limit_of, they_react, uncancelled
from tsl_sim.rules.resources import mark_xp
from tsl_sim.rules.riders import layers_of
from tsl_sim.rules.rolls import modifier, roll
from tsl_sim.rules.stats import take_stat
from tsl_sim.rules.string_bonus import pay_for, settle_string_bonus
from tsl_sim.rules.table import Layer, Moment, Use
from tsl_sim.rules.tiers import Shared


class Making(NamedTuple):
    """A move whose dice are down, and whose outcome is still to come."""

    move: Move
    use: Use
    layers: Sequence[Layer]


def make(name: str, at: Moment, manner: Manner = Manner()) -> Use:  # noqa: B008
    """`me` makes the move on `them`. It always finishes, even if someone is Defeated part-way."""
    making = begin(name, at, manner)
    if making.move.roll:
        tiers = land(making)
        for landing in aligned_landings(tier_plan(making), tiers, making.layers[0].at):
            HANDLERS[landing.effect.word](landing)
        end_tiers(making, tiers[-1])
        del tiers  # so that rows which differ only in their tier can merge
    else:
        replaced = any_of(here.rows for steps, here in making.layers if isinstance(steps, Rider) and steps.instead)
        run(making.move.do, making.layers[0].at.over(at.rows.unless(replaced)))
    finish(making)
    return making.use


def begin(name: str, at: Moment, manner: Manner, contested: bool = False) -> Making:
    cast = at.table.cast
    move, family = cast.moves[name], cast.family_of(name)
    floors = tuple(sorted(tier.floor for tier in move.tiers if tier.floor is not None and not tier.sixes))
    sixes = min((tier.sixes for tier in move.tiers if tier.sixes), default=0)
    use = Use(name, at.me, at.them, floors, contested, sixes_for_a_tier=sixes)
    at = at.remembering()._replace(move=name, use=use, receipt=None, pending=None, taken={})
    if limit := limit_of(Part(name), move, at):
        at.table[limit] |= at.rows
    at.note(log.MOVE)
    layers = layers_of(move, use, at, family, manner.stat)
    if at.answers:
        at.answers.keep_only(cast.needs.facts)
    for steps, here in layers:
        run(steps.before, here)
    if move.roll:
        _roll(move, use, layers, family, manner)
    return Making(move, use, layers)


def _roll(move: Move, use: Use, layers: Sequence[Layer], family: tuple[str, ...], manner: Manner) -> None:
    at, cast = layers[0].at, layers[0].at.table.cast
    bonus = settle_string_bonus(move.string_bonus, manner.string_bonus, layers)
    if at.table.keeps(state.STRING_BONUS):
        use.string_bonus = bonus.taken
    stat = take_stat(use, layers, family, manner.stat)
    added, paid = stat + modifier(layers, family) + bonus.taken * bonus.size, bonus.costs_a_string
    pay_for(bonus, at)
    del bonus
    rerolls = any(effect.word == "reroll" for steps, _ in layers for effect in effects_in(steps.after_dice))
    rerolls |= cast.needs.late_help
    use.dice, added = dice_for(layers, stat, added)
    del stat
    at.note(log.MODIFIER, amount=added)
    roll(use, at)
    at.note(log.DICE, amount=use.rolled)
    use.total = use.rolled + added
    if not rerolls:
        use.rolled, use.dice = NO, []
    del added  # so that rows with the same total can merge
    use.is_open = cast.needs.late_help
    if TEMPT not in cast.game.without:  # spending a String on a total is part of that move
        influence(use, layers, paid if cast.rulings.bonus_string_is_the_one else NO)
    for steps, here in layers:
        run(steps.after_dice, here)
    use.rolled, use.rerolled, use.dice, use.is_open = NO, NO, [], False


def land(making: Making) -> list[Column]:
    """Mark XP for a down beat. Gives the rows of each tier in written order, then those that the GM answers."""
    move, use, layers = making
    at, cast = layers[0].at, layers[0].at.table.cast
    left, rows = at.rows, dict[Tier, Column]()
    for tier in sorted((tier for tier in move.tiers if tier.floor is not None), key=lambda t: -(t.floor or 0)):
        # Totals above a ceiling have usually been claimed by then.
        claimed = any(higher.ceiling is None and (higher.floor or 0) <= (tier.ceiling or 0) + 1 for higher in rows)
        rows[tier] = left & use.is_in(Tier(tier.floor, None) if claimed else tier)
        left = left.unless(rows[tier])
    miss = left & (use.result < use.floors[0]) if any(_overlaps_a_hit(t, use) for t in move.tiers) else left
    own = next((tier for tier in move.tiers if tier.floor is None), None)
    if own:
        rows[own] = left
    at.note(log.TOTAL, amount=use.total)
    for tier, mask in (rows | {own or Tier(None, use.floors[0] - 1): left}).items():
        at.over(mask).note(log.TIER, tier.label)
    _mark_xp_for_a_miss(layers, miss)
    answered = NO if own and cast.rulings.own_miss_replaces_gm_move else miss
    replaced = any_of(
        here.rows & use.is_in(tier)
        for steps, here in layers
        if isinstance(steps, Rider) and steps.instead
        for tier in steps.tiers
    )
    if len(layers) == 1 and not at.table.keeps(state.TOTAL):
        use.total = NO  # so that rows which differ only in their dice can merge
        if not at.table.keeps(state.FACES):
            use.rivals = ()
    return [mask.unless(replaced) for mask in (*(rows[tier] for tier in move.tiers), answered)]


def _mark_xp_for_a_miss(layers: Sequence[Layer], miss: Column) -> None:
    """Of several that say how much, the last has its way."""
    at = layers[0].at
    xp = column(at.table.cast.game.xp_for_a_miss)
    for steps, here in layers:
        if steps.miss_xp is not None:
            xp = here.rows.choose(steps.miss_xp, xp)
            here.where(miss).sign()
    mark_xp(at.over(miss & (xp > 0)), xp, "down_beat")


def _overlaps_a_hit(tier: Tier, use: Use) -> bool:
    return tier.floor is None and (tier.ceiling or 0) >= use.floors[0]


def tier_plan(making: Making) -> list[Shared]:
    return making.layers[0].at.table.cast.aligned_tiers(making.use.move)


def end_tiers(making: Making, answered: Column) -> None:
    gm_move(making.layers[0].at.over(answered))
    for rider, here in making.layers[1:]:
        for tier, effects in rider.tiers.items():
            run(effects, here.where(making.use.is_in(tier)))


def finish(making: Making) -> None:
    at = making.layers[0].at
    for steps, here in making.layers:
        run(steps.after, here)
    if at.them.won_over_by:
        sway(making.use.move, at.where(making.use.hit) if making.move.roll else at)
    if at.table.cast.events:
        family = at.table.cast.family_of(making.use.move)
        they_react(events.THEY_MAKE_MOVE, at, family)
        if at.me.pc:
            allies_react(events.ALLY_MAKES_MOVE, at, family)
    for name in at.table.cast.needs.last_made:
        slot = state.LAST_MADE.of(at.me.name, None, name)
        at.table[slot] = at.rows.choose(int(name in at.table.cast.family_of(making.use.move)), at.table[slot])


@handles("make")
def _make_another(landing: Landing) -> None:
    at, name = landing.at.afresh(), landing.effect.move or ""
    move = at.table.cast.moves[name]
    if name in at.table.cast.game.without:
        return
    if move.roll:
        if not at.me.pc:
            return  # NPCs never roll
        at = at._replace(roller=at.me)
    making = partial(make, name, manner=Manner(stat=landing.effect.stat))
    apart(making, at.over(allowed(Part(name), move, at.where(at.table.standing(at.me)))))


@handles("stagger", "inflict_stagger")
def _stagger(landing: Landing) -> None:
    if not landing.at.me.pc or STAGGER in landing.at.table.cast.game.without:
        return
    for at in landing.times():
        reeling = uncancelled(events.WOULD_STAGGER, at.where(at.table.standing(at.me)))
        apart(partial(make, STAGGER), reeling.afresh())
