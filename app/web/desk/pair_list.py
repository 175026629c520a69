"""The pairs beside the text."""

import streamlit as st

from app.web import session
from app.web.components.rows import Row, bar, chip, rows
from app.web.desk.routes import go
from app.web.wording import one_line
from db.paper_view import PairView, PaperView
from ppi_core.labels import ANSWERS

GROUP, SENTENCE, PAPER = "These two proteins", "This sentence", "Whole paper"
STATUS_WORDS: dict[str, str] = {**{str(answer): word for answer, word in ANSWERS.items()}, "disputed": "disputed"}
_MOST_LISTED = 200


def pair_list(paper: PaperView, chosen: PairView, default: str, height: int) -> list[PairView]:
    """Returns the pairs that are listed."""
    scope = st.segmented_control(
        "Pairs to list",
        [GROUP, SENTENCE, PAPER],
        default=default,
        required=True,
        key=f"listed {default}",
        label_visibility="collapsed",
        size="small",
    )
    group = chosen.group
    pairs = [
        pair
        for pair in paper.pairs.values()
        if scope == PAPER or (pair.sentence.id == chosen.sentence.id if scope == SENTENCE else pair.group == group)
    ]
    first = pairs.index(chosen) // _MOST_LISTED * _MOST_LISTED
    listed = pairs[first : first + _MOST_LISTED]
    count = f"{len(pairs):,}" if listed == pairs else f"{first + 1:,} to {first + len(listed):,} of {len(pairs):,}"
    body = [
        Row(
            pair.id,
            [
                f"{pair.a.text} – {pair.b.text}",
                bar(pair.probability),
                chip(STATUS_WORDS.get(pair.status, ""), pair.status),
            ],
            one_line(pair.sentence.text) if scope == GROUP else "",
        )
        for pair in listed
    ]
    columns = [f"Pairs ({count})", "" if session.viewer().blind else "Probability", "Decision"]
    rows("pairs", columns, body, current=chosen.id, height=height - 2, on_pick=lambda event: go(paper.id, event["id"]))
    return listed
