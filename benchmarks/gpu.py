"""Checks that a GPU predicts and trains as the CPU does, and times both.

    python -m benchmarks.gpu [DEVICE]

It needs no download and no data: the encoder is a randomly initialised one of the shipped size, and the sentences are
random trees. It exits with 1 if a difference passes its tolerance.
"""

import random
import sys
from collections.abc import Callable
from dataclasses import replace
from time import perf_counter
from typing import Any

import numpy as np
import torch

from ppi_core.document import Mention, Sentence
from ppi_core.encoder import Encoder
from ppi_core.encoder_spec import EncoderSpec
from ppi_core.encoding.pretrained import Pretrained
from ppi_core.networks.runtime import Runtime
from ppi_core.networks.word_reader import WordBatch
from ppi_core.pairs.candidates import Candidates
from ppi_core.pairs.network import Architecture
from ppi_core.pairs.panel import Panel
from ppi_core.syntax.network import ParserConfig, ParserNetwork
from ppi_core.syntax.parse import Parse, Phrase
from ppi_core.tagger.lexicon import HINT_WIDTH
from ppi_core.tagger.network import TaggerConfig, TaggerNetwork
from trainers.descent import Run
from trainers.pairs.fit import Learner
from trainers.pairs.lessons import Lesson, answers_of, pair_loss, targets_of
from trainers.pairs.networks import new_panel

_VOCABULARY = [f"w{number}" for number in range(500)]
TOLERANCES = {
    "features": 1e-4,
    "tagger": 1e-4,
    "parser": 1e-4,
    "log-odds": 1e-4,
    "gradients": 1e-4,
    "loss after training": 0.1,
}


def random_sentences(count: int) -> list[Candidates]:
    """Thirty words and three proteins each."""
    rng, sentences = random.Random(0), []
    for _ in range(count):
        words = rng.choices(_VOCABULARY, k=30)
        sentence = Sentence(" ".join(words))
        mentions = (Mention.at(sentence.text, [span], str(span)) for span in rng.sample(sentence.word_spans, 3))
        heads = (-1, *(rng.randrange(max(0, word - 5), word) for word in range(1, 30)))
        phrases = (Phrase("S", 0, 30), *(Phrase("NP", start, start + 5) for start in range(0, 30, 5)))
        parse = Parse(tuple(words), ("X",) * 30, ("NN",) * 30, heads, ("dep",) * 30, phrases)
        sentences.append(Candidates.of(replace(sentence, mentions=tuple(mentions)), parse))
    return sentences


def random_encoder(runtime: Runtime) -> Encoder:
    import transformers

    torch.manual_seed(0)
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *_VOCABULARY]
    config = transformers.BertConfig(
        vocab_size=len(pieces), hidden_size=384, num_hidden_layers=8, intermediate_size=1536
    )
    tokenizer = transformers.BertTokenizer(vocab={piece: row for row, piece in enumerate(pieces)})
    spec = EncoderSpec("random", "0", ((4, 5, 6), (7, 8)))
    return Encoder(spec, Pretrained(spec, transformers.BertModel(config), tokenizer, runtime), runtime)


def lessons_for(panel: Panel, sentences: list[Candidates], features: list[torch.Tensor]) -> list[Lesson]:
    """A pair interacts if its proteins are near each other, which a model can learn."""
    examples = [example for (example,) in panel.examples(sentences, lambda words: features)]
    lessons = [Lesson(e, (e.candidates.traits[:, 4] < 3).astype(float), np.ones(3), "", "") for e in examples]
    return [replace(lesson, shares=np.zeros(panel.conventions.count)) for lesson in lessons]


@torch.no_grad()
def head_scores(sentences: list[tuple[str, ...]], features: list[torch.Tensor]) -> dict[str, Any]:
    """Those of an untrained tagger and parser, on the features' device."""
    torch.manual_seed(0)
    device = features[0].device
    tagger = TaggerNetwork(TaggerConfig(768, ("AIMed",), 1)).to(device).eval()
    parser = ParserNetwork(ParserConfig(768, ("X NN",), ("root",), ("S",))).to(device).eval()
    batch = WordBatch.of(sentences, features, device)
    emissions = tagger(batch, torch.zeros(*batch.mask.shape, HINT_WIDTH, device=device))
    return {"tagger": emissions.cpu().numpy(), "parser": parser(batch)[1].scores.cpu().numpy()}


def measure(device: str, sentences: list[Candidates]) -> dict[str, Any]:
    """Values in float32, then speeds and training at the device's default precision."""
    exact, usual = Runtime.choose(device, "float32"), Runtime.choose(device)
    words = [sentence.parse.words for sentence in sentences]
    parses = [sentences[0].parse]
    features = random_encoder(exact).encode(words)
    panel = new_panel(Architecture(), 768, parses, 0).to(exact.device).eval()
    lessons = lessons_for(panel, sentences, features)
    examples = [lesson.example for lesson in lessons]
    batch, answers = panel.batch(examples[:24]), answers_of(lessons[:24]).to(exact.device)
    (pair_loss([network(batch)[0] for network in panel.networks.values()], answers) / 72).backward()
    values: dict[str, Any] = head_scores(words[:24], features[:24]) | {
        "features": torch.cat(features).cpu().numpy(),
        "log-odds": np.stack(list(panel.log_odds(examples).values())),
        "gradients": torch.cat([p.grad.flatten() for p in panel.parameters() if p.grad is not None]).cpu().numpy(),
    }

    def pairs_a_second(work: Callable[[], object], passes: int = 1) -> str:
        start = perf_counter()
        work()
        torch.zeros(1, device=exact.device).item()
        return f"{passes * 3 * len(sentences) / (perf_counter() - start):,.0f} pairs a second"

    encoder, learner = random_encoder(usual), Learner(new_panel(Architecture(), 768, parses, 0), Run(usual), 3)
    encoder.encode(words)
    predicting = pairs_a_second(lambda: panel.log_odds([e for (e,) in panel.examples(sentences, encoder.encode)]))
    lessons = lessons_for(panel, sentences, [rows.cpu() for rows in features])
    trained = learner.fit(lessons[1:]).panel  # The next fit then finds all but one lesson on the device already.
    training = pairs_a_second(lambda: learner.fit(lessons), 3)
    print(f"{device} in {usual.dtype}: predicts {predicting}, and trains on {training}")
    log_odds = trained.log_odds(examples)["dual-transformer"]
    return values | {"loss after training": np.mean(np.logaddexp(0, log_odds) - targets_of(lessons) * log_odds)}


def main(device: str = "cuda", count: int = 1000) -> None:
    if device == "cuda" and not torch.cuda.is_available():
        sys.exit("There is no CUDA device here. Name another, such as mps.")
    torch.backends.cudnn.allow_tf32 = False
    sentences = random_sentences(count)
    cpu, other = measure("cpu", sentences), measure(device, sentences)
    differences = {name: float(np.abs(cpu[name] - other[name]).max()) for name in TOLERANCES}
    for name, difference in differences.items():
        print(f"{name}: differs by at most {difference:.2g}; the tolerance is {TOLERANCES[name]}")
    sys.exit(any(not differences[name] <= tolerance for name, tolerance in TOLERANCES.items()))


if __name__ == "__main__":
    main(*sys.argv[1:2])  # type: ignore[arg-type]
