"""How far a run has come."""

from dataclasses import dataclass, field

from ppi_core.streaming.chunks import Chunk, Place

_MOST_REFUSALS_KEPT = 1000


@dataclass
class Progress:
    """`refused` counts the documents past a limit and the files that broke off. `refusals` names the first of them."""

    place: Place = field(default_factory=Place)
    documents: int = 0
    pairs: int = 0
    refused: int = 0
    refusals: list[str] = field(default_factory=list)

    def add(self, judged: Chunk) -> None:
        self.place = judged.end or self.place
        self.documents += len(judged.documents)
        self.pairs += sum(len(sentence.pairs) for document in judged.documents for sentence in document.sentences)
        self.refused += len(judged.refusals)
        self.refusals += judged.refusals[: _MOST_REFUSALS_KEPT - len(self.refusals)]
