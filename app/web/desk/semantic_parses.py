"""The HVS model's n-best list for the sentence on the desk."""

from functools import lru_cache

import streamlit as st

from app.resources import models
from app.web import markup
from app.web.components.chart import chart
from app.web.components.mounting import Event
from app.web.components.rows import Row, rows
from app.web.desk.routes import Route
from app.web.desk.saving import save
from app.web.figures.semantic_tree import semantic_tree
from app.web.wording import one_line
from db.paper_view import PairView, PaperView
from ppi_core.document import Sentence
from ppi_core.hvs.parses import HVS_MODELS, NBest, SemanticParse
from ppi_core.labels import Details

_PARSER, *_RERANKERS = HVS_MODELS


def semantic_parses(paper: PaperView, pair: PairView, route: Route) -> None:
    sentence = pair.sentence
    n_best = _n_best(models()().bundle.id, sentence)
    left, right = st.columns(2)
    with left:
        order = st.segmented_control(
            "Order", HVS_MODELS, default=_RERANKERS[0], required=True, key="reranker", label_visibility="collapsed"
        )
        ranked = sorted(range(len(n_best.parses)), key=lambda index: n_best.parses[index].ranks[order])
        place = sentence.id, len(n_best.parses), order
        picked_at, picked = st.session_state.get("picked parse", (None, 0))
        chosen = picked if picked_at == place else ranked[0]

        def pick(event: Event) -> None:
            st.session_state["picked parse"] = place, event["id"]

        body = [_row(index, n_best.parses[index], sentence) for index in ranked]
        rows(
            "parses",
            [f"Interactions of {'the one parse' if len(body) == 1 else f'{len(body)} parses'}", *HVS_MODELS],
            body,
            current=chosen,
            height=300,
            on_pick=pick,
        )
        markup.notice("Each model's rank for the parse. ▲ and ▼ say how far a reranker moved it.", "quiet")
        parse = n_best.parses[chosen]
        wanted = {(interaction.a, interaction.b) for interaction in parse.interactions}
        # Accepting again would replace the details of a decision that already says yes.
        pairs = [
            p for p in paper.pairs.values() if (p.a.id, p.b.id) in wanted and not (p.mine and p.mine.answer == "yes")
        ]
        st.button(
            f"Accept this parse's interactions ({len(pairs)} new)",
            key=f"accept-{sentence.id}-{chosen}",
            shortcut="A",
            disabled=not pairs,
            on_click=save,
            args=(route if pair in pairs else None, paper, pair, pairs, "yes", Details(), False),
        )
        numbers = {"log probability": parse.log_probability, **parse.features}
        numbers |= {f"score by {name}": parse.scores[name] for name in _RERANKERS}
        rows("features", ["Feature", "Value"], [Row(None, [name, f"{value:.3f}"]) for name, value in numbers.items()])
    with right:
        markup.notice("Each word's stack is its path from SS. DUMMY marks a word that carries no meaning.", "quiet")
        chart(semantic_tree(n_best.tokens, parse), "semantic-tree", "The chosen parse as a tree")


def _row(index: int, parse: SemanticParse, sentence: Sentence) -> Row:
    names = {mention.id: mention.text for mention in sentence.mentions}
    found = "; ".join(f"{names[i.a]} – {names[i.b]} ({i.category.lower()})" for i in parse.interactions)

    def moved(model: str) -> str:
        places = parse.ranks[_PARSER] - parse.ranks[model]
        return f"{parse.ranks[model]} {'▲' if places > 0 else '▼'}{abs(places)}" if places else str(parse.ranks[model])

    return Row(index, [one_line(found) or "None", *map(moved, HVS_MODELS)])


@lru_cache(maxsize=32)
def _n_best(bundle: str, sentence: Sentence) -> NBest:
    return models()().semantic_parses(sentence)
