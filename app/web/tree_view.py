"""Any two models' trees for one pair, side by side."""

import streamlit as st

from app.web.components.chart import chart
from app.web.figures.attention_tree import attention_tree
from ppi_core.pairs.explanation import Explanation
from ppi_core.pairs.names import DUAL, VOTE, VOTERS, TreeKind

_TREES: dict[str, list[tuple[str, TreeKind]]] = {
    name: [(name, "dependency" if name.startswith("dep") else "constituency")] for name in VOTERS
}
_TREES[f"{VOTE} (its four voters)"] = [tree for trees in _TREES.values() for tree in trees]
_TREES |= {f"{DUAL}, dependency tree": [(DUAL, "dependency")], f"{DUAL}, constituency tree": [(DUAL, "constituency")]}
_WEIGHTS = {"product": "Down from the root", "local": "Among siblings"}
_MOST_WORDS_WHOLE = 200


def tree_view(explanation: Explanation) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        weight = st.segmented_control(
            "Weight",
            list(_WEIGHTS),
            default="product",
            format_func=_WEIGHTS.__getitem__,
            required=True,
            key="weight",
            label_visibility="collapsed",
            size="small",
            persist_state="session",
        )
        folded = st.toggle("Only the nodes that were read", key="folded", persist_state="session")
    for side, column in enumerate(st.columns(2)):
        with column:
            choice = st.selectbox(
                ("Left model", "Right model")[side],
                list(_TREES),
                side,
                key=f"tree {side}",
                label_visibility="collapsed",
                persist_state="session",
            )
            for place, (model, kind) in enumerate(_TREES[choice]):
                _tree(explanation, model, kind, weight, folded, f"tree-{side}-{place}")


def _tree(explanation: Explanation, model: str, kind: TreeKind, weight: str, folded: bool, key: str) -> None:
    folded = folded or len(explanation.parse.words) > _MOST_WORDS_WHOLE
    dark = st.context.theme.type == "dark"
    figure = attention_tree(explanation, model, kind, product=weight == "product", folded=folded, dark=dark)
    chart(figure, key, f"The {kind} tree of {model}")
