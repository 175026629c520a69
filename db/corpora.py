"""The public corpora's files. They are in the database, and a folder of them is only a cache."""

from collections.abc import Iterable
from pathlib import Path

from db.resources import resource, resource_checksums, save_resource
from db.store import Store
from ppi_core.output import whole_file

_PREFIX = "corpora/"


def stored_corpora(store: Store) -> set[str]:
    """Their file names."""
    with store.read() as session:
        return {Path(name).name for name in resource_checksums(session) if name.startswith(_PREFIX)}


def save_corpora(store: Store, files: Iterable[Path]) -> None:
    for file in files:
        save_resource(store, _PREFIX + file.name, file.read_bytes())


def unpack_corpora(store: Store, folder: Path) -> None:
    """Write the files that the folder lacks. One that the user put there is left alone."""
    for name in stored_corpora(store):
        if not (folder / name).exists():
            with store.read() as session, whole_file(folder / name, make_folder=True) as out:
                out.write(resource(session, _PREFIX + name))
