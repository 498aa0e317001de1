"""When `max_turns` hides how long a scene lasts."""

_OFTEN = 0.005  # of scenes; fewer move the mean length by about as little as sampling does


def share_cut_off(unresolved: float, has_an_end: bool) -> float:
    """The share of scenes that were stopped short, or 0 if that is too small to bias their length.

    With no foes and no endings, `max_turns` is the length that the scene was meant to have.
    """
    return unresolved if has_an_end and unresolved > _OFTEN else 0.0
