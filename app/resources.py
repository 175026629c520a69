"""What all the browser sessions of one server share."""

import gc
from contextlib import suppress
from functools import cache
from importlib import import_module

from app.active_bundle import ActiveExtractor
from db.gene_names import gene_names
from db.store import Store
from ppi_core.errors import PPIError

device = "auto"
"""Set by `ppi serve` before anything is loaded."""


@cache
def store() -> Store:
    return Store()


@cache
def models() -> ActiveExtractor:
    return ActiveExtractor(store(), device)


def warm_up() -> None:
    """Load what the first click would wait for. A failure is met again, and shown, by the page that needs it."""
    with suppress(PPIError):
        gene_names(store())
        list(models()().extract("MDM2 binds p53.", models="all"))
    for library in ("networkx", "plotly.graph_objects", "plotly.io", "scipy.optimize"):
        import_module(library)
    gc.freeze()  # Later collections then skip the million objects of these libraries.
