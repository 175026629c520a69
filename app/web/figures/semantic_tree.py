"""An HVS parse: its stacks, joined where they share a prefix, as a tree over the words."""

from collections.abc import Sequence

import plotly.graph_objects as go

from app.web.figures.figure import BLUE, FIRST, GREY, Trace, lines, plain
from app.web.figures.sideways import at, elbows, positions, sideways
from ppi_core.hvs.parses import SemanticParse, Token

_DUMMY = "DUMMY"


def semantic_tree(tokens: Sequence[Token], parse: SemanticParse) -> go.Figure:
    """Each token pushes the top of its stack, so the nodes are the tokens, and one more for the root."""
    root = len(tokens)
    parents, lineage = {root: -1}, [root]
    for node, stack in enumerate(parse.stacks):
        del lineage[max(1, len(stack) - 1) :]
        parents[node] = lineage[-1]
        lineage.append(node)
    places = positions(parents, [root, *range(root)])
    stacks = [*parse.stacks, parse.stacks[0][:1]]

    def nodes(chosen: list[int], name: str, colour: str, size: int, symbol: str = "circle") -> Trace:
        concepts = [f'<span style="font-size:11px;fill:{colour}">{plain(stacks[node][-1])}</span>' for node in chosen]
        words = [plain(tokens[node].text, 40) if node < root else "" for node in chosen]
        return at(places, chosen) | {
            "name": name,
            "mode": "markers+text",
            "marker": {"color": colour, "size": size, "symbol": symbol},
            "text": [f"  {word}  {concept}" for word, concept in zip(words, concepts, strict=True)],
            "textposition": "middle right",
            "textfont": {"size": 14},
            "hovertext": [plain(" › ".join(stacks[node]), 120) for node in chosen],
            "hoverinfo": "text",
        }

    idle = [node for node in parents if stacks[node][-1] == _DUMMY]
    proteins = [node for node in range(root) if tokens[node].mentions and stacks[node][-1] != _DUMMY]
    traces = [
        lines(elbows(places, parents, parents), None, color=GREY, width=1),
        nodes(proteins, "protein", FIRST, 12),
        nodes(sorted(parents.keys() - {*idle, *proteins}), "keyword or root", BLUE, 11, "diamond"),
        nodes(idle, "no meaning", GREY, 6) | {"opacity": 0.6},
    ]
    return sideways(traces, places)
