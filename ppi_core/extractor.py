"""Text in, predictions out: the stages of a bundle, run in order over batches of documents."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from torch import Tensor

from ppi_core.batches import BATCHES_AT_ONCE, batches_of, is_long, joined, parts_of
from ppi_core.bundle import StanzaSpec
from ppi_core.document import Document, Pair, Sentence, Verdict, without_mentions
from ppi_core.errors import InputError
from ppi_core.hvs.parses import HVS_MODELS, NBest
from ppi_core.limits import MOST_WORDS, check_limits
from ppi_core.models import model_names
from ppi_core.pairs.attention import explain
from ppi_core.pairs.batch import Example
from ppi_core.pairs.candidates import Candidates
from ppi_core.pairs.explanation import Explanation
from ppi_core.pairs.names import networks_of
from ppi_core.pairs.verdicts import BLEND, verdicts
from ppi_core.stages import Stages
from ppi_core.syntax.parse import Parse
from ppi_core.text.sentences import split_document

Outcome = Document | InputError


class Extractor:
    def __init__(self, stages: Stages) -> None:
        self.stages = stages
        self.bundle = stages.bundle

    def extract(
        self,
        texts: str | Iterable[str | Document],
        *,
        models: str | Iterable[str] = (),
        retag: bool = False,
        tag_rest: bool = False,
        on_refusal: Callable[[InputError], None] | None = None,
    ) -> Iterator[Document]:
        """Yield each text as a document with its mentions and every pair's verdict, in order.

        A document that is already tagged keeps its mentions unless `retag` is set; `tag_rest` adds those that it
        missed. `models` are the models whose own verdicts are wanted too, or "all". A document past the limits raises
        `InputError`; with `on_refusal`, the error is passed to that instead and the document is left out.
        """
        judge = partial(self._outcomes, models=model_names(models))
        documents = (
            text if isinstance(text, Document) else split_document(text, str(number))
            for number, text in enumerate([texts] if isinstance(texts, str) else texts)
        )
        if retag or tag_rest:
            documents = (
                without_mentions(document) if retag else replace(document, tagged=False) for document in documents
            )
        return _admitted(self.stages.runtime.map(judge, batches_of(documents), BATCHES_AT_ONCE), on_refusal)

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        """Both trees of each sentence, given as its words."""
        if (longest := max(map(len, sentences), default=0)) > MOST_WORDS:
            raise InputError(f"A sentence has {longest:,} words, and the limit is {MOST_WORDS:,}. Break it up.")
        builtin = self.bundle.manifest.parser == "builtin"
        return self.stages.parser.parse(sentences, self.stages.encoder.encode(sentences) if builtin else [])

    def with_parser(self, parser: StanzaSpec) -> "Extractor":
        """For `parse` alone: the tree models know only the labels of the parser that they were trained with."""
        bundle = replace(self.bundle, manifest=replace(self.bundle.manifest, parser=parser))
        return Extractor(replace(self.stages, bundle=bundle))

    def explain(self, sentence: Sentence, a: str, b: str) -> Explanation:
        """Each tree model's attention for the pair of mentions with these ids."""
        index = [{first.id, second.id} for first, second in sentence.candidates()].index({a, b})
        features = self.stages.encoder.encode([sentence.words])
        parse = sentence.parse or self.stages.parser.parse([sentence.words], features)[0]
        pair = Candidates.of(sentence, parse).only(slice(index, index + 1))
        return explain(self.stages.panel, self._examples([pair], features)[0])

    def semantic_parses(self, sentence: Sentence) -> NBest:
        """The HVS model's best parses, with each reranker's order."""
        return self.stages.hvs.n_best(sentence)

    def _outcomes(self, batch: list[Document], models: tuple[str, ...]) -> list[Outcome]:
        outcomes = list(map(_checked, batch))
        if not (isinstance(document := outcomes[0], Document) and is_long(document)):
            return self._extract(outcomes, models)
        parts = self.stages.runtime.map(lambda part: self._extract([part], models), parts_of(document), 2)
        try:
            return [joined(document, list(_admitted(parts)))]
        except InputError as error:
            return [error]

    def _extract(self, batch: list[Outcome], models: tuple[str, ...]) -> list[Outcome]:
        needed = [s for d in _documents(batch) for s in d.sentences if not d.tagged or len(s.mentions) > 1]
        encoded = self.stages.encoder.encode([sentence.words for sentence in needed]) if needed else []
        features = {sentence.text: rows for sentence, rows in zip(needed, encoded, strict=True)}
        if untagged := [document for document in _documents(batch) if not document.tagged]:
            tagged = iter(self.stages.tagger.tag(untagged, [features[s.text] for d in untagged for s in d.sentences]))
            batch = [d if isinstance(d, InputError) or d.tagged else _checked(next(tagged)) for d in batch]

        paired = [s for document in _documents(batch) for s in document.sentences if len(s.mentions) > 1]
        judged = iter(self._judge(paired, [features[sentence.text] for sentence in paired], models) if paired else [])

        def finished(document: Document) -> Document:
            sentences = (next(judged) if len(s.mentions) > 1 else replace(s, pairs=()) for s in document.sentences)
            return replace(document, sentences=tuple(sentences))

        return [finished(outcome) if isinstance(outcome, Document) else outcome for outcome in batch]

    def _judge(self, sentences: list[Sentence], features: list[Tensor], models: tuple[str, ...]) -> Iterator[Sentence]:
        panel = self.stages.panel
        parses = self.stages.parser.parse([sentence.words for sentence in sentences], features)
        examples = self._examples(list(map(Candidates.of, sentences, parses)), features)
        log_odds = panel.log_odds(examples, networks_of(models))
        columns = {
            name: list(map(Verdict, probabilities.tolist(), answers.tolist()))
            for name, (probabilities, answers) in verdicts(log_odds, panel.config.calibrations).items()
            if name == BLEND or name in models
        }
        if semantic := [name for name in models if name in HVS_MODELS]:
            by_pair = [pair for pairs in self.stages.hvs.judge(sentences) for pair in pairs]
            columns |= {name: [pair[name] for pair in by_pair] for name in semantic}

        rows = zip(*(columns[name] for name in (BLEND, *models)), strict=True)
        for sentence, parse in zip(sentences, parses, strict=True):
            candidates = sentence.candidates()
            pairs = tuple(
                Pair(a.id, b.id, own.probability, own.interacts, dict(zip(models, others, strict=True)))
                for (a, b), (own, *others) in zip(candidates, islice(rows, len(candidates)), strict=True)
            )
            yield replace(sentence, pairs=pairs, parse=parse)

    def _examples(self, sentences: list[Candidates], features: list[Tensor]) -> list[Example]:
        encoder = self.stages.pair_encoder
        shared = features if encoder is self.stages.encoder else None
        return [e for examples in self.stages.panel.examples(sentences, encoder.encode, shared) for e in examples]


def _checked(document: Document) -> Outcome:
    try:
        check_limits(document)
    except InputError as error:
        return error
    return document


def _documents(outcomes: Iterable[Outcome]) -> list[Document]:
    return [outcome for outcome in outcomes if isinstance(outcome, Document)]


def _admitted(
    batches: Generator[list[Outcome], None, None], on_refusal: Callable[[InputError], None] | None = None
) -> Iterator[Document]:
    with closing(batches):
        for outcome in chain.from_iterable(batches):
            if isinstance(outcome, Document):
                yield outcome
            elif on_refusal:
                on_refusal(outcome)
            else:
                raise outcome
