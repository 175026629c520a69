"""What an import left out or found wrong."""

import re
from collections import Counter
from dataclasses import dataclass, field

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MOST_KINDS = 100  # Some kinds are named after a type that the file gives.
_OTHER_KINDS = "Problems of further kinds"


def one_line(text: str) -> str:
    """For a message that quotes a file: no line break, and nothing that a terminal would take for a command."""
    return _CONTROL.sub("\ufffd", " ".join(text.split()))


@dataclass
class Report:
    """How often each kind of problem was met, and where first."""

    notes: Counter[str] = field(default_factory=Counter)
    first_places: dict[str, str] = field(default_factory=dict)

    def add(self, kind: str, place: str) -> None:
        if kind not in self.notes and len(self.notes) >= _MOST_KINDS:
            kind, place = _OTHER_KINDS, f"{kind}, {place}"
        self.notes[kind] += 1
        self.first_places.setdefault(kind, place)

    def include(self, other: "Report") -> None:
        self.notes.update(other.notes)
        self.first_places = other.first_places | self.first_places

    def lines(self) -> list[str]:
        places = self.first_places
        return [one_line(f"{kind}: {count:,} (first: {places[kind].strip()})") for kind, count in self.notes.items()]
