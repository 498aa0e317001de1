"""How many ways each total of some dice can come up, exactly.

A distribution is a polynomial whose exponents are totals and whose coefficients are ways. Packing it into one
integer, a fixed number of bytes a coefficient, makes adding dice a multiplication and adding a face a shift.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

from tsl_sim.dice.pools import Die, Pool
from tsl_sim.errors import InputError

MOST_DICE = 200
MOST_TOTALS = 20_000
MOST_BYTES = 900_000  # of one packed distribution: 100d100 just fits
MOST_KEEPING_STEPS = 1_000_000  # each about a microsecond
MOST_HANDS = 20_000
MOST_REROLLS = 600_000

Hand = tuple[tuple[int, Die], ...]  # faces, each with the die that shows it


def count_totals(pools: Sequence[Pool]) -> dict[int, int]:
    """The ways of each total of these pools, in ascending order."""
    if sum(pool.size for pool in pools) > MOST_DICE:
        raise InputError(f"too many dice: the limit is {MOST_DICE}")
    span = 1 + sum(pool.kept * (_top(pool) - _bottom(pool)) for pool in pools)
    if span > MOST_TOTALS:
        raise InputError(f"its totals spread too far: the limit is {MOST_TOTALS:,} from lowest to highest")
    width = prod(map(_all_ways, pools)).bit_length() // 8 + 1
    if span * width > MOST_BYTES:
        raise InputError("too many dice with that many faces: the limit is about the size of 100d100")
    if sum(_keeping_steps(pool, width) for pool in pools) > MOST_KEEPING_STEPS:
        raise InputError("too many dice to keep from: the limit is about the size of 100d6kh50 or 50d20kh10")
    if sum(hand_count(pool) for pool in pools if pool.rerolls_lowest) > MOST_HANDS:
        raise _too_many_rerolls()
    packed = prod(_packed(pool, width) for pool in pools)
    lowest = sum(pool.kept * (_bottom(pool) if pool.sign > 0 else -_top(pool)) for pool in pools)
    return {lowest + step: ways for step, ways in enumerate(_unpack(packed, span, width)) if ways}


def count_lowest_rerolls(pools: Sequence[Pool]) -> Counter[tuple[int, int]]:
    """The ways of each (total as rolled, total after rerolling the lowest kept die) of added pools."""
    if prod(map(hand_count, pools)) > MOST_HANDS:
        raise _too_many_rerolls()
    kinds = {die: die.ways() for pool in pools for die, _ in pool.dice}
    # Of two dice that tie for lowest, a player rerolls the one with more to gain.
    promise = {die: die.mean() for die in kinds}
    rolls: Counter[tuple[int, int, Die]] = Counter()
    for hands in product(*map(_kept_hands, pools)):
        shown = [each for hand, _ in hands for each in hand]
        face, die = min(shown, key=lambda each: (each[0], -promise[each[1]]))
        rolls[sum(face for face, _ in shown), face, die] += prod(ways for _, ways in hands)
    if sum(len(kinds[die]) for _, _, die in rolls) > MOST_REROLLS:
        raise _too_many_rerolls()
    scale = prod(sum(ways.values()) for ways in kinds.values())
    joint: Counter[tuple[int, int]] = Counter()
    for (total, face, die), ways in rolls.items():
        share = ways * scale // sum(kinds[die].values())
        for new_face, new_ways in kinds[die].items():
            joint[total, total - face + new_face] += share * new_ways
    return joint


def _too_many_rerolls() -> InputError:
    return InputError("too many dice to reroll the lowest: the limit is about the size of 15d6, 4d20 or 2d100")


def _bottom(pool: Pool) -> int:
    return min(die.faces[0] for die, _ in pool.dice)


def _top(pool: Pool) -> int:
    return max(die.faces[-1] for die, _ in pool.dice)


def _all_ways(pool: Pool) -> int:
    return prod(sum(die.ways().values()) ** (count + pool.rerolls_lowest) for die, count in pool.dice)


def hand_count(pool: Pool) -> int:
    return prod(comb(len(die.ways()) + count - 1, count) for die, count in pool.dice)


def _keeping_steps(pool: Pool, width: int) -> int:
    if pool.kept == pool.size:
        return 0
    states = prod(count + 1 for _, count in pool.dice)
    moves = sum(len(die.ways()) * states * (count + 2) // 2 for die, count in pool.dice)
    return moves * (2 + pool.kept * (_top(pool) - _bottom(pool)) * width // 500)


def _pack(ways: dict[int, int], lowest: int, width: int) -> int:
    coefficients = (ways.get(total, 0) for total in range(lowest, max(ways) + 1))
    return int.from_bytes(b"".join(each.to_bytes(width, "little") for each in coefficients), "little")


def _unpack(packed: int, span: int, width: int) -> list[int]:
    raw = packed.to_bytes(span * width, "little")
    return [int.from_bytes(raw[at : at + width], "little") for at in range(0, len(raw), width)]


def _packed(pool: Pool, width: int) -> int:
    """The pool's distribution, counted up from its lowest conceivable total."""
    bottom = _bottom(pool)
    if pool.rerolls_lowest:
        totals: Counter[int] = Counter()
        for (_, total), ways in count_lowest_rerolls([pool]).items():
            totals[total] += ways
        packed = _pack(totals, pool.kept * bottom, width)
    elif pool.is_plain:
        packed = prod(_pack(die.ways(), bottom, width) ** count for die, count in pool.dice)
    else:
        packed = _packed_kept(pool, width)
    if pool.sign > 0:
        return packed
    mirrored = reversed(_unpack(packed, pool.kept * (_top(pool) - bottom) + 1, width))
    return _pack(dict(enumerate(mirrored)), 0, width)


def _packed_kept(pool: Pool, width: int) -> int:
    """Deal out the faces from the lowest up, so that a die's rank is the number dealt before it."""
    faces = sorted((face, kind, ways) for kind, (die, _) in enumerate(pool.dice) for face, ways in die.ways().items())
    size, bottom, last = pool.size, _bottom(pool), pool.size - pool.drop_highest
    states = {tuple(count for _, count in pool.dice): 1}  # by the dice of each kind still to be dealt
    for face, kind, ways in faces:
        following: defaultdict[tuple[int, ...], int] = defaultdict(int)
        for left, packed in states.items():
            rank = size - sum(left)
            for showing in range(left[kind] + 1):
                kept = max(0, min(rank + showing, last) - max(rank, pool.drop_lowest))
                rest = (*left[:kind], left[kind] - showing, *left[kind + 1 :])
                weighted = packed * (comb(left[kind], showing) * ways**showing)
                following[rest] += weighted << (8 * width * kept * (face - bottom))
        states = following
    return states[(0,) * len(pool.dice)]


def whole_hands(pool: Pool) -> Iterator[tuple[Hand, int]]:
    """Each way that its dice can fall, lowest face first, with none dropped."""
    for hands in product(*(_hands(die, count) for die, count in pool.dice)):
        yield tuple(sorted(each for hand, _ in hands for each in hand)), prod(ways for _, ways in hands)


def _kept_hands(pool: Pool) -> Iterator[tuple[Hand, int]]:
    return ((hand[pool.drop_lowest : pool.drop_lowest + pool.kept], ways) for hand, ways in whole_hands(pool))


def _hands(die: Die, count: int) -> Iterator[tuple[Hand, int]]:
    ways = die.ways()
    for faces in combinations_with_replacement(ways, count):
        orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
        yield tuple((face, die) for face in faces), orders * prod(ways[face] for face in faces)
