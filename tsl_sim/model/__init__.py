"""Frozen, validated descriptions of dice, moves, characters, habits and scenarios."""
