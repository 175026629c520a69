"""Trees drawn sideways with one row a word, so that a long sentence is only taller, never more crowded."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from app.web.figures.figure import HIDDEN_AXIS, Point, Trace, figure

_ROW_HEIGHT = 23


def positions(parents: Mapping[int, int], rows: Sequence[int]) -> dict[int, Point]:
    """Each node's depth and row. `rows` are the nodes that have their own; any other sits amid its children."""
    children = defaultdict(list)
    for node, parent in parents.items():
        children[parent if parent in parents else None].append(node)
    depths = dict.fromkeys(children[None], 0)
    for node in (downwards := list(depths)):
        downwards += children[node]
        depths |= dict.fromkeys(children[node], depths[node] + 1)
    heights: dict[int, float] = {node: row for row, node in enumerate(rows)}
    for node in reversed(downwards):
        if node not in heights:
            below = [heights[child] for child in children[node]]
            heights[node] = (min(below) + max(below)) / 2
    return {node: (depths[node], heights[node]) for node in parents}


def elbows(places: Mapping[int, Point], parents: Mapping[int, int], nodes: Iterable[int]) -> list[list[Point]]:
    """The line from each of the nodes' parents to it."""
    return [
        [places[parents[node]], (places[parents[node]][0], places[node][1]), places[node]]
        for node in nodes
        if parents[node] in places
    ]


def at(places: Mapping[int, Point], nodes: Sequence[int]) -> Trace:
    return {"x": [places[node][0] for node in nodes], "y": [places[node][1] for node in nodes]}


def sideways(traces: Sequence[Trace], places: Mapping[int, Point], **layout: Any) -> go.Figure:
    depth, last = (max(column) for column in zip(*places.values(), strict=True))
    top = 78
    return figure(
        traces,
        height=top + _ROW_HEIGHT * (last + 2),
        margin={"l": 0, "r": 0, "t": top, "b": 0, "autoexpand": False},
        xaxis=HIDDEN_AXIS | {"range": [-1.5, max(12, 1.5 * depth)]},
        yaxis=HIDDEN_AXIS | {"range": [last + 1, -1]},
        hovermode="closest",
        dragmode=False,
        **layout,
    )
