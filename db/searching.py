"""Searching text alike in both databases, whatever the server's locale."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Text, cast, func
from sqlalchemy.orm import InstrumentedAttribute

from db.values import Prose

_ASCII_FOLDING = Text().with_variant(Text(collation="C"), "postgresql")


def has_words(column: InstrumentedAttribute[str], words: Sequence[str]) -> ColumnElement[bool]:
    """The words stand in the text in this order, in either case."""
    pattern = "%".join(re.sub(r"[/%_]", r"/\g<0>", word) for word in words)
    # The database folds only ASCII, so the other letters that are sought are spelled out.
    cases = {
        form: letter.upper().lower()
        for letter in pattern
        if not letter.isascii() and len(letter.upper()) == len(letter.upper().lower()) == 1
        for form in (letter, letter.upper())
    }
    text: Any = func.lower(cast(column, _ASCII_FOLDING), type_=Prose)
    if cases:
        text = func.translate(text, "".join(cases), "".join(cases.values()), type_=Prose)
    return text.contains("".join(cases.get(c, c.lower() if c.isascii() else c) for c in pattern), escape="/")
