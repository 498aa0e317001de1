"""A move's own results. In print they overlap and build on each other; in a file only one of them resolves."""

from dataclasses import dataclass, replace
from itertools import groupby

from tsl_sim.dice.tiers import Tier
from tsl_sim.language.book import being_read
from tsl_sim.reading.own_words import beats
from tsl_sim.reading.people import YOU
from tsl_sim.reading.steps import AsAbove, Choice, Deed, Outcome, Slot, Step, Without, says_something, walk


@dataclass(eq=False)
class _Result:
    tier: Tier
    slot: Slot
    steps: list[Step]

    @property
    def builds_on_another(self) -> bool:
        return bool(self.steps) and isinstance(first := self.steps[0], Deed) and first.is_in_addition


def own_tiers(outcomes: list[Outcome], is_as_said: bool) -> dict[Tier, list[Step]]:
    """Highest first."""
    results = _gathered(outcomes)
    if is_as_said:
        return {result.tier: result.steps for result in results}
    for earlier, result in zip([None, *results], results, strict=False):
        _take_over(result, earlier, results)
    stretches = [(tier, _holding(tier, results)) for tier in _stretches(results)]
    tiers = {tier: _merged(holding, tier) for tier, holding in _joined(stretches) if holding or tier.floor is not None}
    return dict(reversed(tiers.items()))


def _gathered(outcomes: list[Outcome]) -> list[_Result]:
    results: dict[Slot, _Result] = {}
    for outcome in outcomes:
        if outcome.slot and isinstance(tier := outcome.slot.when, Tier):
            results.setdefault(outcome.slot, _Result(_opened(tier), outcome.slot, [])).steps += outcome.steps
    return list(results.values())


def _opened(tier: Tier) -> Tier:
    """The dice's lowest or highest result stands for whatever lies beyond it, as "on a 6" does in a pool."""
    game = being_read()
    lowest, *_, highest = game.dice.usual.results
    if tier.ceiling == beats().miss.ceiling and (tier.floor or 0) <= lowest:
        return beats().miss
    is_the_top = tier.floor == beats().up.floor and (tier.ceiling or 0) >= highest
    return (
        beats().up
        if is_the_top and (game.dice.takes_over or game.dice.usual.against or tier.floor == highest)
        else tier
    )


def _covers(wide: Tier, narrow: Tier) -> bool:
    return all(wide.holds(total) for total in (narrow.floor or -99, narrow.ceiling or 99))


def _take_over(result: _Result, earlier: _Result | None, results: list[_Result]) -> None:
    """ "As above" and "also" bring in another result, unless a wider one does that already."""
    is_covered = any(other is not result and _covers(other.tier, result.tier) for other in results)
    for step in [step for step in result.steps if isinstance(step, AsAbove)]:
        source = next((each for each in results if each.tier == step.tier and each is not result), earlier)
        if source is None:
            step.span.is_unread("there is no result above it")
        position = result.steps.index(step)
        inherited = source.steps if source and not _covers(source.tier, result.tier) else []
        if step.is_one_of_them:
            inherited = _one_of(inherited, step)
        result.steps[position : position + 1] = _without(inherited, result.steps)
        result.slot.builds = True
    if (
        result.builds_on_another
        and earlier
        and not is_covered
        and not result.slot.builds
        and result.tier != beats().miss
    ):
        result.slot.span.is_mechanics(f'"also" is taken to bring in the result for {earlier.tier.label}')
        result.steps = earlier.steps + result.steps


def _one_of(steps: list[Step], said: AsAbove) -> list[Step]:
    alternatives = [[step] for step in steps if says_something([step])]
    if len(alternatives) < 2:
        said.span.is_unread("the result above it does not have several effects")
        return []
    for step in walk(steps):
        if isinstance(step, Deed) and step.who is None and said.chooser:
            step.who = YOU  # an order stays hers, whoever picks
    return [Choice(said.span, alternatives, said.chooser)]


def _stretches(results: list[_Result]) -> list[Tier]:
    """Ranges over which the same results hold. The game's own beats are there even if it is silent on one."""
    edges = {edge for each in results for edge in (each.tier.floor, _above(each.tier)) if edge is not None}
    usual = being_read().floors
    is_usual = all(edge in usual or edge > usual[-1] for edge in edges)
    floors = sorted(edges | set(usual) if is_usual else edges)
    ceilings = [floor - 1 for floor in floors]
    return [Tier(floor, ceiling) for floor, ceiling in zip([None, *floors], [*ceilings, None], strict=True)]


def _above(tier: Tier) -> int | None:
    return None if tier.ceiling is None else tier.ceiling + 1


def _holding(stretch: Tier, results: list[_Result]) -> list[_Result]:
    """Widest first."""
    holding = [result for result in results if _covers(result.tier, stretch)]
    return sorted(holding, key=lambda each: (each.tier.floor or -99) - (each.tier.ceiling or 99))


def _joined(stretches: list[tuple[Tier, list[_Result]]]) -> list[tuple[Tier, list[_Result]]]:
    joined = []
    for (holding, _), run in groupby(
        stretches, key=lambda each: (each[1], each[0] == beats().mixed or each[0] == beats().miss)
    ):
        tiers = [tier for tier, _ in run]
        joined.append((Tier(tiers[0].floor, tiers[-1].ceiling), holding))
    return joined


def _merged(holding: list[_Result], tier: Tier) -> list[Step]:
    steps: list[Step] = []
    for wider, result in zip([None, *holding], holding, strict=False):
        steps = _on_top_of(steps, wider, result) if wider else result.steps
    return _without_the_usual_xp(steps) if tier.floor is None else steps


def _on_top_of(base: list[Step], wider: _Result, result: _Result) -> list[Step]:
    if not says_something(base) or wider.tier == result.tier:
        return base + result.steps
    own = [step for step in result.steps if isinstance(step, Deed)]
    rivals = [step for step in base if any(_is_alike(step, deed) and not deed.is_in_addition for deed in own)]
    if any(isinstance(step, Without) for step in result.steps):
        return _without(base, result.steps) + result.steps
    if result.slot.replaces:
        return [step for step in base if rivals and step not in rivals] + result.steps
    if wider.tier == beats().up and not (result.slot.builds or any(deed.is_in_addition for deed in own)) and own:
        result.slot.span.is_mechanics(f"this is taken in place of the result for {wider.tier.label}, not on top of it")
        return result.steps
    if rivals:
        result.slot.span.is_mechanics(f"this is taken in place of the like effect of {wider.tier.label}")
    elif not (result.slot.builds or any(deed.is_in_addition for deed in own)) and own and wider.tier == beats().hit:
        result.slot.span.is_mechanics("this is taken to come on top of what any hit gives")
    return _with_extra_picks([step for step in base if step not in rivals], result.steps)


def _is_alike(step: Step, deed: Deed) -> bool:
    if not isinstance(step, Deed) or step.word is not deed.word:
        return False
    same_people = all(_who(getattr(step, key)) == _who(getattr(deed, key)) for key in ("who", "whom"))
    return same_people and step.keys.get("track") == deed.keys.get("track")


def _who(person: object) -> object:
    return None if getattr(person, "word", "you") == "you" else person


def _without(steps: list[Step], others: list[Step]) -> list[Step]:
    denied = [step.deed for step in others if isinstance(step, Without)]
    return [step for step in steps if not any(_is_alike(step, deed) for deed in denied)]


def _with_extra_picks(base: list[Step], steps: list[Step]) -> list[Step]:
    """ "Choose one more" is a larger pick, not a second one."""
    for extra in [step for step in steps if isinstance(step, Deed) and step.word.name == "extra_pick"]:
        for position, pick in enumerate(base):
            is_hers = isinstance(pick, Deed) and pick.word.name == "choose" and _who(pick.who) == _who(extra.who)
            if is_hers and isinstance(pick, Deed) and isinstance(pick.amount, int) and isinstance(extra.amount, int):
                base[position] = replace(pick, amount=pick.amount + extra.amount)
                steps = [step for step in steps if step is not extra]
                break
    return base + steps


def _without_the_usual_xp(steps: list[Step]) -> list[Step]:
    usual = [step for step in steps if isinstance(step, Deed) and step.is_the_usual and _who(step.who) is None]
    for step in usual:
        step.span.is_mechanics('this is taken as the XP that any down beat gives; for more, say "an extra XP"')
    return [step for step in steps if step not in usual]
