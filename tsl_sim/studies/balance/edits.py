"""The smallest edits that bring a move into line."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from tsl_sim.errors import InputError
from tsl_sim.files.documents import to_yaml
from tsl_sim.language.effects import Effect
from tsl_sim.language.formulas import read_formula
from tsl_sim.language.ids import spoken
from tsl_sim.language.layout import in_reading_order
from tsl_sim.language.moves import Move
from tsl_sim.language.steps import Steps
from tsl_sim.language.words import WORDS
from tsl_sim.studies.balance.official import figures_of
from tsl_sim.studies.balance.reports import Edit
from tsl_sim.studies.balance.verdict import Bands, Figures, judge
from tsl_sim.studies.balance.worth import Scales

Effects = tuple[Effect, ...]

_MOST_STEPS = 4
_MOST_SHOWN = 3
_MOST_TRIED = 30  # at each step
_TIGHTER = {None: "scene", "scene": "session"}  # the next limit after each
_COSTS = {"give_string": "give them a String", "mark_condition": "mark a Condition"}
_GAINS = {"forward": "take +1 forward", "gain_string": "gain a String", "mark_xp": "mark XP"}


class _Place(NamedTuple):
    """Somewhere that effects are listed, and the way to rewrite that list."""

    label: str
    lists: list[Effects]
    rewrite: Callable[[Callable[[Effects], Effects]], Move]
    takes_more: bool = True


def edits(scales: Scales, figures: Figures, bands: Bands) -> list[Edit]:
    """Single changes that are enough; failing those, the most helpful change and then another."""
    verdict = judge(figures, bands)[0]
    if verdict in ("in_line", "narrative"):
        return []
    move, so_far = scales.move, list[str]()
    sign = -1 if verdict == "weak" else 1
    for _ in range(_MOST_STEPS):
        tried = {}
        for change, edited in list(_changes(move, weaken=sign > 0))[:_MOST_TRIED]:
            bench = scales.bench.with_move(scales.name, edited)
            with suppress(InputError):  # an edit may set off effects without end
                tried[change] = edited, figures_of(Scales(bench, scales.name, scales.grid, scales.displaces))
        # Those that keep most of the move as it was come first.
        ranked = sorted(tried, key=lambda change: -sign * (tried[change][1].score + tried[change][1].worth))
        if fair := [change for change in ranked if judge(tried[change][1], bands)[0] == "in_line"]:
            return [_edit([*so_far, change], *tried[change]) for change in fair[:_MOST_SHOWN]]
        overshot = ("narrative", "weak") if sign > 0 else ("narrative", "strong", "broken")
        if not (ranked := [change for change in ranked if judge(tried[change][1], bands)[0] not in overshot]):
            break
        so_far.append(ranked[-1])
        move = tried[ranked[-1]][0]
    return []


def _edit(changes: list[str], move: Move, figures: Figures) -> Edit:
    words = "; ".join(changes)
    yaml = to_yaml({"moves": {figures.id: in_reading_order(move.written())}})
    return Edit(f"{words[0].upper()}{words[1:]}", figures.worth, figures.score, yaml)


def _changes(move: Move, weaken: bool) -> Iterator[tuple[str, Move]]:
    if weaken:
        yield from _limits(move)
    for place in _places(move):
        for word, most in _counts(place.lists).items():
            for count in dict.fromkeys((most - 1, 1) if most > 1 else (0,)):
                yield _fewer(word, count, place.label), place.rewrite(_recounted(word, count, min))
            if word == "choose" and not weaken:
                yield f"one pick more {place.label}", place.rewrite(_recounted(word, most + 1, max))
        for word, words in _additions(move, place, weaken).items():
            again = " once more" if all(word in _counts([effects]) for effects in place.lists) else ""
            yield f"{words}{again} {place.label}", place.rewrite(_with_added(word))


def _additions(move: Move, place: _Place, weaken: bool) -> Mapping[str, str]:
    if not place.takes_more:
        return {}
    if not weaken:
        return _GAINS
    if move.options and move.target != "ally" and "they_choose" not in _counts(place.lists):
        return _COSTS | {"they_choose": "let them pick one too"}
    return _COSTS


def _fewer(word: str, count: int, where: str) -> str:
    if word in WORDS and WORDS[word].role == "pick":
        return f"{'her' if word == 'choose' else 'their'} picks cut to {count or 'none'} {where}"
    return f'"{spoken(word)}" {f"cut to {count}" if count else "dropped"} {where}'


def _counts(lists: list[Effects]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for effect in (effect for effects in lists for effect in effects):
        if isinstance(effect.count.tree, int) and effect.count.tree:
            counts[effect.word] = max(counts.get(effect.word, 0), effect.count.tree)
    return counts


def _recounted(word: str, count: int, bound: Callable[[int, int], int]) -> Callable[[Effects], Effects]:
    def recount(effect: Effect) -> Effect:
        if effect.word != word or not isinstance(effect.count.tree, int):
            return effect
        return effect.model_copy(update={"count": read_formula(str(bound(effect.count.tree, count)))})

    return lambda effects: tuple(recount(effect) for effect in effects if count or effect.word != word)


def _with_added(word: str) -> Callable[[Effects], Effects]:
    def add(effects: Effects) -> Effects:
        last = effects[-1] if effects else None
        if (
            last
            and last.word == word
            and last.model_fields_set <= {"word", "count"}
            and isinstance(last.count.tree, int)
        ):
            return (*effects[:-1], _with(last, count=read_formula(str(last.count.tree + 1))))
        return (*effects, Effect.model_validate(word))

    return add


def _with(description: Any, **changes: Any) -> Any:
    return description.model_copy(update=changes)


def _replacing(parts: tuple[Any, ...], position: int, part: Any) -> tuple[Any, ...]:
    return (*parts[:position], part, *parts[position + 1 :])


def _limits(move: Move) -> Iterator[tuple[str, Move]]:
    parts = {key: getattr(move, key) for key in ("modifies", "reacts") if getattr(move, key)}
    if once := _TIGHTER.get(move.once):
        limited = {key: tuple(_with(part, once=once) for part in listed) for key, listed in parts.items()}
        yield f"once a {once}", _with(move, **limited, **({"once": once} if move.is_action else {}))
    for position, steps in enumerate((move, *move.modifies), -1):
        if isinstance(bonus := steps.bonus.tree, int) and bonus > 0:
            for size in dict.fromkeys((bonus - 1, 1) if bonus > 1 else (0,)):
                less = _with(steps, bonus=read_formula(str(size)))
                whole = less if steps is move else _with(move, modifies=_replacing(move.modifies, position, less))
                yield f"a bonus of {size:+}, not {bonus:+}", whole


def _places(move: Move) -> Iterator[_Place]:
    yield from _places_in(move, lambda steps: steps)
    if move.do:
        yield _field("on each use", move, "do", lambda changed: changed)
    for key in ("modifies", "reacts"):
        for position, part in enumerate(getattr(move, key)):

            def whole(changed: Any, key: str = key, position: int = position) -> Any:
                return _with(move, **{key: _replacing(getattr(move, key), position, changed)})

            yield from _places_in(part, whole) if key == "modifies" else [_field("when it reacts", part, "do", whole)]


def _field(label: str, part: Any, key: str, whole: Callable[[Any], Any], takes_more: bool = True) -> _Place:
    return _Place(
        label, [getattr(part, key)], lambda change: whole(_with(part, **{key: change(getattr(part, key))})), takes_more
    )


def _places_in(steps: Steps, whole: Callable[[Any], Any]) -> Iterator[_Place]:
    hits = [tier for tier in steps.tiers if tier.floor is not None]
    groups = {"on any hit": hits} if len(hits) > 1 else {}
    for label, tiers in (groups | {f"on {tier.label}": [tier] for tier in steps.tiers}).items():

        def rewrite(change: Callable[[Effects], Effects], tiers: list[Any] = tiers) -> Any:
            return whole(_with(steps, tiers=steps.tiers | {tier: change(steps.tiers[tier]) for tier in tiers}))

        yield _Place(label, [steps.tiers[tier] for tier in tiers], rewrite, tiers[0] in hits)
    for name, option in steps.options.items():

        def within(changed: Any, name: str = name) -> Any:
            return whole(_with(steps, options=steps.options | {name: changed}))

        yield _field(f'in "{spoken(name)}"', option, "do", within, takes_more=False)
    yield _field("before the dice", steps, "before", whole, takes_more=False)
    yield _field("on any result", steps, "after", whole, takes_more=not isinstance(steps, Move))
