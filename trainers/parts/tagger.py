"""The tagger: fitted without the held-out papers, scored on them, then continued on everything."""

from collections.abc import Sequence
from itertools import islice

from ppi_core.bundle import ENCODER_RANGES, Training
from ppi_core.document import Document
from ppi_core.identity import name_key
from ppi_core.networks.weights import save_network
from ppi_core.tagger.tagger import Tagger
from trainers.corpora.mentions import MarkedText, read_gene_names, read_mention_corpora
from trainers.encoder_ranges import save_ranges
from trainers.folds import HELD_OUT
from trainers.metrics import Scores, overlap
from trainers.parts.job import Job
from trainers.tagger import fit_tagger, new_tagger


def train(job: Job) -> Training:
    texts = read_mention_corpora(job.data)
    if not texts:
        raise job.missing("corpus of mentions")
    sentences = [sentence.words for text in texts for sentence in text.document.sentences]
    save_ranges(job.stages.encoder, sentences, job.folder / ENCODER_RANGES)
    rows = iter(job.features(job.stages.encoder, sentences))
    features = [list(islice(rows, len(text.document.sentences))) for text in texts]

    def of(chosen: Sequence[int]) -> tuple[list[MarkedText], list]:
        return [texts[index] for index in chosen], [rows for index in chosen for rows in features[index]]

    held_out = [index for index, text in enumerate(texts) if text.fold == HELD_OUT]
    # Some corpora name no paper, so a held-out sentence in them can be known only by its letters.
    scored = {name_key(sentence.text) for index in held_out for sentence in texts[index].document.sentences}
    seen = [
        index
        for index, text in enumerate(texts)
        if text.fold != HELD_OUT and (text.paper or name_key(text.document.sentences[0].text) not in scored)
    ]
    network = new_tagger(*of(seen), read_gene_names(job.data), job.run.seed)
    fit_tagger(network, *of(seen), epochs=job.options.epochs or 4, rate=3e-3, run=job.run)
    gold, inputs = of(held_out)
    tagged = Tagger(network, job.run.runtime).tag([text.document for text in gold], inputs)
    if not job.options.hold_out:
        seen = list(range(len(texts)))
        fit_tagger(network, *of(seen), epochs=job.options.epochs or 2, rate=1.2e-3, run=job.run)
    save_network(network, network.config, job.folder, "tagger")
    scores = {corpus: _scores(gold, tagged, corpus) for corpus in dict.fromkeys(text.corpus for text in gold)}
    return job.record(((text.corpus, text.paper) for text in of(seen)[0] for _ in text.document.sentences), scores)


def _scores(gold: Sequence[MarkedText], tagged: Sequence[Document], corpus: str) -> Scores:
    chosen = [index for index, text in enumerate(gold) if text.corpus == corpus]
    found = [
        (index, (sentence.offset + start, sentence.offset + end))
        for index in chosen
        for sentence in tagged[index].sentences
        for mention in sentence.mentions
        for start, end in mention.spans
    ]
    return overlap([(index, span) for index in chosen for span in gold[index].names], found)
