"""Line charts: losses while training, and an evaluation's curves."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import plotly.graph_objects as go

from app.web.figures.figure import GREY, Point, figure, lines

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999")
_DASHES = ("solid", "solid", "dash", "dot")


def line_chart(
    curves: Mapping[str, Sequence[Point]], x: str, y: str, *, unit: bool = False, diagonal: bool = False
) -> go.Figure:
    """With `unit`, both axes run from 0 to 1. The first curve is drawn thicker."""
    traces = [
        lines([points], name, color=colour, width=1.5 if number else 3, dash=_DASHES[number % len(_DASHES)])
        | {"hoverinfo": "x+y+name"}
        for number, ((name, points), colour) in enumerate(zip(curves.items(), cycle(_COLOURS)))
    ]
    guide = [lines([[(0, 0), (1, 1)]], None, color=GREY, width=1, dash="dash")] if diagonal else []
    extent = {"range": [0, 1.01]} if unit else {"rangemode": "tozero"}
    axes = {name: extent | {"title": {"text": title}} for name, title in (("xaxis", x), ("yaxis", y))}
    return figure([*guide, *traces], height=400 if unit else 240, showlegend=True, **axes)
