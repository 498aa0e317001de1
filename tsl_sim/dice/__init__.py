"""Dice as people type them, and how many ways each total can come up. Nothing here knows the game."""
