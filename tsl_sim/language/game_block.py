"""A file's `game` block, which says how a game differs from the one before it."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
)

from tsl_sim import limits
from tsl_sim.dice.tiers import Tier, check_tiers, looks_like_tier, lowest_first
from tsl_sim.files.text import fold
from tsl_sim.language.game import EVERY_ROLL, Game
from tsl_sim.language.references import DiceField, MoveId, TierKey, reference
from tsl_sim.language.values import Count, Described, Keyed, Name, Whole, Words, as_pairs, as_words, read_id

TO_RENAME = "word of the book"  # a kind of name

Word = Annotated[Name, Field(max_length=limits.WORD), AfterValidator(lambda typed: read_id(typed) and typed)]
Cost = Annotated[Count, Field(ge=1)]


class Hindrance(Described):
    """What one Condition does: a list of what it penalises, or a mapping."""

    penalises: Words[Annotated[str, reference("move", also=[EVERY_ROLL], or_a="stat")]] = ()
    """Moves; or stats, for any roll with one; or all, for every roll."""
    penalty: Count | None = None
    """In place of the game's."""

    @classmethod
    def reshape(cls, written: Any) -> Any:
        return written if isinstance(written, Mapping) else {"penalises": written}

    @model_serializer(mode="wrap")
    def _as_written(self, dump: SerializerFunctionWrapHandler) -> Any:
        return list(self.penalises) if self.penalty is None else dump(self)


class StringAdvance(Described):
    at: Annotated[Count, Field(ge=2)] | None = None
    """Which String on one person brings it. She then goes back to one."""
    xp: Count | None = None
    """What it gives."""


def _three_beats(tiers: tuple[Tier, ...]) -> tuple[Tier, ...]:
    ordered = lowest_first(tiers)
    if len(ordered) > 3:
        raise ValueError('a game has three tiers; for a critical, put a move with that tier under "everyone"')
    if len([tier for tier in ordered[-2:] if tier.floor is not None]) < 2:
        raise ValueError("give the tiers of a down beat, a mixed beat and an up beat, as in [6-, 7-9, 10+]")
    check_tiers(ordered, ordered[-1].ceiling)
    return tiers


def _as_tiers(typed: Any) -> Any:
    if isinstance(typed, Mapping):  # as in {miss: 6-, mixed: 7-9, hit: 10+}
        return tuple(typed.values())
    is_spaced = isinstance(typed, str) and "," not in typed and all(map(looks_like_tier, typed.split()))
    return typed.split() if is_spaced else typed.split(",") if isinstance(typed, str) else typed


def _as_stats(typed: Any) -> Any:
    """A whole set is never one stat with a long name."""
    return typed.split() if isinstance(typed, str) and len(as_words(typed)) == 1 else typed


def _as_conditions(typed: Any) -> Any:
    """Bare names are Conditions that penalise nothing."""
    return typed if as_pairs(typed) is not None else {str(name): [] for name in as_words(typed)}


class GameBlock(Described):
    """How your game differs from the book. Whatever it leaves out is as in the book."""

    rename: Annotated[dict[Annotated[str, reference(TO_RENAME)], Word], Keyed] = {}
    """Your word for a stat, Condition, official move or playbook, or for string, condition, advance, xp or gm."""
    stats: Annotated[Words[Word], Field(min_length=1, max_length=limits.STATS), BeforeValidator(_as_stats)] | None = (
        None
    )
    """The whole set, if it is not the book's five."""
    lowest_stat: Annotated[Whole, Field(ge=-limits.STAT)] | None = None
    """The least that a stat can be."""
    highest_stat: Annotated[Whole, Field(le=limits.STAT)] | None = None
    """The most that Advances raise a stat to."""
    conditions: (
        Annotated[
            dict[Word, Hindrance],
            Field(min_length=1, max_length=limits.CONDITIONS),
            Keyed,
            BeforeValidator(_as_conditions),
        ]
        | None
    ) = None
    """The whole set, each with what it penalises. A PC who must mark one more than these is Defeated."""
    penalty: Count | None = None
    """What a Condition takes off a roll. Several that penalise one roll add up."""
    dice: DiceField | None = None
    """Those of every move that names none."""
    tiers: Annotated[tuple[TierKey, ...], BeforeValidator(_as_tiers), AfterValidator(_three_beats)] | None = None
    """A down beat, a mixed beat and an up beat. They stand in for 6-, 7-9 and 10+ in every official move."""
    string_advance: StringAdvance | None = None
    """When it comes, and what it gives."""
    xp_for_a_miss: Count | None = None
    """What a down beat gives."""
    xp_per_advance: Cost | None = None
    """What an Advance costs, unless a campaign says otherwise."""
    xp_per_advance_in_a_one_shot: Cost | None = None
    """The same for a one-shot. Default: `xp_per_advance` if you give that."""
    highest_threshold: Annotated[Cost, Field(le=limits.STAT)] | None = None
    """The most Conditions that a foe should have. Advice stays within it."""
    everyone: Words[MoveId] = ()
    """Moves that every PC holds besides her own."""
    without: Words[MoveId] = ()
    """Basic moves that your game does not have."""

    def overridden_by(self, later: "GameBlock") -> Self:
        """New words, moves for everyone and moves left out add up. Any other key is replaced."""
        keys: dict[str, Any] = {key: getattr(later, key) for key in later.model_fields_set}
        if later.rename:
            keys["rename"] = self.rename | later.rename
        for key in keys.keys() & {"everyone", "without"}:
            keys[key] = tuple(dict.fromkeys(getattr(self, key) + keys[key]))
        if self.string_advance and later.string_advance:
            keys["string_advance"] = self.string_advance.model_copy(update=later.string_advance.written())
        return self.model_copy(update=keys)


def game_from(block: GameBlock) -> Game:
    """The block must leave nothing out."""
    keys = dict(block)
    conditions: Mapping[str, Hindrance] = keys.pop("conditions")
    stats, tiers, string_advance = keys.pop("stats"), keys.pop("tiers"), keys.pop("string_advance")
    mixed, up = (tier.floor or 0 for tier in lowest_first(tiers)[-2:])
    return Game(
        **keys,
        stats=tuple(map(fold, stats)),
        conditions=tuple(map(fold, conditions)),
        penalises={fold(name): each.penalises for name, each in conditions.items()},
        own_penalties={fold(name): each.penalty for name, each in conditions.items() if each.penalty is not None},
        string_advance_at=string_advance.at,
        string_advance_xp=string_advance.xp,
        floors=(mixed, up),
        spellings={fold(name): name for name in (*stats, *conditions)},
    )


def in_full(hack: GameBlock, base: GameBlock) -> GameBlock:
    """The hack, with whatever it leaves to the `base` written out in its own words."""
    whole, rename = base.overridden_by(hack), hack.rename
    hers = set(map(fold, rename.values()))

    def word(typed: str, key: str) -> str:
        is_hers_already = key in hack.model_fields_set and fold(typed) in hers
        return typed if is_hers_already else rename.get(fold(typed), typed)

    keys: dict[str, Any] = {
        "stats": tuple(word(stat, "stats") for stat in whole.stats or ()),
        "conditions": {word(name, "conditions"): each for name, each in (whole.conditions or {}).items()},
        "xp_per_advance_in_a_one_shot": hack.xp_per_advance_in_a_one_shot
        or hack.xp_per_advance
        or base.xp_per_advance_in_a_one_shot,
    }
    if hack.dice and hack.dice.usual.against and not hack.tiers:  # beating one of them, and beating them all
        every = max(hack.dice.usual.against.size, 2)
        keys["tiers"] = (Tier(None, 0), Tier(1, every - 1), Tier(every, None))
    return whole.model_copy(update=keys)
