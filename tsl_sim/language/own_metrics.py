"""Records for the results that a file defines: its endings, and its metrics."""

from collections.abc import Container

from tsl_sim.language.facts import fact_called
from tsl_sim.language.formulas import Apply, Formula, Node, Over, Read
from tsl_sim.language.game import Game
from tsl_sim.language.ids import spoken
from tsl_sim.language.metrics import Metric
from tsl_sim.language.words import Good

_ARITHMETIC = ("+", "-", "*", "min", "max")


def ending_called(name: str, text: str, is_a_success: bool) -> Metric:
    words, good = spoken(name), Good.MORE if is_a_success else Good.LESS
    return Metric(
        name,
        text or words.capitalize(),
        "ending",
        good,
        (),
        told=("it", f'ends as "{words}"'),
        in_words=f'the chance that it ends as "{words}"',
    )


def metric_of(name: str, formula: Formula, tracks: Container[str], game: Game) -> Metric:
    """A claim is reported as a chance, and anything else as a mean."""
    words = spoken(name)
    if _is_a_claim(formula.tree, tracks, game):
        return Metric(name, words.capitalize(), "chance", Good.NEITHER, (), in_words=f'the chance of "{words}"')
    return Metric(name, words.capitalize(), "amount", Good.NEITHER, (), in_words=f'the mean of "{words}"', signed=True)


def _is_a_claim(node: Node, tracks: Container[str], game: Game) -> bool:
    match node:
        case Apply():
            return node.operator not in _ARITHMETIC
        case Over():
            return node.function != "count"
        case Read() if node.subject not in ("party", "foes"):  # which count heads
            fact = fact_called(node.subject, node.fact, tracks)
            return fact.kind == "flag" if fact else node.subject == "fiction" or node.fact in game.conditions
    return False
