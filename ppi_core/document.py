"""The types that every stage reads and returns. Offsets are half-open and count code points."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, count

from ppi_core.errors import InputError
from ppi_core.identity import Identity, name_key
from ppi_core.labels import Label
from ppi_core.syntax.parse import Parse
from ppi_core.text.words import Span, has_word, split_words, word_form


@dataclass(frozen=True)
class Mention:
    """A protein name: one span of its sentence, or several if it is discontinuous. Its id is unique in its document."""

    id: str
    spans: tuple[Span, ...]
    text: str
    identity: Identity | None = None

    @classmethod
    def at(cls, sentence_text: str, spans: Iterable[Span], id: str, identity: Identity | None = None) -> "Mention":
        """The mention that covers `spans`, each of which must hold some of the sentence's text."""
        ordered = tuple(sorted(spans))
        if not ordered:
            raise InputError(f"Mention {id} has no span. Give it a start and an end.")
        for start, end in ordered:
            if not 0 <= start < end <= len(sentence_text) or not has_word(sentence_text[start:end]):
                raise InputError(f"Mention {id} at {start}-{end} covers no word of its sentence. Correct its offsets.")
        return cls(id, ordered, " ".join(sentence_text[start:end] for start, end in ordered), identity)

    def overlaps(self, spans: Iterable[Span]) -> bool:
        return any(start < right and left < end for start, end in spans for left, right in self.spans)

    @property
    def protein(self) -> str:
        """A key that is equal for the mentions of one protein."""
        return self.identity.key if self.identity else name_key(self.text)

    @property
    def name(self) -> str:
        return self.identity.name if self.identity else " ".join(self.text.split())


@dataclass(frozen=True)
class Verdict:
    """One model's answer on one pair."""

    probability: float
    interacts: bool


@dataclass(frozen=True)
class Pair:
    """Two mentions by id, the product's verdict on them, and the verdicts of the models that were asked for."""

    a: str
    b: str
    probability: float
    interacts: bool
    models: Mapping[str, Verdict] = field(default_factory=dict)


@dataclass(frozen=True)
class Sentence:
    """A sentence at `offset` in its document. `parse` is the one that its pairs were judged on.

    `interactions` are the pairs of mention ids that the input file states. Only training reads them.
    """

    text: str
    offset: int = 0
    mentions: tuple[Mention, ...] = ()
    pairs: tuple[Pair, ...] = ()
    id: str | None = None
    interactions: frozenset[frozenset[str]] = frozenset()
    section: str = ""
    parse: Parse | None = field(default=None, repr=False)

    @cached_property
    def word_spans(self) -> list[Span]:
        """Where the words are. They never depend on the mentions."""
        return split_words(self.text)

    @cached_property
    def words(self) -> list[str]:
        return [word_form(self.text[start:end]) for start, end in self.word_spans]

    def words_of(self, mention: Mention) -> list[int]:
        return self.words_within(mention.spans)

    def words_within(self, spans: Iterable[Span]) -> list[int]:
        """The indices of the words that the spans cover, wholly or in part."""
        return sorted(
            {
                index
                for left, right in spans
                for index, (start, end) in enumerate(self.word_spans)
                if start < right and left < end
            }
        )

    def candidates(self) -> list[tuple[Mention, Mention]]:
        """Every pair of mentions in reading order, the earlier mention first."""
        return list(combinations(sorted(self.mentions, key=lambda mention: mention.spans), 2))


@dataclass(frozen=True)
class Document:
    """A paper or a passage. Each sentence is the slice of `text` at its offset.

    `tagged` says that the mentions are known, even if there are none. `labels` never affect a prediction.
    """

    id: str
    sentences: tuple[Sentence, ...]
    text: str = ""
    title: str = ""
    pmid: str | None = None
    pmcid: str | None = None
    doi: str | None = None
    tagged: bool = False
    labels: tuple[Label, ...] = ()


def free_ids(document: Document) -> Iterator[str]:
    """Ids for new mentions."""
    taken = {mention.id for sentence in document.sentences for mention in sentence.mentions}
    return (id for number in count() if (id := f"e{number}") not in taken)


def without_mentions(document: Document) -> Document:
    sentences = tuple(replace(sentence, mentions=(), interactions=frozenset()) for sentence in document.sentences)
    return replace(document, sentences=sentences, tagged=False, labels=())
