"""Retrained bundles, and which one is active. Their files are in the database, and folders are only a cache."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from db.jobs import Claim, add_job, held
from db.store import Store
from db.tables import Analysis, BundleFile, Job, Promotion, Retrained
from ppi_core.bundle import MANIFEST, Bundle
from ppi_core.errors import BundleError, InputError
from ppi_core.home import data_folder
from ppi_core.output import whole_file

_UNPACKING = Lock()  # On an empty disk, several threads ask for the same folder at once.


@dataclass(frozen=True)
class Version:
    """`summary` says what it was trained on, and how it compared with its `parent`. One from a folder has neither."""

    number: int
    bundle: str
    parent: str | None
    made_at: datetime
    summary: Mapping[str, Any]


def version_name(number: int | None) -> str:
    return "the shipped one" if number is None else f"version {number}"


def save_bundle(store: Store, claim: Claim, bundle: Bundle, summary: Mapping[str, Any]) -> int | None:
    """Keep a job's bundle whole, unless the job was cancelled. Returns its number."""
    with store.write() as session:
        if held(session, claim) is None:
            return None
        saved = session.scalar(select(Retrained.id).where(Retrained.job_id == claim.id))
        return saved or _add(session, bundle, job_id=claim.id, parent=bundle.manifest.parent, summary=dict(summary))


def adopt_bundle(store: Store, bundle: Bundle) -> int:
    """Keep a bundle from a folder, once. Returns its number."""
    with store.write() as session:
        return session.scalar(select(Retrained.id).where(Retrained.bundle == bundle.id)) or _add(
            session, bundle, summary={}
        )


def _add(session: Session, bundle: Bundle, **columns: Any) -> int:
    """Equal files are kept once."""
    contents = {name: (bundle.folder / name).read_bytes() for name in (*bundle.manifest.files, MANIFEST)}
    files = {name: sha256(data).hexdigest() for name, data in contents.items()}
    known = set(session.scalars(select(BundleFile.checksum)))
    new = {files[name]: data for name, data in contents.items() if files[name] not in known}
    session.add_all(BundleFile(checksum=checksum, data=data) for checksum, data in new.items())
    session.add(row := Retrained(bundle=bundle.id, files=files, **columns))
    session.flush()
    return row.id


def origin_of(store: Store, bundle: str) -> Bundle:
    """The bundle's nearest ancestor that was not retrained here: one from a folder, or else the shipped one."""
    for version in versions(store):
        if version.bundle == bundle:
            if version.parent is None:
                return Bundle.open(folder_of(store, version.number))
            bundle = version.parent
    return Bundle.open()


def versions(store: Store) -> list[Version]:
    """Newest first."""
    with store.read() as session:
        rows = session.scalars(select(Retrained).order_by(Retrained.id.desc()))
        return [Version(row.id, row.bundle, row.parent, row.made_at, row.summary) for row in rows]


def promote(store: Store, curator: str, number: int | None) -> None:
    """Make a version active, or with None the shipped bundle. A job then rescores the queue."""
    folder_of(store, number)
    with store.write() as session:
        if _promoted(session)[0] != number:
            session.add(Promotion(curator=curator, version_id=number))
            add_job(session, "rescore", "Rescoring the queue")


def rescore_after_upgrade(store: Store) -> None:
    """A new release may ship another bundle, which becomes active with no promotion. Queue its rescoring, once."""
    with store.read() as session:
        settings = {"shipped": _shipped_id()}
        older = select(Analysis.sentence_id).where(Analysis.bundle != settings["shipped"]).limit(1)
        if _promoted(session)[0] is not None or session.scalar(older) is None:
            return
    with store.write() as session:
        if settings not in session.scalars(select(Job.settings).where(Job.kind == "rescore")).all():
            add_job(session, "rescore", "Rescoring the queue", settings)


def promoted(store: Store) -> tuple[int | None, int | None]:
    """The active version, and the one that was active before it. None is the shipped bundle."""
    with store.read() as session:
        return _promoted(session)


def active_id(store: Store) -> str:
    with store.read() as session:
        number = _promoted(session)[0]
        return _shipped_id() if number is None else session.get_one(Retrained, number).bundle


def active_folder(store: Store) -> Path | None:
    return folder_of(store, promoted(store)[0])


def folder_of(store: Store, number: int | None) -> Path | None:
    """The version as a folder, written out afresh if that is missing or damaged."""
    if number is None:
        return None
    with _UNPACKING, store.read() as session:
        if (row := session.get(Retrained, number)) is None:
            raise InputError(f"There is no version {number}. The Train page lists them.")
        folder = data_folder() / "bundles" / f"{number}-{row.files[MANIFEST][:12]}"
        if not (folder / MANIFEST).exists():
            _verify.cache_clear()
        try:
            _verify(folder)
        except BundleError:
            for name, checksum in row.files.items():
                with whole_file(folder / Path(name).name, make_folder=True) as out:
                    out.write(session.get_one(BundleFile, checksum).data)
            _verify(folder)
    return folder


def _promoted(session: Session) -> tuple[int | None, int | None]:
    latest = [*session.scalars(select(Promotion.version_id).order_by(Promotion.id.desc()).limit(2)), None, None]
    return latest[0], latest[1]


@cache
def _verify(folder: Path) -> None:
    Bundle.open(folder)


@cache
def _shipped_id() -> str:
    return Bundle.open().id
