"""Documents as a zipped brat collection: NAME.txt, NAME.ann, and NAME.ppi with the paper's ids and sentences."""

import re
import zipfile
from collections.abc import Iterator
from itertools import count

from ppi_core.document import Document
from ppi_core.formats.annotation_types import RELATION_TYPES, claims_of, entity_type, relation_type
from ppi_core.formats.export import Export
from ppi_core.formats.fields import claim_fields, identity_fields, paper_fields
from ppi_core.formats.jsonl import json_line

_LINE_OF_TEXT = re.compile(r"[^\r\n]+")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9]", re.IGNORECASE)
_DATABASES = {"gene": "NCBIGene:", "hgnc": "", "uniprot": "UniProt:", "taxon": "NCBITaxon:"}
_CONFIGURATION = "\n".join(
    [
        "[entities]\nGene\nFamilyName\n\n[relations]",
        *(f"{type}\tArg1:<ENTITY>, Arg2:<ENTITY>" for type in RELATION_TYPES),
        "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>\n\n[events]\n\n[attributes]\n",
    ]
)


def write_brat(export: Export) -> None:
    taken: set[str] = set()
    with zipfile.ZipFile(export.out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("annotation.conf", _CONFIGURATION)
        for document in export.whole_documents():
            stem = re.sub(r"[^A-Za-z0-9_-]+", "_", document.id)[:80].strip("_-") or "document"
            stem += "_" * bool(_WINDOWS_DEVICE.fullmatch(stem))
            name = stem if stem.lower() not in taken else f"{stem}.{len(taken)}"
            taken.add(name.lower())
            archive.writestr(f"{name}.txt", document.text)
            archive.writestr(f"{name}.ann", "".join(f"{line}\n" for line in _annotations(document)))
            archive.writestr(f"{name}.ppi", _paper(document))


def _paper(document: Document) -> str:
    sentences = [(each.offset, each.offset + len(each.text), each.section, each.id) for each in document.sentences]
    paper = {"id": document.id, **paper_fields(document), "length": len(document.text), "sentences": sentences}
    return json_line(paper) + "\n"


def _annotations(document: Document) -> Iterator[str]:
    ids: dict[str, str] = {}
    notes, references = count(1), count(1)
    for sentence in document.sentences:
        for mention in sentence.mentions:
            id = ids[mention.id] = f"T{len(ids) + 1}"
            parts = [part for span in mention.spans for part in _LINE_OF_TEXT.finditer(sentence.text, *span)]
            spans = ";".join(f"{sentence.offset + part.start()} {sentence.offset + part.end()}" for part in parts)
            yield f"{id}\t{entity_type(mention.identity)} {spans}\t{' '.join(part[0] for part in parts)}"
            fields = identity_fields(mention.identity)
            for key, database in _DATABASES.items():
                if key in fields:
                    name = " ".join(mention.name.split()) + " (suggested)" * (fields["origin"] == "suggested")
                    yield f"N{next(references)}\tReference {id} {database}{''.join(fields[key].split())}\t{name}"
            yield f"#{next(notes)}\tAnnotatorNotes {id}\t{json_line({'id': mention.id, **fields})}"
    for number, claim in enumerate(claims_of(document), 1):
        yield f"R{number}\t{relation_type(claim)} Arg1:{ids[claim.a]} Arg2:{ids[claim.b]}\t"
        yield f"#{next(notes)}\tAnnotatorNotes R{number}\t{json_line(claim_fields(claim))}"
