"""An id as people say it."""


def spoken(identifier: str) -> str:
    return identifier.replace("_", " ")


def titled(identifier: str) -> str:
    return spoken(identifier).title()
