"""Files that a lab was given, kept in the database so that every process has them."""

import gzip
from hashlib import sha256

from sqlalchemy import select
from sqlalchemy.orm import Session

from db.store import Store
from db.tables import Resource


def save_resource(store: Store, name: str, data: bytes) -> str:
    """Returns its checksum."""
    row = Resource(name=name, checksum=sha256(data).hexdigest(), data=gzip.compress(data, 1))
    with store.write() as session:
        session.merge(row)
    return row.checksum


def resource_checksums(session: Session) -> dict[str, str]:
    return dict(session.execute(select(Resource.name, Resource.checksum)).all())


def resource(session: Session, name: str) -> bytes:
    return gzip.decompress(session.get_one(Resource, name).data)
