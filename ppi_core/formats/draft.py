"""What a reader has found of one document, and the checks that turn it into a `Document`."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ppi_core.document import Document, Mention, Pair, Sentence
from ppi_core.formats import limits
from ppi_core.formats.layout import Layout
from ppi_core.formats.offsets import Annotation, locate, matches
from ppi_core.formats.source import Source
from ppi_core.identity import Identity
from ppi_core.labels import Label
from ppi_core.text.words import Span, has_word

_Located = tuple[str, list[Span], Identity | None]


@dataclass(frozen=True)
class Link:
    """A label or a prediction. Its ids are looked for first among the annotations that share its `anchor`."""

    claim: Label | Pair
    place: str
    anchor: int = 0


@dataclass
class Draft:
    source: Source
    place: str
    id: str = ""
    title: str = ""
    pmid: str | None = None
    pmcid: str | None = None
    doi: str | None = None
    layout: Layout = field(default_factory=Layout)
    annotations: list[Annotation] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)

    def add_title(self, title: str) -> None:
        self.title = title
        self.add_passage(title, "Title")

    def add_passage(self, text: str, section: str) -> None:
        if text:
            self.layout.add(text, section)

    def finish(self) -> Iterator[Document]:
        """The document, unless it has no text. Whatever does not fit the text is reported and left out."""
        if self.layout.length > limits.DOCUMENT_CHARACTERS:
            self.source.reject(limits.LONG_DOCUMENT, self.place)
            return
        self.source.characters += self.layout.length
        if self.source.characters > limits.FILE_BYTES:  # An offset can stand for millions of spaces.
            raise self.source.error(limits.too_large(limits.FILE_BYTES), self.place)
        text = self.layout.text()
        located, ids = self._mentions(text)
        sentences = _with_mentions(text, self.layout.sentences(text), located)
        if not sentences:
            self.source.note("Records with no text, left out", self.place)
            return
        labels, pairs = self._claims(sentences, ids)
        yield Document(
            id=self.id or self.pmid or self.pmcid or self.doi or f"{self.source.path.stem} {self.place}".strip(),
            sentences=tuple(
                replace(sentence, pairs=tuple(pairs[index])) if index in pairs else sentence
                for index, sentence in enumerate(sentences)
            ),
            text=text,
            title=self.title,
            pmid=self.pmid,
            pmcid=self.pmcid,
            doi=self.doi,
            tagged=bool(located),
            labels=tuple(labels),
        )

    def _mentions(self, text: str) -> tuple[list[_Located], dict[tuple[int | None, str], str | None]]:
        """The sound annotations under unique ids, and what became of each id that the file used."""
        located: list[_Located] = []
        ids: dict[tuple[int | None, str], str | None] = {}
        reserved = {annotation.id for annotation in self.annotations}
        names: dict[str, str] = {}
        given: set[str] = set()
        unnamed: set[tuple[Span, ...]] = set()
        for number, (annotation, spans) in enumerate(
            zip(self.annotations, locate(text, self.annotations), strict=True)
        ):
            id = None
            if not annotation.id and tuple(spans) in unnamed:
                self.source.note("Repeated annotations, read once", annotation.place)
            elif self._is_sound(annotation, spans, text):
                id = annotation.id
                if not id:
                    unnamed.add(tuple(spans))
                if not id or id in given:
                    id = f"{id}.{number}" if id else f"e{number}"
                    while id in reserved or id in given:
                        id += "_"
                given.add(id)
                identity = annotation.identity
                if identity and not identity.name:  # Aliases are shown under the first name that the text uses.
                    name = " ".join(word for start, end in spans for word in text[start:end].split())
                    identity = replace(identity, name=names.setdefault(identity.key, name))
                located.append((id, spans, identity))
            ids.setdefault((annotation.anchor, annotation.id), id)
            ids[None, annotation.id] = None if (None, annotation.id) in ids else id
        return located, ids

    def _is_sound(self, annotation: Annotation, spans: Sequence[Span], text: str) -> bool:
        if any(start >= len(text) for start, _ in spans):
            self.source.note("Annotations beyond the end of the text, left out", annotation.place)
        elif not matches(text, spans, annotation.written):
            found = " ".join(text[start:end] for start, end in spans)
            self.source.note(
                "Spans that do not match their text, left out",
                f"{annotation.place}: {(annotation.written or '')[:60]!r} is given, but {found[:60]!r} is there",
            )
        elif not all(has_word(text[start:end]) for start, end in spans):
            self.source.note("Spans that cover no word, left out", annotation.place)
        else:
            return True
        return False

    def _claims(
        self, sentences: Sequence[Sentence], ids: dict[tuple[int | None, str], str | None]
    ) -> tuple[list[Label], dict[int, list[Pair]]]:
        """One label at most for each pair, and the predictions of each sentence."""
        homes = {mention.id: index for index, sentence in enumerate(sentences) for mention in sentence.mentions}
        labels: dict[frozenset[str], Label] = {}
        pairs = defaultdict(list)
        for link in self.links:
            claim = link.claim
            a, b = (ids.get((link.anchor, id), ids.get((None, id))) for id in (claim.a, claim.b))
            if a is None or b is None:
                self.source.note("Relations whose ends are not both protein mentions, left out", link.place)
            elif isinstance(claim, Label):
                kept = labels.setdefault(frozenset((a, b)), replace(claim, a=a, b=b))
                if (kept.answer, kept.details.negated) != (claim.answer, claim.details.negated):
                    self.source.note("Pairs with conflicting labels, read as disputed", link.place)
                    labels[frozenset((a, b))] = replace(kept, answer="disputed")
            elif homes[a] == homes[b] and 0 <= claim.probability <= 1:
                pairs[homes[a]].append(replace(claim, a=a, b=b))
            else:
                self.source.note("Predictions across sentences or with no valid probability, left out", link.place)
        return list(labels.values()), pairs


def _with_mentions(text: str, sentences: list[Sentence], located: list[_Located]) -> list[Sentence]:
    """The sentences with their mentions. Where a mention crosses a boundary, the sentences become one."""
    if not located:
        return sentences
    extents = [(sentence.offset, 0, sentence.offset + len(sentence.text), sentence) for sentence in sentences]
    extents += [(min(spans)[0], 1, max(end for _, end in spans), Sentence("")) for _, spans, _ in located]
    starts: list[int] = []
    ends: list[int] = []
    models: list[Sentence] = []
    for start, _, end, sentence in sorted(extents, key=lambda extent: extent[:2]):
        if ends and start < ends[-1]:
            ends[-1] = max(ends[-1], end)
            models[-1] = models[-1] if models[-1].text else sentence
        else:
            starts.append(start)
            ends.append(end)
            models.append(sentence)
    texts = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    mentions = defaultdict(list)
    for id, spans, identity in located:
        index = bisect_right(starts, spans[0][0]) - 1
        within = [(start - starts[index], end - starts[index]) for start, end in spans]
        mentions[index].append(Mention.at(texts[index], within, id, identity))
    return [
        replace(model, text=texts[index], offset=starts[index], mentions=tuple(mentions[index]))
        for index, model in enumerate(models)
    ]
