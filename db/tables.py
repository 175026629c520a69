"""The schema. What was imported, predicted or decided is only ever added to; the last group is derived from it."""

from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar

from sqlalchemy import JSON, Double, ForeignKey, Index, MetaData, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from db.values import WHOLE_NUMBER, Key, Moment, Prose

Id = Annotated[int, mapped_column(primary_key=True)]
Now = Annotated[datetime, mapped_column(default=lambda: datetime.now(UTC))]
Json = dict[str, Any]


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        str: Prose,
        int: WHOLE_NUMBER,
        float: Double,
        datetime: Moment,
        Json: JSON(none_as_null=True),
        list[list[int]]: JSON,
        list[str]: JSON,
    }


def _refers(table: str, **options: Any) -> Any:
    return mapped_column(ForeignKey(f"{table}.id"), **options)


# Text


class Paper(Base):
    """`version_id` is the version that is reviewed and exported."""

    __tablename__ = "papers"
    id: Mapped[Id]
    pmid: Mapped[str | None] = mapped_column(Key, unique=True)
    pmcid: Mapped[str | None] = mapped_column(Key, index=True)
    doi: Mapped[str | None] = mapped_column(Key, index=True)
    title: Mapped[str]
    version_id: Mapped[int | None]


class Version(Base):
    """One text of a paper. `checksum` ignores white space."""

    __tablename__ = "versions"
    id: Mapped[Id]
    paper_id: Mapped[int] = _refers("papers", index=True)
    checksum: Mapped[str] = mapped_column(index=True)
    source: Mapped[str]
    added_at: Mapped[Now]
    text: Mapped[str]


class Sentence(Base):
    """Shared by the versions that have it unchanged, which is how decisions follow it."""

    __tablename__ = "sentences"
    id: Mapped[Id]
    paper_id: Mapped[int] = _refers("papers", index=True)
    text: Mapped[str]


class Placement(Base):
    __tablename__ = "placements"
    version_id: Mapped[int] = _refers("versions", primary_key=True)
    offset: Mapped[int] = mapped_column(primary_key=True)
    sentence_id: Mapped[int] = _refers("sentences", primary_key=True)
    section: Mapped[str]


class Mention(Base):
    """`origin` is tagger, file or curator. `identity` is the one that its file gave."""

    __tablename__ = "mentions"
    id: Mapped[Id]
    sentence_id: Mapped[int] = _refers("sentences", index=True)
    spans: Mapped[list[list[int]]]
    text: Mapped[str]
    origin: Mapped[str]
    identity: Mapped[Json | None]
    action_id: Mapped[int | None] = _refers("actions")


class Pair(Base):
    """Two mentions in reading order. They may be the same one, or in two sentences, if someone added the pair."""

    __tablename__ = "pairs"
    __table_args__ = (UniqueConstraint("a_id", "b_id"),)
    id: Mapped[Id]
    paper_id: Mapped[int] = _refers("papers", index=True)
    a_id: Mapped[int] = _refers("mentions")
    b_id: Mapped[int] = _refers("mentions")


# What models say


class Prediction(Base):
    """`models` maps each model's name to its probability and its answer."""

    __tablename__ = "predictions"
    id: Mapped[Id]
    pair_id: Mapped[int] = _refers("pairs", index=True)
    bundle: Mapped[str]
    probability: Mapped[float]
    interacts: Mapped[bool]
    models: Mapped[Json]


class Analysis(Base):
    """The bundle and mentions that a sentence was last scored with, and the parse that it was scored on."""

    __tablename__ = "analyses"
    sentence_id: Mapped[int] = _refers("sentences", primary_key=True)
    bundle: Mapped[str]
    mentions: Mapped[list[str]]
    parse: Mapped[Json | None]


# What people do


class Action(Base):
    """One click. All the rows that name it are undone together."""

    __tablename__ = "actions"
    id: Mapped[Id]
    curator: Mapped[str] = mapped_column(Key, index=True)
    paper_id: Mapped[int] = _refers("papers", index=True)
    summary: Mapped[str]
    made_at: Mapped[Now]
    undone_at: Mapped[datetime | None]


class Decision(Base):
    """`kind` is curator, file or ruling. `prediction_id` was on the screen, unless the curator was `blind`."""

    __tablename__ = "decisions"
    id: Mapped[Id]
    action_id: Mapped[int] = _refers("actions", index=True)
    pair_id: Mapped[int] = _refers("pairs", index=True)
    curator: Mapped[str] = mapped_column(Key)
    kind: Mapped[str]
    answer: Mapped[str]
    details: Mapped[Json]
    prediction_id: Mapped[int | None] = _refers("predictions")
    blind: Mapped[bool]


class Removal(Base):
    """A mention taken out by a curator, or by an import whose own mention replaces the tagger's."""

    __tablename__ = "removals"
    id: Mapped[Id]
    mention_id: Mapped[int] = _refers("mentions", index=True)
    action_id: Mapped[int | None] = _refers("actions")


class Identification(Base):
    """An identity given after the mention was stored, by a curator or by a later import."""

    __tablename__ = "identifications"
    id: Mapped[Id]
    mention_id: Mapped[int] = _refers("mentions", index=True)
    identity: Mapped[Json]
    action_id: Mapped[int | None] = _refers("actions")


class Confirmation(Base):
    """A curator's word that a sentence's mentions are complete."""

    __tablename__ = "confirmations"
    sentence_id: Mapped[int] = _refers("sentences", primary_key=True)
    action_id: Mapped[int] = _refers("actions", primary_key=True)


# The workbench


class Curator(Base):
    __tablename__ = "curators"
    name: Mapped[str] = mapped_column(Key, primary_key=True)
    blind: Mapped[bool]


class Project(Base):
    __tablename__ = "projects"
    id: Mapped[Id]
    name: Mapped[str] = mapped_column(Key, unique=True)
    archived: Mapped[bool] = mapped_column(default=False)


class Membership(Base):
    __tablename__ = "memberships"
    project_id: Mapped[int] = _refers("projects", primary_key=True)
    paper_id: Mapped[int] = _refers("papers", primary_key=True, index=True)
    archived: Mapped[bool] = mapped_column(default=False)


class Job(Base):
    """`state` is waiting, running, done, failed or cancelled. `heard_at` is its worker's last sign of life."""

    __tablename__ = "jobs"
    id: Mapped[Id]
    kind: Mapped[str]
    name: Mapped[str]
    settings: Mapped[Json]
    state: Mapped[str] = mapped_column(default="waiting", index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    progress: Mapped[Json] = mapped_column(default=dict)
    report: Mapped[list[str]] = mapped_column(default=list)
    added_at: Mapped[Now]
    heard_at: Mapped[Now]
    result: Mapped[Json | None] = mapped_column(deferred=True)


class Upload(Base):
    """A zip of a job's files, kept until it ends. It is apart from the job, whose row is rewritten twice a second."""

    __tablename__ = "uploads"
    job_id: Mapped[int] = _refers("jobs", primary_key=True)
    data: Mapped[bytes]


class Retrained(Base):
    """A bundle made by a job, or taken from a folder. `files` are the checksums of its files by name."""

    __tablename__ = "bundles"
    id: Mapped[Id]
    job_id: Mapped[int | None] = _refers("jobs", unique=True)
    bundle: Mapped[str]
    parent: Mapped[str | None]
    files: Mapped[Json]
    summary: Mapped[Json]
    made_at: Mapped[Now]


class BundleFile(Base):
    __tablename__ = "bundle_files"
    checksum: Mapped[str] = mapped_column(primary_key=True)
    data: Mapped[bytes]


class Promotion(Base):
    """The latest names the active bundle: a retrained one, or with no `version_id` the shipped one."""

    __tablename__ = "promotions"
    id: Mapped[Id]
    version_id: Mapped[int | None] = _refers("bundles")
    curator: Mapped[str]
    made_at: Mapped[Now]


class Resource(Base):
    """A file that the app was given, such as the HGNC complete set or a public corpus."""

    __tablename__ = "resources"
    name: Mapped[str] = mapped_column(primary_key=True)
    checksum: Mapped[str]
    data: Mapped[bytes] = mapped_column(deferred=True)


# Derived in the transaction that changes their sources, so that pages open quickly on half a million pairs.


class Entry(Base):
    """A pair whose mentions both stand in its paper's current version.

    `first` and `second` are its proteins' keys, sorted; with the paper, they are its group. An alias is the key of the
    name shown for a protein that has an identifier. `best` and `doubt` describe the group's best evidence, and
    `opening` is the position of its first pair. `section` is in lower case. `status` is open, yes, no, unsure or
    disputed; `accepted` is a yes that is not negated.
    """

    __tablename__ = "entries"
    __table_args__ = (
        Index(None, "paper_id", "first", "second"),
        Index(None, "first", "second"),
        Index(None, "status", "paper_id"),
        # One for each order of the queue. They hold what its broad filters test, so that rejecting a pair reads no row.
        Index("ix_entries_informative", "doubt", "paper_id", "sentence_id", "section"),
        Index("ix_entries_likely", "best", "paper_id", "sentence_id", "section"),
        Index("ix_entries_document", "paper_id", "opening", "sentence_id", "section"),
    )
    pair_id: Mapped[int] = _refers("pairs", primary_key=True)
    paper_id: Mapped[int] = _refers("papers")
    sentence_id: Mapped[int] = _refers("sentences")
    prediction_id: Mapped[int | None] = _refers("predictions")
    position: Mapped[int]
    opening: Mapped[int]
    section: Mapped[str] = mapped_column(Key)
    first: Mapped[str] = mapped_column(Key)
    second: Mapped[str] = mapped_column(Key, index=True)
    first_name: Mapped[str]
    second_name: Mapped[str]
    first_alias: Mapped[str | None] = mapped_column(Key, index=True)
    second_alias: Mapped[str | None] = mapped_column(Key, index=True)
    probability: Mapped[float | None]
    best: Mapped[float]
    doubt: Mapped[float]
    status: Mapped[str]
    accepted: Mapped[bool]


class Stance(Base):
    """A curator's latest decision on a pair that was not undone. `opinion` is their latest answer outside rulings."""

    __tablename__ = "stances"
    pair_id: Mapped[int] = _refers("pairs", primary_key=True)
    curator: Mapped[str] = mapped_column(Key, primary_key=True, index=True)
    decision_id: Mapped[int] = _refers("decisions")
    answer: Mapped[str]
    accepted: Mapped[bool]
    opinion: Mapped[str | None]
