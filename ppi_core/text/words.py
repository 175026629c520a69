"""Word splitting in the manner of the CRAFT treebank, on which the parsers are trained.

Hyphens and slashes are words of their own, so that `IL-2/IL-4` and `p53-dependent` have a word boundary wherever a
protein name may end. Decimals, abbreviations and words broken at the end of a line stay whole.
"""

import re
import unicodedata
from functools import lru_cache

Span = tuple[int, int]

ABBREVIATIONS = (
    "al approx ca cf Co Corp Dr Drs e.g Eq Eqs etc fig Fig figs Figs i.e i.m i.p i.v Inc Ltd No Nos Prof ref Ref refs "
    "Refs resp s.c sp spp St subsp Suppl var viz Vol vs"
)
# A hyphen at the end of a line is the author's own when one of these stands before or after it.
_COMPOUND_HEADS = "alpha beta gamma delta kappa anti non self wild two cell protein"
_COMPOUND_TAILS = (
    "activated activating alpha associated based beta binding bound containing coupled deficient dependent derived "
    "gamma independent induced inducible interacting kinase like linked mediated null positive negative protein "
    "receptor regulated related responsive sensitive specific stimulated tagged terminal terminus treated type"
)

_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufeff"
_LINE_BREAK = r"[ \t]*(?:\r\n?|\n)[ \t]*"
_NOT_AFTER_HEAD = "".join(rf"(?<!\b{head})" for head in _COMPOUND_HEADS.split())
_BROKEN_WORD = (
    rf"(?:\u00ad{_LINE_BREAK}|(?=[-\u2010]{_LINE_BREAK})(?<=[A-Za-z][a-z]){_NOT_AFTER_HEAD}[-\u2010]{_LINE_BREAK}"
    rf"(?!(?:and|or|{'|'.join(_COMPOUND_TAILS.split())})\b)(?=[a-z]{{2,}}\b))"
)
# The lookaheads at the start of a branch change no match. They spare most words the branch.
_WORD = re.compile(
    rf"""
      (?=[A-Za-z]{{1,8}}+\.)(?:{"|".join(map(re.escape, ABBREVIATIONS.split()))})\.(?!\s*$)
    | [A-Z]\.(?=\s+[a-z]{{3,}}\b)                                                     # E. coli
    | ['’]s\b
    | [^\W_]+ (?: (?:{_BROKEN_WORD} | (?<=\d)\.(?=\d) | (?<=\d),(?=\d{{3}}\b) | [{_INVISIBLE}]+) [^\W_]+
                | [\u0300-\u036f]+ [^\W_]* )*
    | [^\s\x00-\x1f\x7f{_INVISIBLE}]
    """,
    re.VERBOSE,
)
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")  # As `grep --color` writes them.
_WORD_BREAK = re.compile(rf"[-\u2010\u00ad]{_LINE_BREAK}|[{_INVISIBLE}]")
_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau"
_PLAIN = str.maketrans(
    {chr(0x3B1 + index): name for index, name in enumerate(_GREEK.split())}
    | {"Δ": "Delta", "ω": "omega", "ß": "beta"}
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("‘’′", "'")
    | dict.fromkeys("“”", '"')
)


def uncoloured(text: str) -> str:
    """With spaces in place of a terminal's colour codes, so that offsets stand."""
    return COLOUR_CODE.sub(lambda code: " " * len(code[0]), text) if "\x1b" in text else text


def split_words(text: str) -> list[Span]:
    return [match.span() for match in _WORD.finditer(uncoloured(text))]


def count_words(text: str) -> int:
    return sum(1 for _ in _WORD.finditer(uncoloured(text)))


def has_word(text: str) -> bool:
    return _WORD.search(uncoloured(text)) is not None


def word_form(written: str) -> str:
    """A word without the line break or the invisible characters inside it."""
    return written if written.isalnum() else _WORD_BREAK.sub("", written)


@lru_cache(maxsize=1 << 16)
def plain_spelling(word: str) -> str:
    """The spelling that models read. Most of the corpora are ASCII, so `κB` is read as their `kappaB`."""
    return unicodedata.normalize("NFKC", word).translate(_PLAIN)
