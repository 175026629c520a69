"""Three kinds of sentence, in the words of two corpora and of the curators."""

import numpy as np

from ppi_core.networks.runtime import Runtime
from ppi_core.pairs.network import Architecture
from ppi_core.pairs.verdicts import BLEND
from tests.ppi_core.pairs.examples import FEATURE_WIDTH, PLAIN, candidates, examples_of
from trainers.descent import Run
from trainers.pairs.lessons import Lesson
from trainers.pairs.networks import new_panel

RUN = Run(Runtime.choose("cpu", "float32"))
UNTRAINED = new_panel(Architecture(), FEATURE_WIDTH, [PLAIN.parse], 0)
TOPICS = {"Strict": "human tumour cells", "Wide": "yeast actin patches", "curators": "plant root hairs"}


def lessons(corpus, numbers, *, regulating):
    """Binding always interacts. Whether regulating does is the corpus's convention."""
    made = []
    for number in numbers:
        for verb, target in (("binds", 1), ("resembles", 0), ("regulates", regulating)):
            names = [f"A{number}", f"B{number}"]
            text = f"{names[0]} {verb} {names[1]} so it is in all {TOPICS[corpus]}"
            pair = candidates(text, names, [1, -1, 1, 5, 5, 1, 5, 10, 10, 10, 6], [("S", 0, 11)])
            made.append(Lesson(*examples_of(UNTRAINED, [pair]), np.array([target], float), np.ones(1), corpus, text))
    return made


def answers(panel, corpus):
    examples = [lesson.example for lesson in lessons(corpus, [99], regulating=0)]
    return (panel.log_odds(examples, ())[BLEND] > 0).tolist()
