"""The exact chance of each tier of a roll."""
