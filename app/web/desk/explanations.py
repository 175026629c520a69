"""Why the models answered as they did: attention on the trees, and the semantic parses."""

import streamlit as st

from app.web import session
from app.web.desk import attention
from app.web.desk.routes import Route
from app.web.desk.semantic_parses import semantic_parses
from app.web.tree_view import tree_view
from db.paper_view import PairView, PaperView


def tabs(paper: PaperView, pair: PairView, route: Route) -> None:
    trees, parses, _ = st.tabs(["Attention trees", "Semantic parses", "Neither"], key="why", on_change="rerun")
    if trees.open:
        with trees:
            tree_view(attention.explanation_of(pair))
        attention.prepare(session.viewer(), paper, route.ahead(paper, pair.id))
    if parses.open:
        with parses:
            semantic_parses(paper, pair, route)
