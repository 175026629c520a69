"""The unified XML of AIMed, BioInfer, HPRD50, IEPA and LLL: corpus > document > sentence > entity, interaction, pair.

Every entity is a mention, and a pair that the file does not list does not interact.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ppi_core.document import Document, Sentence
from ppi_core.errors import InputError
from ppi_core.formats.draft import Draft, Link
from ppi_core.formats.fields import identity_from, label_from, pair_from
from ppi_core.formats.offsets import Annotation
from ppi_core.formats.paper_ids import doi_of, likely_pmid, pmcid_of, pmid_of
from ppi_core.formats.source import Source
from ppi_core.formats.xml_reading import Element, place_of, tag_of, xml_records
from ppi_core.labels import Label
from ppi_core.limits import MOST_PROTEINS
from ppi_core.text.words import Span

UNDECIDED = "Undecided"


def read_corpus_xml(data: bytes) -> Iterator[Document]:
    """The documents of a training corpus, in which any fault is an error."""
    source = Source.of("The corpus", data)
    documents = list(read_corpus(source))
    if source.noted:
        raise InputError(f"{source.report.lines()[0]}. Correct the file.")
    if not documents:
        raise source.error("It has no <document>. Give a file in the PPI corpora's XML.")
    return iter(documents)


def read_corpus(source: Source) -> Iterator[Document]:
    """Documents with the file's own sentences, mentions and ids."""
    for number, element in enumerate(xml_records(source, "document")):
        corpus = element.getroottree().getroot().get("source") or source.path.name
        draft = Draft(source, place_of(element), element.get("id") or f"d{number}", element.get("title", ""))
        # LLL writes "PMID-sentence". IEPA has a PMID attribute, and its origID is not one.
        draft.pmid = pmid_of(element.get("PMID")) or likely_pmid(element.get("origId", "").partition("-")[0])
        draft.pmcid, draft.doi = pmcid_of(element.get("pmcid")), doi_of(element.get("doi"))
        try:
            for sentence in element.iter("{*}sentence"):
                _add_sentence(draft, sentence, corpus)
        except ValueError as error:
            source.reject(str(error), f"document {draft.id} at {draft.place}")
            continue
        for document in draft.finish():
            yield _with_unlisted_pairs(document, corpus)


def _add_sentence(draft: Draft, element: Element, corpus: str) -> None:
    """An undecided pair passes through the draft as nobody's "unsure", which gives it the mentions' final ids."""
    offset = _spans(element)[0][0] if element.get("charOffset") else None
    anchor = draft.layout.add_sentence(_required(element, "text"), offset, _attributes(element))
    for child in (child for tag in ("entity", "pair", "interaction") for child in element.iter(f"{{*}}{tag}")):
        fields, place = _attributes(child), place_of(child)
        if tag_of(child) == "entity":
            id, identity = _required(child, "id"), identity_from(fields)
            draft.annotations.append(Annotation(id, _spans(child), fields.get("text"), place, identity, anchor))
            continue
        a, b = _required(child, "e1"), _required(child, "e2")
        stated = _required(child, "interaction").strip().title() if tag_of(child) == "pair" else "True"
        if stated not in ("True", "False", UNDECIDED):
            raise ValueError(f"The <pair> at {place} has interaction={stated!r}. Write True, False or {UNDECIDED}.")
        if "interacts" in fields:
            draft.links.append(Link(pair_from(a, b, fields), place, anchor))
        if "answer" in fields:
            draft.links.append(Link(label_from(a, b, fields, corpus), place, anchor))
        elif stated == UNDECIDED:
            draft.links.append(Link(Label(a, b, "unsure"), place, anchor))
        else:
            draft.links.append(Link(Label(a, b, "yes" if stated == "True" else "no", (corpus,)), place, anchor))


def _with_unlisted_pairs(document: Document, corpus: str) -> Document:
    listed = {frozenset((label.a, label.b)) for label in document.labels}
    unlisted = [
        Label(a.id, b.id, "no", (corpus,))
        for sentence in document.sentences
        if len(sentence.mentions) <= MOST_PROTEINS  # A larger one is refused later, unless it is retagged.
        for a, b in sentence.candidates()
        if frozenset((a.id, b.id)) not in listed
    ]
    stated = [label for label in document.labels if label.by or label.answer != "unsure"]
    positives = defaultdict(list)
    for label in stated:
        if label.answer == "yes" and not label.details.negated:
            positives[label.a].append(frozenset((label.a, label.b)))
    sentences = tuple(_with_interactions(sentence, positives) for sentence in document.sentences)
    return replace(document, sentences=sentences, labels=(*stated, *unlisted), tagged=True)


def _with_interactions(sentence: Sentence, positives: Mapping[str, list[frozenset[str]]]) -> Sentence:
    ids = {mention.id for mention in sentence.mentions}
    return replace(sentence, interactions=frozenset(pair for id in ids for pair in positives[id] if pair <= ids))


def _attributes(element: Element) -> dict[str, str]:
    return {str(key): str(value) for key, value in element.items()}


def _spans(element: Element) -> tuple[Span, ...]:
    written = _required(element, "charOffset")
    if not re.fullmatch(r"\d{1,12}-\d{1,12}(,\d{1,12}-\d{1,12})*", compact := written.replace(" ", "")):
        raise ValueError(f"The charOffset at {place_of(element)} is {written!r}. Write it as 3-8 or 3-8,15-20.")
    return tuple((int(start), int(end)) for start, end in re.findall(r"(\d+)-(\d+)", compact))


def _required(element: Element, attribute: str) -> str:
    value = element.get(attribute)
    if value is None:
        raise ValueError(f"The <{tag_of(element)}> at {place_of(element)} has no {attribute} attribute. Add it.")
    return value
