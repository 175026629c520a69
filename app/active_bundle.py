"""The bundle that predictions come from: the one last promoted, or else the shipped one."""

from contextlib import closing
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import ppi_core
from ppi_core.home import has_database

if TYPE_CHECKING:
    from db.store import Store
    from ppi_core.extractor import Extractor


def active_folder() -> Path | None:
    """For commands that store nothing, and so neither make nor migrate a database. None means the shipped bundle."""
    if not has_database():
        return None
    from db import bundles
    from db.store import Store

    if (store := Store.as_found()) is None:
        return None
    with closing(store):
        return bundles.active_folder(store)


class ActiveExtractor:
    """Call it for the active bundle's extractor, which is loaded at first use and again after a promotion."""

    def __init__(self, store: "Store", device: str = "auto") -> None:
        self._store = store
        self._device = device
        self._lock = Lock()
        self._loaded: tuple[Path | None, Extractor] | None = None

    def __call__(self) -> "Extractor":
        from db import bundles

        folder = bundles.active_folder(self._store)
        with self._lock:
            if self._loaded is None or self._loaded[0] != folder:
                self._loaded = folder, ppi_core.load(folder, device=self._device)
            return self._loaded[1]
