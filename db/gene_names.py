"""The HGNC complete set, kept in the database so that every process grounds names alike."""

from sqlalchemy.orm import Session

from db.resources import resource, resource_checksums, save_resource
from db.store import Store
from ppi_core.grounding.hgnc import Hgnc

_NAME = "hgnc"
_parsed: dict[str, Hgnc] = {}


def gene_names(store: Store) -> Hgnc | None:
    with store.read() as session:
        return gene_names_in(session)


def gene_names_in(session: Session) -> Hgnc | None:
    if (checksum := resource_checksums(session).get(_NAME)) is None:
        return None
    if checksum not in _parsed:
        _parsed[checksum] = Hgnc.read(resource(session, _NAME))
    return _parsed[checksum]


def save_gene_names(store: Store, data: bytes) -> Hgnc:
    """Check and keep the file. Stored papers are regrouped by `db.index.regroup`."""
    hgnc = Hgnc.read(data)
    _parsed[save_resource(store, _NAME, data)] = hgnc
    return hgnc
