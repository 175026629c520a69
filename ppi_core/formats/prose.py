"""The text of citations and articles, laid out alike whichever format brought it."""

import re

_SPACING = re.compile(r"[\t\r\n][ \t\r\n]*| [ \t\r\n]+")  # A lone space is left as it is, which is faster.
_SECTION_CODES = {
    "front": "Title",
    "intro": "Introduction",
    "discuss": "Discussion",
    "concl": "Conclusions",
    "fig": "Figure",
    "ref": "References",
    "suppl": "Supplement",
    "paragraph": "",
}


def unwrapped(text: str) -> str:
    """Without the line wraps and indentation that the file's layout added."""
    return _SPACING.sub(" ", text).strip()


def section_name(written: str) -> str:
    """`Results`, from a heading such as `3. RESULTS` or from a BioC passage type."""
    name = re.sub(r"^(?:\d+(?:\.\d+)*\.?|[IVX]+\.) ", "", unwrapped(written)).rstrip(".:")
    return _SECTION_CODES.get(name.lower(), name.capitalize() if name.isupper() or name.islower() else name)
