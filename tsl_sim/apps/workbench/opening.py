"""Opening the workbench in a notebook. This module loads without the `lab` extra, so that it can ask for it."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from tsl_sim.apps.workbench.contents import contents_of
from tsl_sim.errors import InputError, how_to_install, listed
from tsl_sim.scenario.loading import Source

if TYPE_CHECKING:
    from ipywidgets import Widget


def lab(file: Source | None = None) -> "Widget":
    """The workbench, as a widget for a notebook. A scene opens in the GM's tab, and homebrew in the designer's."""
    require("ipywidgets")
    from tsl_sim.apps.workbench.tabs import Workbench

    return Workbench(contents_of(file))


def require(*modules: str) -> None:
    if missing := [name for name in modules if find_spec(name) is None]:
        raise InputError(f"the workbench needs {listed(missing)}; {how_to_install('lab')}")
