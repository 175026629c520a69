"""A parse tree whose nodes are coloured by one model's attention."""

from collections.abc import Mapping

import plotly.graph_objects as go

from app.web.figures.figure import BLUE, FIRST, GREY, SECOND, Trace, lines, plain
from app.web.figures.sideways import at, elbows, positions, sideways
from ppi_core.pairs.explanation import Attention, Explanation
from ppi_core.pairs.names import TreeKind
from ppi_core.syntax.parse import Parse

# Weights multiplied down a tree are mostly small, so that is where the colours lie closest.
_STOPS = (0, 0.12, 0.4, 1)
_ON_LIGHT, _ON_DARK = ("#fff7d6", "#fec44f", "#e2670f", "#8c2d04"), ("#33261c", "#9c4a0c", "#f59b23", "#fff3b8")


def attention_tree(
    explanation: Explanation, model: str, kind: TreeKind, *, product: bool, folded: bool, dark: bool = False
) -> go.Figure:
    """`product` colours by the weights multiplied down from the root. `folded` leaves out what was not read.

    More attention is further from the page's own colour, which is `dark` or light.
    """
    parse, attention, path = explanation.parse, explanation.attention[model, kind], explanation.paths[kind]
    words = len(parse.words)
    all_parents = parse.heads if kind == "dependency" else parse.constituency_parents()
    parents = {node: parent for node, parent in enumerate(all_parents) if node in attention or not folded}
    inner = set(parents.values()) - set(range(words))
    rows = sorted(parents.keys() - inner, key=lambda node: node if node < words else parse.phrases[node - words].start)
    places = positions(parents, rows)
    proteins = explanation.first_words | explanation.second_words

    def nodes(chosen: list[int], name: str, marker: Trace) -> Trace:
        labels = [_label(parse, kind, node, node in inner, node in proteins) for node in chosen]
        return at(places, chosen) | {
            "name": name,
            "mode": "markers+text",
            "marker": marker,
            "text": labels,
            "textposition": ["top left" if node in inner else "middle right" for node in chosen],
            "textfont": {"size": [10 if node in inner else 14 for node in chosen]},
            "hovertext": [_hover(parse, kind, node, attention) for node in chosen],
            "hoverinfo": "text",
            "cliponaxis": False,
        }

    def ring(chosen: frozenset[int], name: str, symbol: str, colour: str) -> Trace:
        marker = {"symbol": f"{symbol}-open", "size": 19, "color": colour, "line": {"width": 2.5}}
        trace = {"name": name, "mode": "markers", "marker": marker, "hoverinfo": "skip"}
        return at(places, sorted(chosen & places.keys())) | trace

    read = [node for node in parents if node in attention]
    coloured = {
        "size": 13,
        "color": [attention[node].product if product else attention[node].local for node in read],
        "colorscale": list(zip(_STOPS, _ON_DARK if dark else _ON_LIGHT, strict=True)),
        "cmin": 0,
        "cmax": 1,
        "line": {"width": 1, "color": GREY},
        "colorbar": {"orientation": "h", "thickness": 8, "len": 0.45, "x": 1, "xanchor": "right", "y": 1}
        | {"yref": "container", "yanchor": "top", "ypad": 2, "tickvals": [0, 0.5, 1], "tickfont": {"size": 10}}
        | {"title": {"text": "attention", "side": "right", "font": {"size": 11}}, "outlinewidth": 0},
    }
    unread = nodes([node for node in parents if node not in attention], "not read", {"size": 6, "color": GREY})
    traces = [
        lines(elbows(places, parents, parents), None, color=GREY, width=0.8),
        lines(elbows(places, parents, (n for n in path if parents.get(n) in path)), "path", color=BLUE, width=3.5),
        ring(explanation.first_words, "protein 1", "circle", FIRST),
        ring(explanation.second_words, "protein 2", "square", SECOND),
        unread | {"opacity": 0.6},
        nodes(read, "read", coloured) | {"showlegend": False},
    ]
    title = {"text": f"{model}<br><sup>{kind} tree</sup>", "x": 0, "y": 1, "yanchor": "top", "pad": {"t": 14}}
    return sideways(traces, places, title=title | {"font": {"size": 14}})


def _label(parse: Parse, kind: TreeKind, node: int, inner: bool, protein: bool) -> str:
    if node >= len(parse.words):
        label, start, end = parse.phrases[node - len(parse.words)]
        return plain(label) if inner else f" {plain(' '.join(parse.words[start:end]), 36)} {_small(label)}"
    word = plain(parse.words[node], 30)
    role = parse.relations[node] if kind == "dependency" else parse.tags[node]
    return f"  {f'<b>{word}</b>' if protein else word}  {_small(role)}"


def _small(text: str) -> str:
    return f'<span style="font-size:10px;fill:{GREY}">{plain(text)}</span>'


def _hover(parse: Parse, kind: TreeKind, node: int, attention: Mapping[int, Attention]) -> str:
    if node >= len(parse.words):
        label, start, end = parse.phrases[node - len(parse.words)]
        rows = [f"<b>{plain(label)}</b>", plain(" ".join(parse.words[start:end]))]
        rows += [f"head word: {plain(parse.words[attention[node].word])}"] if node in attention else []
    else:
        rows = [f"<b>{plain(parse.words[node])}</b> {plain(parse.tags[node])}"]
        if kind == "dependency" and (head := parse.heads[node]) >= 0:
            rows.append(f"{plain(parse.relations[node])} of {plain(parse.words[head])}")
    if weights := attention.get(node):
        return "<br>".join(
            [*rows, f"among siblings: {weights.local:.3f}", f"down from the root: {weights.product:.3f}"]
        )
    return "<br>".join([*rows, "not read by this model"])
