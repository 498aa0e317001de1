"""The warnings of `check`, by what they are about."""
