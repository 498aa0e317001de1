"""When a move, rider or reaction applies, and running the reactions to an event.

A reaction runs at once, inside the effect that set it off. One person's run in the order in which she lists her
moves. Where an event concerns two people, the one to whom it happened goes first.
"""

from tsl_sim.model.steps import Gated
from tsl_sim.play.cast import Key, Part
from tsl_sim.play.choices import agrees, happens
from tsl_sim.play.columns import Column
from tsl_sim.play.formulas import holds
from tsl_sim.play.running import Landing, handles, run
from tsl_sim.play.table import Moment, Pending, Receipt

_EVEN_WHEN_OUT = ("scene_ends", "session_ends")


def usable(move: str, moment: Moment) -> Column:
    """The rows in which `me` holds the move and it works."""
    table, me = moment.table, moment.me
    held = (table["knows", me.name, move] | table["borrowed", me.name, move]).unless(table["idle", me.name, move])
    return holds(me.needs.get(move), moment.where(held))


def limit_of(part: Part, gated: Gated, moment: Moment) -> Key | None:
    """The column that says whether this has been used up."""
    if gated.once is None:
        return None
    lasts = {"person_a_scene": "scene", "person": "ever"}.get(gated.once, gated.once)
    return ("used", moment.me.name, lasts, part, moment.them.name if "person" in gated.once else None)


def allowed(part: Part, gated: Gated, moment: Moment) -> Column:
    """The rows in which its `if` holds and it is not used up."""
    limit = limit_of(part, gated, moment)
    return holds(gated.if_, moment.over(moment.rows.unless(moment.table[limit])) if limit else moment)


def triggered(move: str, moment: Moment) -> Column:
    """The rows in which the story meets the move's trigger this time."""
    cast = moment.table.cast
    return moment.rows if cast.moves[move].chance is None else happens(cast.scenario.fiction[move], moment)


def applying(part: Part, gated: Gated, moment: Moment) -> Moment:
    """The moment from which a rider or reaction acts, over the rows in which it does."""
    moment = moment.over(allowed(part, gated, moment.over(usable(part.move, moment))))
    if not moment.table.cast.moves[part.move].is_action:  # else its chance is that of making it
        moment = moment.over(triggered(part.move, moment))
    if gated.use_if and moment.rows.any():
        moment = moment.over(agrees(part.move, holds(gated.use_if, moment), moment))
    return moment._replace(move=part.move, receipt=Receipt(part, moment.me, limit_of(part, gated, moment)))


def react(event: str, moment: Moment, about: tuple[str, ...] = (), pending: Pending | None = None) -> None:
    """Run `me`'s reactions. `about` names the moves, option or track that the event concerns."""
    for part, reaction in moment.me.reactions.get(event, ()):
        if reaction.only and not set(reaction.only) & set(about):
            continue
        here = moment.where(pending.rows) if pending else moment
        if event not in _EVEN_WHEN_OUT:
            here = here.where(moment.table.standing(moment.me))
        if here.rows.any():
            run(reaction.do, applying(part, reaction, here)._replace(pending=pending))


def they_react(event: str, moment: Moment, about: tuple[str, ...] = ()) -> None:
    if event in moment.them.reactions:
        react(event, moment.between(moment.them, moment.me, moment.rows), about)


def allies_react(event: str, moment: Moment, about: tuple[str, ...] = (), pending: Pending | None = None) -> None:
    for ally in moment.table.cast.party if event in moment.table.cast.events else ():
        if ally is not moment.me:
            react(event, moment.between(ally, moment.me, moment.rows), about, pending)


def uncancelled(event: str, moment: Moment, about: tuple[str, ...] = ()) -> Moment:
    """Offer `me` the chance to interrupt, and keep the rows in which it still happens."""
    if event not in moment.me.reactions:
        return moment
    react(event, moment, about, pending := Pending(moment.rows))
    return moment.over(pending.rows)


@handles("cancel")
def _cancel(landing: Landing) -> None:
    if pending := landing.at.pending:
        pending.rows = pending.rows.unless(landing.at.rows)
        landing.at.note("cancel")
