"""Playing something rare on its own rows, where the engine finds that worth while. It changes no outcome."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from tsl_sim.language import log, state
from tsl_sim.language.effects import Effect
from tsl_sim.rules.columns import NO, Column
from tsl_sim.rules.engine import Few
from tsl_sim.rules.table import Answers, Moment, Pending, Receipt, Table, Use

K = TypeVar("K")

# Roughly how many passes over the rows each kind of work takes.
A_CONDITION, A_PICK, A_MOVE = 50, 150, 400


def passes_for(effects: Sequence[Effect]) -> int:
    passes = 0
    for effect in effects:
        if log.PICK in effect.record.logs:
            passes += A_PICK
        elif state.MARKED in effect.record.writes:
            passes += A_CONDITION
    return passes


def apart(work: Callable[[Moment], object], at: Moment) -> None:
    """Do work that has nothing to do with the move in progress."""
    if at.rows.any():
        beneath = (at.use, *at.beneath) if at.use and at.use.is_open else at.beneath
        alone = at._replace(use=None, receipt=None, pending=None, taken=None, about=None, beneath=beneath)
        narrowed(work, alone, A_MOVE)


def narrowed(work: Callable[[Moment], object], at: Moment, passes: int) -> None:
    may_reroll = at.use is not None and bool(at.use.dice)  # then its dice must stay whole
    few = None if may_reroll or at.beneath else at.table.engine.few(at.rows, passes)
    if few is None:
        work(at)
        return
    gather = cache(lambda slot: few.take(at.table[slot]))
    inner = at._replace(
        table=at.table.with_rows(few.engine, gather),
        rows=few.take(at.rows),
        lead=[(foe, few.take(rows)) for foe, rows in at.lead],
        use=at.use and _use_among(few, at.use),
        receipt=at.receipt and _receipt_among(few, at.receipt),
        pending=at.pending and Pending(few.take(at.pending.rows)),
        taken=None if at.taken is None else _among(few, at.taken),
        answers=at.answers and _answers_among(few, at.answers),
    )
    total = inner.use and inner.use.total
    work(inner)
    few.finish()
    _put_back_state(few, at.table, inner.table, gather)
    if at.use and inner.use:
        if inner.use.total is not total:
            at.use.total = few.put(at.use.total, inner.use.total)
        _put_back_masks(few, at.use.picked, inner.use.picked)
        _put_back_masks(few, at.use.picked_by_maker, inner.use.picked_by_maker)
        for outer, played in zip(at.use.on_picks, inner.use.on_picks, strict=True):
            _put_back_receipt(few, outer.receipt, played.receipt)
    if at.taken is not None and inner.taken:
        _put_back_masks(few, at.taken, inner.taken)
    if at.answers and inner.answers:
        _put_back_masks(few, at.answers.asked, inner.answers.asked)
        _put_back_masks(few, at.answers.true, inner.answers.true)
    if at.receipt and inner.receipt:
        _put_back_receipt(few, at.receipt, inner.receipt)
    if at.pending and inner.pending:
        at.pending.rows = few.put(at.pending.rows, inner.pending.rows)


def _use_among(few: Few, use: Use) -> Use:
    return replace(
        use,
        total=few.take(use.total),
        doubles=few.take(use.doubles),
        sixes=few.take(use.sixes),
        rivals=tuple(map(few.take, use.rivals)),
        added={name: (option, few.take(rows)) for name, (option, rows) in use.added.items()},
        picked=_among(few, use.picked),
        picked_by_maker=_among(few, use.picked_by_maker),
        on_picks=tuple(
            each._replace(rows=few.take(each.rows), receipt=_receipt_among(few, each.receipt)) for each in use.on_picks
        ),
        stats=_among(few, use.stats),
        string_bonus=few.take(use.string_bonus),
    )


def _receipt_among(few: Few, receipt: Receipt) -> Receipt:
    return replace(receipt, rows=few.take(receipt.rows))


def _put_back_receipt(few: Few, receipt: Receipt, inner: Receipt) -> None:
    receipt.rows |= few.put(receipt.rows, inner.rows)


def _answers_among(few: Few, answers: Answers) -> Answers:
    return replace(answers, asked=_among(few, answers.asked), true=_among(few, answers.true))


def _among(few: Few, masks: dict[K, Column]) -> dict[K, Column]:
    return {key: few.take(rows) for key, rows in masks.items()}


def _put_back_state(few: Few, table: Table, inner: Table, gather: Callable[..., Column]) -> None:
    table.effects_this_turn = inner.effects_this_turn
    for slot, written in inner.state.items():
        if written is not gather(slot):
            table[slot] = few.put(table[slot], written)


def _put_back_masks(few: Few, masks: dict[K, Column], inner: dict[K, Column]) -> None:
    for name, rows in inner.items():
        masks[name] = few.put(masks.get(name, NO), rows)
