__version__ = "0.2.0"


def versions() -> dict[str, str]:
    """The software on which sampled numbers depend."""
    import numpy as np

    return {"tsl_sim": __version__, "numpy": np.__version__}
