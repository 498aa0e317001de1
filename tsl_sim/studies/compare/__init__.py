"""Versions of a move, whole scenes or campaigns, side by side."""
