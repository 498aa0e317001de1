"""Reading rolls against their tiers, or finding the tiers that imitate another roll."""

from collections.abc import Iterable

from tsl_sim.dice.notation import USUAL_DICE, read_roll
from tsl_sim.dice.phrases import Dialect
from tsl_sim.dice.tiers import read_tiers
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
    tiers = read_tiers(request.tiers, [roll.dice for roll in rolls])
    if len(tiers) > MOST_TIERS:
        raise InputError(f"too many tiers: the limit is {MOST_TIERS}")
    return tuple(RollOdds(text, roll, tiers) for text, roll in zip(texts, rolls, strict=True))


def _imitation(model: RollOdds, text: str, dialect: Dialect | None) -> RollOdds:
    roll = read_roll(text, dialect)
    return RollOdds(text, roll, closest_tiers(roll.dice, model.chances()))


def _equivalents(model: RollOdds, imitation: RollOdds) -> dict[int, int]:
    return {old: closest_modifier(imitation.dice, imitation.tiers, model.chances(old)) for old in MODIFIERS}


STUDY = Study(OddsRequest, run, odds, OddsChapter())
