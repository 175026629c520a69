"""What the figures share."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go

from app.web.wording import one_line

Trace = dict[str, Any]
Point = tuple[float, float]
BLUE, ORANGE, GREY = "#1a73c7", "#d9780a", "#8b929c"
FIRST, SECOND = "#12917f", "#b548a0"
LEGEND_ABOVE = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 11}}
HIDDEN_AXIS = {"visible": False, "fixedrange": True}


def figure(traces: Sequence[Trace], **layout: Any) -> go.Figure:
    """Unvalidated and without Plotly's template, which together take ten times as long as the rest."""
    layout = {"template": {}, "margin": {"l": 0, "r": 0, "t": 30, "b": 0}, "legend": LEGEND_ABOVE} | layout
    return go.Figure({"data": [{"type": "scatter"} | trace for trace in traces], "layout": layout}, _validate=False)


def plain(text: str, most: int = 60) -> str:
    """Plotly reads its text as HTML, and fills in `%{...}`."""
    return escape(one_line(text, most), quote=False).replace("%", "&#37;")


def lines(paths: Iterable[Sequence[Point]], name: str | None, **line: Any) -> Trace:
    """Many lines as one trace. It is in the legend if it has a name."""
    points = [point for path in paths for point in (*path, (None, None))]
    trace = {"x": [x for x, _ in points], "y": [y for _, y in points], "mode": "lines", "line": line}
    return trace | {"name": name, "showlegend": bool(name), "hoverinfo": "skip"}
