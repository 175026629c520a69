"""Sentences as the lists of words that a parser takes. One past the limit goes to `on_refusal` and is left out."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ppi_core.document import Document
from ppi_core.errors import InputError
from ppi_core.formats.source import Source
from ppi_core.limits import MOST_WORDS, check_length

OnRefusal = Callable[[InputError], None]


class WordList(NamedTuple):
    text: str
    words: list[str]


def split_sentences(documents: Iterable[Document], on_refusal: OnRefusal) -> Iterator[WordList]:
    for document in documents:
        for sentence in document.sentences:
            try:
                check_length(document, sentence)
            except InputError as error:
                on_refusal(error)
            else:
                yield WordList(sentence.text, sentence.words)


def read_pretokenized(source: Source, on_refusal: OnRefusal) -> Iterator[WordList]:
    """One sentence a line, with spaces between its words."""
    if not source.text.strip():
        raise source.error("It holds no text. Give it one sentence a line.")
    for place, line in source.lines():
        words = line.split(maxsplit=MOST_WORDS)
        if len(words) > MOST_WORDS:
            on_refusal(source.error(f"It has more words than the limit of {MOST_WORDS:,}. Break it up.", place))
        else:
            yield WordList(line, words)
