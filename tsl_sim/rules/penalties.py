"""What marked Conditions take off a roll."""

from collections.abc import Collection, Sequence

from tsl_sim.language import log, state
from tsl_sim.language.game import EVERY_ROLL
from tsl_sim.rules.columns import NO, Column, column, total
from tsl_sim.rules.table import Layer, riders_among


def take_penalty(layers: Sequence[Layer], family: tuple[str, ...]) -> Column:
    """Those on one move add up. A move that counts as another suffers the worse of the two."""
    at = layers[0].at
    game = at.table.cast.game
    costs = {name: _cost(name, layers, at.rows) for name in game.hampering((*family, EVERY_ROLL))}
    worst = NO
    for move in family if costs else ():
        cost = total(costs[name] for name in game.hampering((move, EVERY_ROLL)))
        worst = cost if worst is NO else worst.at_least(cost)
    return worst


def stat_penalty(stats: Collection[str], layers: Sequence[Layer], family: tuple[str, ...], taken: Column) -> Column:
    """For rolling one of these, as she does where it is `taken`. No Condition costs one roll twice."""
    game = layers[0].at.table.cast.game
    on_the_move = game.hampering((*family, EVERY_ROLL))
    return total(_cost(name, layers, taken) for name in game.hampering(stats) if name not in on_the_move)


def _cost(condition: str, layers: Sequence[Layer], paid: Column) -> Column:
    at = layers[0].at
    usual, marked = at.table.cast.game.penalty_of(condition), at.table[state.MARKED.of(at.me.name, None, condition)]
    size = column(usual)
    for rider, here in riders_among(layers) if marked.high else ():
        if rider.penalty is not None:
            # Of two riders that lighten it, the lighter holds.
            changed = here.where(size.equals(usual) | (size > rider.penalty))
            size = changed.rows.choose(rider.penalty, size)
            changed.where(marked & paid).sign()
    if at.table.engine.listening:
        at.where(marked & paid).note(log.PENALTY, condition, size)
    return marked * size
