"""Sentence splitting for biomedical prose, including text pasted from a PDF with its hard line wraps."""

import re
from itertools import pairwise

from ppi_core.document import Document, Sentence
from ppi_core.text.words import ABBREVIATIONS, has_word, uncoloured

_OPENERS = (
    "A Abstract Although An Background Conclusion Conclusions Discussion Here However In Introduction It Methods Our "
    "Results The These This To Using We"
)
_OPENER = re.compile(rf"(?:{'|'.join(_OPENERS.split()[1:])})(?=[\s,:])|A [a-z]{{2,}}\b(?<! and)(?<! or)|[A-Z]{{6,}}:")
_BULLET = re.compile(r"(?<![^\r\n])[ \t]*(?P<mark>[•*-]|(?P<number>\d{1,2})[.)])[ \t]+(?=[A-Za-z])")
# Protein names often open a sentence in lower case: p53, mTOR, c-Myc, beta-catenin.
_SENTENCE_START = re.compile(
    r"""["'“‘(\[]{0,2}(?:[^\Wa-z_]|[a-z]+(?:[A-Z\d]|-\w|\(\d))|[•©]|\(?(?:[ivx]{1,4}|[a-h])\)\s+[A-Z]"""
)
_CITATION = r"(?:\[[\d,\s–-]{1,30}\]|(?<=[a-z)]{2}\.)\d{1,3}(?:[,–-]\d{1,3})*)"
_GAP = re.compile(
    rf"""(?P<stop>[.!?]["'”’)\]]*{_CITATION}?)(?P<after>\s+)|(?<!\s)(?P<bare>[^\S\r\n]*[\r\n\u2029]\s*)"""
)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r[^\S\r\n]*\r|\u2029")
_LAST_WORD = re.compile(r"[\w.]*$")
_NEVER_LAST = frozenset(ABBREVIATIONS.split()) - {"al", "etc", "Nos", "No", "sp", "spp", "Inc", "resp"}
_JOURNAL_WORDS = (
    "Acad Biochem Biol Biophys Cell Chem Clin Commun Eur Exp Immunol J Lett Med Mol Natl Proc Res Sci Virol"
)
_JOURNAL_WORD = re.compile(rf"(?:{'|'.join(_JOURNAL_WORDS.split())})\b")
_OPEN_LINE = re.compile(r"(?:[-,(/]|\b(?:and|as|at|by|for|from|in|of|on|or|see|that|the|to|with))\Z")
# In "protein kinase A" and "cyclin A", the letter is not an article.
_TAKES_A_LETTER = re.compile(
    r"(?:[a-z](?:ase|in|en)|factor|group|type|class|chain|domain|subunit|site|complex|receptor|influenza|[A-Z\d])\Z"
)
_BRACKET = re.compile(r"[()\[\]]")
_WIDEST_WRAPPED_LINE = 160
_LONGEST_ASIDE = 600


def split_document(text: str, id: str) -> Document:
    """An untagged document whose sentences are exact slices of `text`."""
    sentences, start, plain = [], 0, uncoloured(text)
    bracketed, bullets = _bracketed(plain), _bullets(plain)
    item_starts, item_texts = {bullet.start("mark") for bullet in bullets}, {bullet.end() for bullet in bullets}
    cuts = [
        gap.span("after" if gap["stop"] else "bare")
        for gap in _GAP.finditer(plain)
        if gap.end() not in item_texts
        and _ends_sentence(plain, gap, bracketed=bool(bracketed[gap.end() - 1]), item_follows=gap.end() in item_starts)
    ]
    for end, following in [*cuts, (len(text), len(text))]:
        piece = text[start:end]
        if has_word(piece):
            sentences.append(Sentence(piece.strip(), start + len(piece) - len(piece.lstrip())))
        start = following
    return Document(id, tuple(sentences), text)


def _bracketed(text: str) -> bytearray:
    """Whether each character is within a short pair of brackets, where full stops mostly belong to a citation."""
    inside, opened = bytearray(len(text)), []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened and (length := bracket.start() - (start := opened.pop())) <= _LONGEST_ASIDE:
            inside[start : start + length] = b"\1" * length
    return inside


def _bullets(text: str) -> list[re.Match[str]]:
    """The marks of list items. A lone number in mid-sentence is none: it is the end of a wrapped "Fig. 3."."""
    found = list(_BULLET.finditer(text))
    numbered = [bullet for bullet in found if bullet["number"]]
    counting = {bullet for a, b in pairwise(numbered) if int(b["number"]) - int(a["number"]) == 1 for bullet in (a, b)}

    def continues_a_sentence(bullet: re.Match[str]) -> bool:
        before = text[max(0, bullet.start() - 20) : bullet.start()]
        line = before.rstrip()
        if _BLANK_LINE.search(before, len(line)):
            return False
        return line[-1:].isalnum() or _LAST_WORD.findall(line)[0].removesuffix(".") in _NEVER_LAST

    return [
        bullet for bullet in found if not bullet["number"] or bullet in counting or not continues_a_sentence(bullet)
    ]


def _ends_sentence(text: str, gap: re.Match[str], *, bracketed: bool, item_follows: bool) -> bool:
    if _BLANK_LINE.search(gap[0]):
        return True
    before = text[max(0, gap.start() - _WIDEST_WRAPPED_LINE) : gap.start()]
    after = text[gap.end() : gap.end() + _WIDEST_WRAPPED_LINE]
    if bracketed and not (gap["stop"] and _OPENER.match(after)):
        return False
    return item_follows or (_stop_ends_sentence if gap["stop"] else _line_ends_sentence)(before, after)


def _stop_ends_sentence(before: str, after: str) -> bool:
    last = _LAST_WORD.findall(before[-20:])[0]
    if last in _NEVER_LAST or not _SENTENCE_START.match(after):
        return False
    if _JOURNAL_WORD.fullmatch(last) and (after[0].isdigit() or _JOURNAL_WORD.match(after)):
        return False
    if last in ABBREVIATIONS.split():
        return bool(_OPENER.match(after)) or (last != "al" and after[0].isupper())
    is_initial = len(last) == 1 and last.isupper() and re.match(r"[A-Z]\.\s|(?:Coli|Typhi|Typhimurium)\b", after)
    return not is_initial


def _line_ends_sentence(before: str, after: str) -> bool:
    """A line break with no full stop is a hard wrap, unless a heading or an unwrapped line shows otherwise."""
    if _OPEN_LINE.search(before[-20:]) or (after.startswith("A ") and _TAKES_A_LETTER.search(before[-20:])):
        return False
    if _OPENER.match(after):
        return True
    unwrapped = any(len(line) == _WIDEST_WRAPPED_LINE and len(line.splitlines()) == 1 for line in (before, after))
    return unwrapped and after[:1].isupper()
