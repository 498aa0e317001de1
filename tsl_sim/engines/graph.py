"""The tape of a solved scene as a graph, which is swept backwards for each row's value."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tsl_sim.engines.splitting import Rows
from tsl_sim.engines.tape import Merge, Split, Tape, Values, edges_of


class _Edges(NamedTuple):
    nodes: Rows
    children: Rows
    chances: Values


class _Level(NamedTuple):
    nodes: Rows
    starts: Rows  # of each node's children
    children: Rows
    chances: Values | None  # decisions have none


class Graph:
    """Nodes from 0 up to `leaves` are given values. Each later one is a weighted sum or a best of its children."""

    def __init__(self, leaves: int) -> None:
        self._size = leaves
        # By height above the leaves, then by whether it is a decision, so that a sweep takes few array passes.
        self._edges: dict[tuple[int, bool], list[_Edges]] = defaultdict(list)

    def add(self, tape: Tape, leaves: Rows) -> Rows:
        """The node of each row that `tape` began with, given the leaf of each row that it ended with."""
        nodes, heights = leaves, np.zeros(len(leaves), np.intp)
        for entry in reversed(tape):
            if isinstance(entry, Split):
                nodes, heights = self._add_split(entry, nodes, heights)
            elif isinstance(entry, Merge):
                nodes, heights = nodes[entry.into], heights[entry.into]
        return nodes

    def _add_split(self, split: Split, below: Rows, heights_below: Rows) -> tuple[Rows, Rows]:
        (unasked, _, _), *branches = split.branches
        nodes, heights = np.full(split.rows, -1), np.zeros(split.rows, np.intp)
        nodes[unasked], heights[unasked] = below[: len(unasked)], heights_below[: len(unasked)]
        (asked,) = (nodes < 0).nonzero()
        nodes[asked] = np.arange(self._size, self._size + len(asked))
        self._size += len(asked)
        heights[asked] = height = int(heights_below[len(unasked) :].max(initial=0)) + 1
        parents, chances = edges_of(branches)
        if len(asked):
            self._edges[height, split.side is not None].append(_Edges(nodes[parents], below[len(unasked) :], chances))
        return nodes, heights

    @cached_property
    def _levels(self) -> list[_Level]:
        """Nothing may be added after this."""
        levels = []
        for key in sorted(self._edges):
            nodes, children, chances = map(np.concatenate, zip(*self._edges.pop(key), strict=True))
            order = nodes.argsort(kind="stable")
            (starts,) = np.diff(nodes[order], prepend=-1).nonzero()
            levels.append(_Level(nodes[order[starts]], starts, children[order], None if key[1] else chances[order]))
        return levels

    def sweep(self, leaves: Values) -> Values:
        """Every node's value, with each decision taken for the highest."""
        values = np.empty(self._size)
        values[: len(leaves)] = leaves
        for nodes, starts, children, chances in self._levels:
            if chances is None:
                values[nodes] = np.maximum.reduceat(values[children], starts)
            else:
                values[nodes] = np.add.reduceat(values[children] * chances, starts)
        return values
