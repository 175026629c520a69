"""A document's text from its pieces, and the reverse: what a format of sentences must keep to rebuild the text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ppi_core.document import Document, Sentence
from ppi_core.formats import limits
from ppi_core.text.sentences import split_document
from ppi_core.text.words import has_word


class Piece(NamedTuple):
    """A stretch of the text: one sentence, or a passage that is yet to be split."""

    start: int
    end: int
    section: str = ""
    is_sentence: bool = False
    id: str | None = None


@dataclass
class Layout:
    pieces: list[Piece] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    length: int = 0

    def write(self, text: str) -> None:
        """Append text without saying what it is."""
        self.parts.append(text)
        self.length += len(text)

    def add(self, text: str, section: str, offset: int | None = None) -> int:
        """Append a passage, at `offset` if that is still free, and return where it starts."""
        self.write("\n" * self._gap_to(offset))
        return self._append(text, Piece(0, 0, section))

    def add_sentence(self, text: str, offset: int | None, fields: Mapping[str, str]) -> int:
        """Append a sentence with its `sentence_fields`, and return where it starts."""
        section, gap = fields.get("section", ""), self._gap_to(offset)
        before = fields.get("before", "")
        previous = self.pieces[-1].section if self.pieces else section
        self.write(before if len(before) == gap else _usual_gap(previous, section, gap))
        start = self._append(text, Piece(0, 0, section, True, fields.get("id")))
        self.write(fields.get("after", ""))
        return start

    def text(self) -> str:
        return "".join(self.parts)

    def sentences(self, text: str) -> list[Sentence]:
        sentences = []
        for start, end, section, is_sentence, id in self.pieces:
            piece = text[start:end]
            if not is_sentence:
                split = split_document(piece, "").sentences
                sentences += [replace(each, offset=start + each.offset, section=section) for each in split]
            elif has_word(piece):
                sentences.append(Sentence(piece, start, id=id, section=section))
        return sentences

    def _gap_to(self, offset: int | None) -> int:
        if offset is not None and self.length <= offset < limits.DOCUMENT_CHARACTERS:
            return offset - self.length
        return 1 if self.length else 0

    def _append(self, text: str, piece: Piece) -> int:
        start = self.length
        self.write(text)
        self.pieces.append(piece._replace(start=start, end=self.length))
        return start


def sentence_fields(document: Document) -> Iterator[tuple[Sentence, dict[str, str]]]:
    """Each sentence with its id, its section and any unusual text around it, where it has them."""
    end, previous = 0, None
    for sentence in document.sentences:
        before = document.text[end : sentence.offset]
        end = sentence.offset + len(sentence.text)
        usual = _usual_gap((previous or sentence).section, sentence.section, len(before))
        fields = {
            "id": sentence.id,
            "section": sentence.section,
            "before": "" if before == usual else before,
            "after": document.text[end:] if sentence is document.sentences[-1] else "",
        }
        yield sentence, {key: value for key, value in fields.items() if value}
        previous = sentence


def _usual_gap(previous_section: str, section: str, length: int) -> str:
    return (" " if section == previous_section else "\n") * length
