"""Proteins and their interactions. Plotly reports clicks only on markers, so each edge has one at its middle."""

import math
from collections.abc import Sequence

import networkx as nx
import numpy as np
import plotly.graph_objects as go

from app.web.figures.figure import BLUE, GREY, HIDDEN_AXIS, ORANGE, Point, Trace, figure, lines, plain
from app.web.figures.network_layout import WIDTH, name_sides, protein_places
from app.web.wording import one_line
from db.network import Edge

_LONGEST_NAME = 14
_LOOP = 9


def network_figure(edges: Sequence[Edge]) -> go.Figure:
    """The `customdata` of an edge's marker is its index."""
    graph = nx.Graph(edge.proteins for edge in edges)
    places = protein_places(graph)
    names = {key: name for edge in edges for key, name in zip(edge.proteins, edge.names, strict=True)}
    paths = [_path(*(places[protein] for protein in edge.proteins)) for edge in edges]

    def kind(curated: bool, name: str, colour: str, dash: str, symbol: str) -> list[Trace]:
        chosen = [index for index, edge in enumerate(edges) if edge.curated == curated]
        handles = {
            "x": [paths[index][len(paths[index]) // 2][0] for index in chosen],
            "y": [paths[index][len(paths[index]) // 2][1] for index in chosen],
            "mode": "markers",
            "marker": {"color": colour, "size": 8, "symbol": symbol},
            "customdata": [[index] for index in chosen],
            "hovertext": [_hover(edges[index]) for index in chosen],
            "hoverinfo": "text",
            "showlegend": False,
            "legendgroup": name,
        }
        drawn = lines((paths[index] for index in chosen), name, color=colour, dash=dash, width=2.4 if curated else 1.7)
        return [drawn | {"legendgroup": name}, handles]

    hubs_first = sorted(graph, key=graph.degree, reverse=True)
    sides = name_sides(places, {key: one_line(names[key], _LONGEST_NAME) for key in hubs_first})
    proteins = {
        "x": [places[key][0] for key in graph],
        "y": [places[key][1] for key in graph],
        "mode": "markers+text",
        "marker": {"color": GREY, "size": [7 + 2 * math.sqrt(graph.degree(key)) for key in graph]},
        "text": [plain(names[key], _LONGEST_NAME) if key in sides else "" for key in graph],
        "textposition": [sides.get(key, "top center") for key in graph],
        "textfont": {"size": 11},
        "hovertext": [plain(names[key]) for key in graph],
        "hoverinfo": "text",
        "showlegend": False,
        "cliponaxis": False,
        "unselected": {"marker": {"opacity": 1}, "textfont": {"color": GREY}},
    }
    traces = [
        *kind(False, "predicted", ORANGE, "dot", "diamond-open"),
        *kind(True, "curated", BLUE, "solid", "diamond"),
    ]
    height = max(240, *(round(y) + 40 for _, y in places.values()))
    axes = {
        name: HIDDEN_AXIS | {"fixedrange": False, "range": extent}
        for name, extent in (("xaxis", [0, WIDTH]), ("yaxis", [height, 0]))
    }
    return figure([*traces, proteins], height=height + 30, dragmode="pan", hovermode="closest", showlegend=True, **axes)


def _hover(edge: Edge) -> str:
    return f"{plain(' – '.join(edge.names))}<br>{'curated' if edge.curated else f'predicted, {edge.probability:.2f}'}"


def _path(start: Point, end: Point) -> list[Point]:
    """With its middle as the middle point. A homodimer's is a loop."""
    if start == end:
        turns = np.linspace(0, math.tau, 17)
        return [(start[0] + _LOOP * math.sin(turn), start[1] + _LOOP * (1 - math.cos(turn))) for turn in turns]
    return [start, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), end]
