"""Ids and small numbers as people say them."""

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def spoken(identifier: str) -> str:
    return identifier.replace("_", " ")


def titled(identifier: str) -> str:
    return spoken(identifier).title()


def in_words(number: int) -> str:
    return _SMALL_NUMBERS[number] if 0 <= number < len(_SMALL_NUMBERS) else f"{number:,}"
