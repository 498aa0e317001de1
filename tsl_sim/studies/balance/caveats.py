"""What a verdict hangs on: how often the trigger holds, what the story is worth, and the GM's style."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import median

from tsl_sim.language.ids import spoken
from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.bench import Bench
from tsl_sim.studies.balance.official import Yardstick
from tsl_sim.studies.balance.verdict import Figures, Verdict, judge
from tsl_sim.studies.balance.worth import Scales

_DEAREST_STORY = 5.0
_HALVINGS = 10


def caveats(scales: Scales, move: Figures, yardstick: Yardstick) -> list[str]:
    if move.loops:
        return ['It would be no loop if the story rationed it: say how often its trigger holds with "chance".']
    found = [] if move.narrative else [*_frequency(scales, move, yardstick), *_styles(scales, move, yardstick)]
    return [*found, *_story(scales, move, yardstick)]


def _turning_point(verdict_at: Callable[[float], Verdict], start: float, end: float) -> tuple[float, str] | None:
    """The first value on the way from `start` to `end` at which the verdict changes, and the new verdict."""
    if verdict_at(end) == (first := verdict_at(start)):
        return None
    for _ in range(_HALVINGS):
        middle = (start + end) / 2
        start, end = (middle, end) if verdict_at(middle) == first else (start, middle)
    return end, spoken(verdict_at(end))


def _frequency(scales: Scales, move: Figures, yardstick: Yardstick) -> Iterator[str]:
    def verdict_at(chance: float) -> Verdict:
        return judge(replace(move, score=scales.score(chance=chance)), yardstick.bands)[0]

    stated = scales.move.stated_chance is not None
    if not move.displaces and (turn := _turning_point(verdict_at, move.chance, 0)):
        usual = median(each.chance for each in yardstick.moves if each.chance < 1)
        basis = f"{move.chance:.0%} of the time" if stated else 'always, since it gives no "chance"'
        turns = filter(None, (turn, _turning_point(verdict_at, turn[0], 0)))
        lower = " and ".join(f"{verdict} at under {chance:.0%}" for chance, verdict in turns)
        yield (
            f"Its trigger is taken to hold {basis}. It would be {lower}; "
            f"the middling official trigger is put at {usual:.0%}."
        )
    if turn := _turning_point(verdict_at, move.chance, 1):
        yield f"It would be {turn[1]} if its trigger held over {turn[0]:.0%} of the time, not {move.chance:.0%}."


def _story(scales: Scales, move: Figures, yardstick: Yardstick) -> Iterator[str]:
    rates = scales.bench.rates

    def verdict_at(story: float) -> Verdict:
        tried = replace(rates, story=story)
        changed = replace(move, worth=scales.worth(tried), score=scales.score(tried), narrative=False)
        return judge(changed, yardstick.bands)[0]

    if move.ledger["story"] <= 0 and not any(not option.do for option in scales.move.options.values()):
        return
    for end, side in ((max(_DEAREST_STORY, rates.story), "over"), (0, "under")):
        if turn := _turning_point(verdict_at, rates.story, end):
            yield (
                f"It would {'weigh as' if move.narrative else 'be'} {turn[1]} if each of its story benefits "
                f"were worth {side} {turn[0]:.2f} Conditions, not {rates.story:g}."
            )


def _styles(scales: Scales, move: Figures, yardstick: Yardstick) -> Iterator[str]:
    bench, styles = scales.bench, list(rulebook.styles().gm)
    others = [style for style in styles if style != (bench.gm_style or styles[0])]
    tables = {f'whose down beats follow the "{style}" style': Bench(bench.rates, gm_style=style) for style in others}
    tables["who picks options at random"] = Bench(bench.rates, gm_style=bench.gm_style, deciding=("players",))
    for gm, table in tables.items():
        there = Scales(table.with_file(bench.file), scales.name, scales.grid, scales.displaces)
        verdict = judge(replace(move, worth=there.worth(), score=there.score()), yardstick.bands)[0]
        if verdict != judge(move, yardstick.bands)[0]:
            yield f"It would be {spoken(verdict)} with a GM {gm}."
