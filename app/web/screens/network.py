"""Curated and predicted interactions, and the evidence for each."""

from functools import lru_cache

import streamlit as st

from app.resources import store
from app.web import session
from app.web.components.rows import Row, bar, chip, rows
from app.web.figures.network import network_figure
from app.web.next_step import next_step
from app.web.screens.navigation import open_paper
from app.web.wording import one_line
from db.network import Edge, edges, evidence
from db.paper_view import paper_of

_MOST = 100


def _evidence(edge: Edge, threshold: float) -> None:
    body = [
        Row(
            e.pair_id,
            [one_line(e.sentence, 500), chip("curated", "yes") if e.status == "yes" else bar(e.probability)],
            f"PMID {e.pmid}" if e.pmid else one_line(e.paper, 80),
        )
        for e in evidence(store(), session.viewer(), edge.proteins, threshold)
    ]
    st.caption("Click a sentence to review it.")
    if picked := rows("evidence", [one_line(" – ".join(edge.names), 40), ""], body, height=540):
        open_paper(paper_of(store(), picked["id"]) or 0, picked["id"])


viewer = session.begin_page("Network")
with st.container(horizontal=True, gap="large"):
    protein = st.text_input("Around one protein", key="around", bind="query-params")
    threshold = st.slider(
        "Least probability of a predicted edge",
        0.0,
        1.0,
        0.7,
        0.05,
        key="least",
        bind="query-params",
        disabled=viewer.blind,
    )
found = tuple(edges(store(), viewer, threshold, protein, most=_MOST))
if not found:
    next_step("There is no interaction to draw. Accept some pairs, or change the protein or the probability.", "review")
    st.stop()

curated = sum(edge.curated for edge in found)
cut = f" Only the newest and the most likely {_MOST} are drawn: name a protein to see the rest."
st.caption(
    f"{curated} curated, {len(found) - curated} predicted.{cut if _MOST in (curated, len(found) - curated) else ''}"
)
left, right = st.columns([2, 1])
chart = left.plotly_chart(
    st.session_state.setdefault("draw network", lru_cache(1)(network_figure))(found),
    key=f"network-{abs(hash(found))}",
    on_select="rerun",
    selection_mode="points",
    config={"displaylogo": False},
    alt="The network of interactions",
)
clicked = [point["customdata"] for point in chart.selection.points if "customdata" in point]
with right, st.container(key="edge"):
    index = st.selectbox(
        "Edge",
        range(len(found)),
        clicked[0][0] if clicked else None,
        lambda index: " – ".join(found[index].names),
        placeholder="Click an edge's diamond, or choose here",
        label_visibility="collapsed",
    )
    if index is not None:
        _evidence(found[index], threshold)
