"""The order in which pairs come to the desk. The pair on the desk is in the URL, so only the curator changes it."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Protocol

import streamlit as st

from app.resources import store
from app.web import session
from db.paper_view import PaperView, paper_of
from db.queue import Filters, upcoming
from db.standing import OPEN

_AHEAD = 2


class Route(Protocol):
    def ahead(self, paper: PaperView, pair_id: int) -> list[int]:
        """A few pairs that are likely to follow this one."""

    def leave(self, paper: PaperView, pair_id: int, decided: Container[int] = ()) -> None:
        """Move on from this pair. `decided` were since `paper` was read. Leaving twice ends at the same place."""

    def start(self) -> None:
        """Put a first pair on the desk, if there is one."""


def go(paper_id: int | None, pair_id: int | None) -> None:
    """Both change in one step, so that the browser's history holds no pair with the wrong paper."""
    wanted = {"pair": pair_id, "paper": paper_id}
    if changed := {name: str(id) for name, id in wanted.items() if id and id != session.number_in_url(name)}:
        st.query_params.update(changed)
    for name in (name for name, id in wanted.items() if id is None):
        st.query_params.pop(name, None)


def clear_desk() -> None:
    go(None, None)
    trail().clear()


def go_back() -> None:
    if trail():
        go(*trail().pop())


def trail() -> list[tuple[int, int]]:
    return st.session_state.setdefault("trail", [])


def _note(paper_id: int, pair_id: int) -> None:
    if trail()[-1:] != [(paper_id, pair_id)]:
        trail().append((paper_id, pair_id))


class ThroughPaper:
    """One paper's undecided pairs, as they are ranked."""

    def ahead(self, paper: PaperView, pair_id: int) -> list[int]:
        return self._undecided_after(paper, pair_id)[:_AHEAD]

    def leave(self, paper: PaperView, pair_id: int, decided: Container[int] = ()) -> None:
        if following := next((id for id in self._undecided_after(paper, pair_id) if id not in decided), None):
            _note(paper.id, pair_id)
            go(paper.id, following)

    def start(self) -> None:
        pass

    def _undecided_after(self, paper: PaperView, pair_id: int) -> list[int]:
        ids = list(paper.pairs)
        place = ids.index(pair_id)
        return [id for id in ids[place + 1 :] + ids[:place] if paper.pairs[id].status == OPEN]


@dataclass(frozen=True)
class ThroughQueue:
    """A project's queue, less the pairs that were passed in this tab."""

    filters: Filters

    @property
    def passed(self) -> set[int]:
        return st.session_state.setdefault("passed", {}).setdefault((session.viewer(), self.filters), set())

    def ahead(self, paper: PaperView, pair_id: int) -> list[int]:
        """As the queue stood when it was last read."""
        return [id for id in st.session_state.get("queued", ()) if id != pair_id][:_AHEAD]

    def leave(self, paper: PaperView, pair_id: int, decided: Container[int] = ()) -> None:
        self.passed.add(pair_id)
        _note(paper.id, pair_id)
        self.start()

    def start(self) -> None:
        passed = self.passed
        queue = upcoming(store(), session.viewer(), self.filters, len(passed) + _AHEAD + 1)
        passed.intersection_update(queue)
        queued = st.session_state["queued"] = [id for id in queue if id not in passed]
        go(*((paper_of(store(), queued[0]), queued[0]) if queued else (None, None)))
