"""Reading rolls against their tiers, or finding the tiers that imitate another roll."""

from collections.abc import Iterable, Sequence

from tsl_sim.dice.notation import USUAL_DICE, Roll, read_roll
from tsl_sim.dice.phrases import Dialect
from tsl_sim.dice.tiers import Tier, read_tiers
from tsl_sim.errors import InputError
from tsl_sim.studies.odds.chapter import OddsChapter
from tsl_sim.studies.odds.likeness import closest_modifier, closest_tiers
from tsl_sim.studies.odds.request import USUAL_TIERS, OddsRequest
from tsl_sim.studies.odds.result import MODIFIERS, Odds, RollOdds
from tsl_sim.studies.request import Study, Work

COMMON_DICE = ("2d8", "2d10", "2d12", "3d6", "1d12", "1d20")
MOST_TIERS = 50


def odds(
    *rolls: str,
    tiers: str | Iterable[str] = USUAL_TIERS,
    like: str | None = None,
    dialect: Dialect | None = None,
) -> Odds:
    """The exact chance of each tier for each of `rolls`, such as "2d6+1" or "3d6 drop lowest".

    With `like`, the `tiers` belong to that roll, and each of `rolls` gets the tiers and modifiers that come
    closest to its odds. `dialect` names the platform whose meaning an ambiguous reroll has.
    """
    ranges = tiers if isinstance(tiers, str) else tuple(map(str, tiers))
    return run(OddsRequest(rolls=rolls, tiers=ranges, like=like, dialect=dialect), Work())


def run(request: OddsRequest, work: Work) -> Odds:
    if request.like is None:
        return Odds(request=request, rolls=_against_the_tiers(request.rolls or (USUAL_DICE,), request))
    (model,) = _against_the_tiers((request.like,), request)
    imitations = tuple(_imitation(model, text, request.dialect) for text in request.rolls or COMMON_DICE)
    equivalents = tuple(_equivalents(model, each) for each in imitations)
    return Odds(request=request, rolls=imitations, like=model, equivalents=equivalents)


def _against_the_tiers(texts: tuple[str, ...], request: OddsRequest) -> tuple[RollOdds, ...]:
    rolls = [read_roll(text, request.dialect) for text in texts]
    found = tuple(RollOdds(text, roll, _tiers(roll, rolls, request)) for text, roll in zip(texts, rolls, strict=True))
    if len({len(each.tiers) for each in found}) > 1:
        raise InputError("these rolls have different numbers of tiers; ask about them one at a time")
    return found


def _tiers(roll: Roll, rolls: Sequence[Roll], request: OddsRequest) -> tuple[Tier, ...]:
    """Against other dice, the tiers count how many are beaten."""
    if roll.dice.against and request.tiers == USUAL_TIERS:
        return (Tier(None, 0), *(Tier(beaten, beaten) for beaten in roll.dice.results[1:]))
    alike = [each for each in rolls if bool(each.dice.against) == bool(roll.dice.against)]
    tiers = read_tiers(request.tiers, [each.by_stat(MODIFIERS[-1]) if each.by_stat else each.dice for each in alike])
    if len(tiers) > MOST_TIERS:
        raise InputError(f"too many tiers: the limit is {MOST_TIERS}")
    return tiers


def _imitation(model: RollOdds, text: str, dialect: Dialect | None) -> RollOdds:
    roll = read_roll(text, dialect)
    if roll.by_stat or roll.dice.against:
        raise InputError(f'tiers cannot be fitted to "{text}"; give it as --like, or set it beside other rolls')
    return RollOdds(text, roll, closest_tiers(roll.dice, model.chances()))


def _equivalents(model: RollOdds, imitation: RollOdds) -> dict[int, int]:
    return {old: closest_modifier(imitation.dice, imitation.tiers, model.chances(old)) for old in MODIFIERS}


STUDY = Study(OddsRequest, run, odds, OddsChapter())
