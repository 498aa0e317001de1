"""Running effects under masks. Each word's handler registers here, from the module that owns its rule."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tsl_sim import limits
from tsl_sim.errors import InputError, Problem
from tsl_sim.model.effects import Effect
from tsl_sim.model.formulas import Formula
from tsl_sim.model.references import ONE
from tsl_sim.play.choices import happens
from tsl_sim.play.columns import YES, Column, any_of, total
from tsl_sim.play.formulas import holds, value
from tsl_sim.play.people import people
from tsl_sim.play.table import Moment


class Landing(NamedTuple):
    """An effect as it reaches one person, who is `at.me`. `source` is the side from which it was written."""

    effect: Effect
    source: Moment
    at: Moment
    amount: Column

    def times(self) -> Iterator[Moment]:
        for done in range(min(self.amount.high, limits.COUNT)):
            if (again := self.at.where(self.amount > done)).rows.any():
                _count(again)
                yield again


Handler = Callable[[Landing], None]
HANDLERS: dict[str, Handler] = {}
_ONLY_STEER = ("if", "may", "each")


def handles(*words: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(words, handler))
        return handler

    return register


def run(effects: Sequence[Effect], moment: Moment) -> None:
    if effects and moment.rows.any():
        moment = _deeper(moment)
        for effect in effects:
            for landing in _landings(effect, moment):
                HANDLERS[effect.word](landing)


class Shared(NamedTuple):
    """An effect that several branches have at the same point, perhaps with different counts."""

    effect: Effect
    counts: dict[int, Formula]  # by branch


def align(branches: Sequence[Sequence[Effect]]) -> list[Shared]:
    """One list that keeps every branch's order, so that what they share runs once."""
    waiting = [list(branch) for branch in branches]
    steps = []
    while any(waiting):
        lead = max(waiting, key=len)[0]
        sharing = [i for i, effects in enumerate(waiting) if effects and _alike(effects[0], lead)]
        steps.append(Shared(lead, {i: waiting[i].pop(0).count for i in sharing}))
    return steps


def aligned_landings(steps: Sequence[Shared], masks: Sequence[Column], moment: Moment) -> Iterator[Landing]:
    """Each branch in its own rows, which must not overlap. Resolve each landing before asking for the next."""
    moment = _deeper(moment)
    unions: dict[tuple[int, ...], Column] = {}
    for effect, counts in steps:
        if (branches := tuple(counts)) not in unions:
            unions[branches] = any_of(masks[i] for i in branches)
        if not unions[branches].any():
            continue
        amount = None
        if len(set(counts.values())) > 1:
            numbers = {i: value(count, moment) for i, count in counts.items()}
            least, most = min(n.low for n in numbers.values()), max(n.high for n in numbers.values())
            amount = (total(masks[i] * (n - least) for i, n in numbers.items()) + least).within(least, most)
        yield from _landings(effect, moment.over(unions[branches]), amount)


def _alike(one: Effect, other: Effect) -> bool:
    if isinstance(one.count.tree, int) and isinstance(other.count.tree, int):
        return dict(one) | {"count": ONE} == dict(other) | {"count": ONE}
    return dict(one) == dict(other)


def _landings(effect: Effect, source: Moment, amount: Column | None = None) -> Iterator[Landing]:
    if effect.if_ and effect.word != "if":
        source = source.over(holds(effect.if_, source))
    if effect.chance is not None:
        source = source.over(happens(effect.chance, source))
    if not source.rows.any():
        return
    if amount is None:
        formula = effect.amount
        amount = YES if formula is ONE else value(formula, source)
    for person, rows in people(effect.lands_on, source):
        usual = source.them if person is source.me else source.me
        for other, here in people(effect.on, source.over(rows)) if effect.on else [(usual, rows)]:
            at = source.between(person, other, here)
            _count(at)
            if source.receipt and effect.word not in _ONLY_STEER:
                at.sign()
            yield Landing(effect, source, at, amount)


def _deeper(moment: Moment) -> Moment:
    _count(moment, moment.depth >= limits.CHAIN)
    return Moment(*moment[:-1], moment.depth + 1)


def _count(moment: Moment, too_deep: bool = False) -> None:
    table = moment.table
    table.effects_this_turn += 1
    if too_deep or table.effects_this_turn > limits.EFFECTS_A_TURN:
        scenario = table.cast.scenario
        where = f" in {scenario.title_of(moment.move)}" if moment.move else ""
        message = (
            f"effects{where} keep setting each other off (the limit is {limits.CHAIN} deep, or "
            f'{limits.EFFECTS_A_TURN:,} a turn); break the loop with an "if" or "once: scene"'
        )
        raise InputError(Problem(message, scenario.origin))
