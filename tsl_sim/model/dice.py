"""Dice, reduced to what the rules need: how many ways each total can come up."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Dice:
    notation: str  # tidied, and readable again by `read_dice`
    reading: str  # the same in words
    totals: tuple[int, ...]  # ascending
    ways: tuple[int, ...]  # for each total, in lowest terms
