"""BioC, in XML or JSON, PubTator 3's included.

The `bioc` library reads neither PubTator 3's JSON nor past a bad document, so both forms are checked against one model.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ppi_core.document import Document
from ppi_core.formats.annotation_types import add_relation, imported_identity, is_protein
from ppi_core.formats.draft import Draft
from ppi_core.formats.fields import identity_from, validated
from ppi_core.formats.offsets import Annotation
from ppi_core.formats.paper_ids import doi_of, likely_pmid, pmcid_of, pmid_of
from ppi_core.formats.prose import section_name
from ppi_core.formats.source import Source
from ppi_core.formats.xml_reading import Element, inner_text, place_of, tag_of, xml_records

_IDENTIFIER_KEY = re.compile(r"identifier|ncbi[ _]?gene(?:[ _]identifier)?|cui|concept_?id|uniprot(?:kb)?", re.I)


@dataclass
class _Location:
    offset: int
    length: int


@dataclass
class _Node:
    refid: str = ""


@dataclass
class _Item:
    id: str | None = None
    infons: dict[str, Any] = field(default_factory=dict)
    text: str | None = None

    @property
    def fields(self) -> dict[str, str]:
        return {key: str(value) for key, value in self.infons.items() if isinstance(value, str | int | float)}


@dataclass
class _Annotation(_Item):
    locations: list[_Location] = field(default_factory=list)


@dataclass
class _Relation(_Item):
    nodes: list[_Node] = field(default_factory=list)


@dataclass
class _Part(_Item):
    """A document, a passage or a sentence."""

    offset: int = 0
    pmid: str | None = None
    pmcid: str | None = None
    passages: list["_Part"] = field(default_factory=list)
    sentences: list["_Part"] = field(default_factory=list)
    annotations: list[_Annotation] = field(default_factory=list)
    relations: list[_Relation] = field(default_factory=list)


def read_bioc_xml(source: Source) -> Iterator[Document]:
    for element in xml_records(source, "document"):
        yield from read_bioc_document(source, place_of(element), _as_json(element))


def read_bioc_document(source: Source, place: str, value: object) -> Iterator[Document]:
    try:
        document = validated(_Part, value)
    except ValueError as error:
        source.reject(str(error), place)
        return
    draft = Draft(source, f"document {document.id}" if document.id else place, (document.id or "").strip())
    _identify(draft, document)
    placed = _lay_out(draft, document)
    by_identity = {id(each[0]): [each] for each in placed}
    for holder in [*(part for passage in document.passages for part in (passage, *passage.sentences)), document]:
        own = by_identity.get(id(holder))
        scope = own[0][1] if own else -1
        for annotation in holder.annotations:
            _add_annotation(draft, annotation, own or placed, is_own=bool(own))
        for relation in holder.relations:
            fields, ends = relation.fields, [node.refid for node in relation.nodes]
            where = f"{draft.place}, relation {relation.id or ''}"
            if ends or "score" in fields:
                add_relation(draft, fields.get("type") or fields.get("relation", ""), ends, fields, where, scope)
            else:
                source.note("Document-level relations, not taken as labels", where)
    yield from draft.finish()


def _as_json(element: Element) -> dict[str, Any]:
    value: dict[str, Any] = dict(element.items())  # type: ignore[arg-type]
    for child in element:
        tag = tag_of(child)
        if tag == "infon":
            value.setdefault("infons", {})[child.get("key", "")] = inner_text(child)
        elif tag in ("id", "offset", "text"):
            value[tag] = inner_text(child)
        elif tag in ("passage", "sentence", "annotation", "relation", "location", "node"):
            value.setdefault(f"{tag}s", []).append(_as_json(child))
    return value


def _identify(draft: Draft, document: _Part) -> None:
    front = document.passages[0].fields if document.passages else {}
    fields = {**front, **document.fields}
    draft.title = document.fields.get("title", "")
    draft.pmcid = pmcid_of(document.pmcid or fields.get("pmcid") or fields.get("article-id_pmc"))
    draft.pmid = pmid_of(document.pmid or fields.get("pmid") or fields.get("article-id_pmid"))
    draft.doi = doi_of(fields.get("doi") or fields.get("article-id_doi") or fields.get("journal"))
    if not _is_exact(document):
        if front.get("type", "").strip().lower() == "title" and draft.pmcid != f"PMC{draft.id}":
            draft.pmid = draft.pmid or likely_pmid(draft.id)
        draft.pmcid = draft.pmcid or (pmcid_of(draft.id) if re.fullmatch(r"PMC\d+", draft.id) else None)
        draft.doi = draft.doi or (doi_of(draft.id) if draft.id.startswith("10.") else None)


def _is_exact(document: _Part) -> bool:
    """Whether it was written here, with every id stated and offsets in code points."""
    return document.infons.get("offsets") == "code points"


def _lay_out(draft: Draft, document: _Part) -> list[tuple[_Part, int]]:
    """Add the passages' and sentences' text, and return each with where it starts."""
    parts = [
        (passage, part)
        for passage in document.passages
        for part in ([passage] if passage.text and not passage.sentences else passage.sentences)
        if part.text
    ]
    in_bytes = not _is_exact(document) and _counts_bytes([part for _, part in parts])
    placed, surplus = [], 0
    for passage, part in parts:
        text, fields = part.text or "", passage.fields
        section = fields.get("section", "")
        if not _is_exact(document):
            section = section_name(fields.get("section_type") or section or fields.get("type", ""))
            if section == "Title":
                draft.title = draft.title or text.strip()
        if part is passage:
            start = draft.layout.add(text, section, part.offset - surplus)
        elif _is_exact(document):
            start = draft.layout.add_sentence(text, part.offset, {**part.fields, "section": section})
        else:
            lead, tail = text[: len(text) - len(text.lstrip())], text.lstrip()[len(text.strip()) :]
            offset, around = part.offset - surplus + len(lead), {"section": section, "before": lead, "after": tail}
            start = draft.layout.add_sentence(text.strip(), offset, around) - len(lead)
        placed.append((part, max(start, 0)))
        surplus += len(text.encode()) - len(text) if in_bytes else 0
    return placed


def _counts_bytes(parts: Sequence[_Part]) -> bool:
    """Whether each part ends, in bytes, just where the next begins."""
    return all(0 <= b.offset - a.offset - len((a.text or "").encode()) <= 2 for a, b in pairwise(parts))


def _add_annotation(draft: Draft, annotation: _Annotation, placed: list[tuple[_Part, int]], *, is_own: bool) -> None:
    """It lies in the part that holds it. If that has no text, it lies in the last part that starts before it."""
    fields, place = annotation.fields, f"{draft.place}, annotation {annotation.id or ''}"
    type = fields.get("type", "")
    if not is_protein(type, draft.source, place):
        return
    first = min((location.offset for location in annotation.locations), default=0)
    starts = ((part.offset, anchor) for part, anchor in reversed(placed) if is_own or part.offset <= first)
    origin, anchor = next(starts, (0, 0))
    spans = tuple((each.offset - origin, each.offset - origin + each.length) for each in annotation.locations)
    identifiers = "|".join(value for key, value in fields.items() if _IDENTIFIER_KEY.fullmatch(key))
    identity = identity_from(fields) or imported_identity(
        type, identifiers, annotation.text or "", fields.get("name", "")
    )
    draft.annotations.append(Annotation(annotation.id or "", spans, annotation.text or None, place, identity, anchor))
