"""The largest sentence that is judged. The time grows with the cube of its words, and of its proteins in a list."""

from ppi_core.document import Document, Sentence
from ppi_core.errors import InputError
from ppi_core.formats.report import one_line
from ppi_core.text.words import count_words

MOST_WORDS = 3000
MOST_PROTEINS = 100


def check_limits(document: Document) -> None:
    for sentence in document.sentences:
        check_length(document, sentence)
        _check_count(_place(document, sentence), len(sentence.mentions), MOST_PROTEINS, "proteins")


def check_length(document: Document, sentence: Sentence) -> None:
    if len(sentence.text) > MOST_WORDS:
        _check_count(_place(document, sentence), count_words(sentence.text), MOST_WORDS, "words")


def _check_count(sentence: str, count: int, most: int, unit: str) -> None:
    if count > most:
        raise InputError(
            f"{one_line(sentence)} has {count:,} {unit}, and the limit is {most:,}. "
            "Break it up with full stops or blank lines."
        )


def _place(document: Document, sentence: Sentence) -> str:
    return f"{document.id}: the sentence at character {sentence.offset}"
