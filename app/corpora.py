"""The five public corpora for a lab: downloaded once, by any process, and then had by all."""

from collections.abc import Mapping
from pathlib import Path

from db.corpora import save_corpora, stored_corpora, unpack_corpora
from db.store import Store
from trainers.corpora import download
from trainers.progress import Track


def has_corpora(store: Store) -> bool:
    return download.has_corpora() or stored_corpora(store) >= download.CHECKSUMS.keys()


def corpora_folder(store: Store) -> Path:
    """A folder of training data, with whatever the lab has of them in `ppi`."""
    unpack_corpora(store, download.corpora_folder() / "ppi")
    return download.corpora_folder()


def download_corpora(store: Store, track: Track, checksums: Mapping[str, str] = download.CHECKSUMS) -> Path:
    """Only what neither the database nor the folder has is fetched."""
    corpora_folder(store)
    folder = download.download_corpora(track, checksums)
    save_corpora(store, (folder / name for name in checksums))
    return folder
