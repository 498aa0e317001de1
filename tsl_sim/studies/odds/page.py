"""The odds of rolls, in words and tables."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from tsl_sim.dice.notation import USUAL_DICE, read_dice
from tsl_sim.dice.tiers import Tier, read_tiers
from tsl_sim.errors import listed
from tsl_sim.present.page import Bullets, Page, Section, Table
from tsl_sim.present.wording import percent
from tsl_sim.studies.odds.request import USUAL_TIERS
from tsl_sim.studies.odds.result import MODIFIERS, Odds, RollOdds, as_fraction

BEATS = ("down beat", "mixed beat", "up beat")
LONGEST_FRACTION = 21
WIDEST_TABLE = 6  # tiers across; any more go down the page
TOO_LONG = "A fraction too long to show here is in --format json."


def page(result: Odds) -> Page:
    if result.like is not None:
        return _likeness_page(result, result.like)
    rolls = result.rolls
    # Rolls that differ only by a flat bonus would repeat one table.
    distinct = {(roll.dice.pools, roll.dice.against, roll.roll.by_stat): roll for roll in reversed(rolls)}.values()
    sections: list[Section] = [
        _tiers_table(rolls[0]) if len(rolls) == 1 else _side_by_side(rolls),
        *(_modifier_table(roll) for roll in rolls if any(roll is each for each in distinct)),
        Bullets("How it was read", [*map(_reading, rolls), *_tier_notes(rolls[0]), *_unusual_dice(rolls)]),
    ]
    answer = [_answer(roll, among_others=len(rolls) > 1) for roll in rolls]
    answer += _a_string_after_the_dice(rolls[0]) if len(rolls) == 1 else ()
    return Page(f"Odds of {listed(roll.notation for roll in rolls)}", answer, sections)


def _shares(chances: Sequence[Fraction]) -> str:
    return " / ".join(map(percent, chances))


def _fits(chance: Fraction) -> bool:
    return len(as_fraction(chance)) <= LONGEST_FRACTION


def _with_fraction(chance: Fraction) -> str:
    return f"{percent(chance)} ({as_fraction(chance)})" if _fits(chance) else percent(chance)


def tier_names(roll: RollOdds) -> list[str]:
    labels = [_beating(tier) if roll.dice.against else tier.label for tier in roll.tiers]
    if len(roll.tiers) != len(BEATS):
        return labels
    return [f"{beat} ({label})" for beat, label in zip(BEATS, labels, strict=True)]


def shared_tier_names(rolls: Sequence[RollOdds]) -> list[str]:
    """Rolls that each have bounds of their own share only the order of their tiers."""
    names = tier_names(rolls[0])
    if all(roll.tiers == rolls[0].tiers for roll in rolls):
        return names
    return list(BEATS) if len(names) == len(BEATS) else [f"tier {n}" for n, _ in enumerate(names, 1)]


def _beating(tier: Tier) -> str:
    return "beating none" if tier.ceiling == 0 else f"beating {tier.words.removeprefix('exactly ')}"


def _answer(roll: RollOdds, among_others: bool) -> str:
    name = roll.notation
    if roll.roll.stats:
        name += f" (with {listed(roll.roll.stats)} at +0)"
    elif among_others and roll.text not in name and roll.text != "+0":
        name += f' ("{roll.text}")'
    joint = " " if len(roll.tiers) == len(BEATS) or roll.dice.against else " on "
    shares = (percent(chance) + joint + tier for tier, chance in zip(tier_names(roll), roll.chances(), strict=True))
    warning = "" if roll.can_miss else " It can never roll a down beat, so it earns no XP from misses."
    return f"{name}: {', '.join(shares)}.{warning}"


def _a_string_after_the_dice(roll: RollOdds) -> Iterator[str]:
    lifted = sum(accumulate(now - then for now, then in zip(roll.chances(), roll.chances(1), strict=True)), Fraction())
    if lifted and not roll.roll.by_stat:
        yield f"A String's +1 comes after the dice, and can lift {percent(lifted)} of these rolls to a better tier."


def _tiers_table(roll: RollOdds) -> Table:
    chances = roll.chances()
    rows = [
        [name, percent(chance), as_fraction(chance) if _fits(chance) else ""]
        for name, chance in zip(tier_names(roll), chances, strict=True)
    ]
    return Table("", ["Tier", "Chance", "Exactly"], rows, "" if all(map(_fits, chances)) else TOO_LONG)


def _across_tiers(title: str, heading: str, names: list[str], rows: list[list[str]], note: str) -> Table:
    grid = [[heading, *names], *rows]
    if len(names) > max(WIDEST_TABLE, len(rows)):
        grid = [list(column) for column in zip(*grid, strict=True)]
    return Table(title, grid[0], grid[1:], note)


def _side_by_side(rolls: Sequence[RollOdds]) -> Table:
    chances = [roll.chances() for roll in rolls]
    rows = [[roll.notation, *map(_with_fraction, row)] for roll, row in zip(rolls, chances, strict=True)]
    all_fit = all(_fits(each) for row in chances for each in row)
    return _across_tiers("Side by side", "Roll", shared_tier_names(rolls), rows, "" if all_fit else TOO_LONG)


def _modifier_table(roll: RollOdds) -> Table:
    rows = [[f"{modifier:+}", *map(percent, roll.chances(modifier))] for modifier in MODIFIERS]
    if roll.roll.by_stat:
        note = "A pool of no dice comes to 0, and one that is too small keeps the dice that it has."
        return _across_tiers(f"{roll.notation} at each stat", roll.roll.stats[0], tier_names(roll), rows, note)
    safe, added = roll.never_misses_from, " + ".join(roll.roll.stats) or "a modifier"
    note = "" if safe is None else f"From {safe:+} up it can never roll a down beat, so it earns no XP from misses."
    return _across_tiers(f"{roll.notation} with {added} added", "Added", tier_names(roll), rows, note)


def _reading(roll: RollOdds) -> str:
    words = f'"{roll.text}" is {roll.dice.reading}.'
    for stat in roll.roll.stats:
        words += f' "{stat}" is taken to be a stat, and counts as +0.'
    for label in roll.roll.labels:
        words += f' "{label}" is taken to be a comment, and changes nothing.'
    return " ".join([words, *roll.roll.readings])


def _tier_notes(roll: RollOdds) -> Iterator[str]:
    if roll.dice.against:
        yield "A tie goes to the die that is to be beaten."
    for tier in roll.tiers:
        if tier.sixes:
            yield f"The tier {tier.label} is {tier.words}, whatever the total."
    totals = [tier for tier in roll.tiers if not tier.sixes]
    if any(upper.floor is not None and lower.holds(upper.floor) for lower, upper in pairwise(totals)):
        yield "The tiers overlap: a total counts only for the one with the highest floor that holds it."


def _unusual_dice(rolls: Sequence[RollOdds]) -> Iterator[str]:
    usual = read_dice(USUAL_DICE).totals
    spans = {roll.dice.totals[-1] - roll.dice.totals[0] for roll in rolls}
    if rolls[0].tiers == read_tiers(USUAL_TIERS) and spans != {usual[-1] - usual[0]}:
        yield (
            f"The tiers are the game's, made for {USUAL_DICE}. Set others with --tiers, "
            f"or find some with --like {USUAL_DICE}."
        )


def _likeness_page(result: Odds, like: RollOdds) -> Page:
    pairs = list(zip(result.rolls, result.equivalents, strict=True))
    answer = [_likeness_answer(like, roll, equivalents) for roll, equivalents in pairs]
    answer.append(f"For comparison, {_with_tiers(like)}.")
    method = (
        "The bounds are those that best match the odds with nothing added; each modifier is then matched "
        "with those bounds. The gap is the largest difference in any tier, in percentage points."
    )
    sections: list[Section] = [
        *(_equivalents_table(like, roll, equivalents) for roll, equivalents in pairs),
        Bullets("How it was read", [*map(_reading, (*result.rolls, like)), *_tier_notes(like), method]),
    ]
    return Page(f"Dice that feel like {like.notation}", answer, sections)


def _with_tiers(roll: RollOdds) -> str:
    labels = listed(tier.label for tier in roll.tiers)
    return f"{roll.notation} with {labels} gives {_shares(roll.chances())}"


def _likeness_answer(like: RollOdds, roll: RollOdds, equivalents: dict[int, int]) -> str:
    if equivalents[1] == 0:
        return f"{_with_tiers(roll)}, and no modifier is as small as the old +1."
    return f"{_with_tiers(roll)}, and {equivalents[1]:+} acts like the old +1."


def _equivalents_table(like: RollOdds, roll: RollOdds, equivalents: dict[int, int]) -> Table:
    rows = []
    for old, new in equivalents.items():
        before, after = like.chances(old), roll.chances(new)
        gap = max(abs(one - other) for one, other in zip(before, after, strict=True))
        rows.append([f"{old:+}", f"{new:+}", _shares(before), _shares(after), f"{float(gap * 100):.1f}"])
    title = f"{roll.notation} with tiers {','.join(tier.label for tier in roll.tiers)}"
    return Table(title, ["Old", "New", like.notation, roll.notation, "Gap"], rows, labels=2)
