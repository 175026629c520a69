"""Where a network's proteins and their names go, in pixels. It grows downwards, and so never gets more crowded."""

import math
from collections.abc import Mapping

import networkx as nx
import numpy as np

from app.web.figures.figure import Point

WIDTH = 700
_EDGE = 62
_MARGIN = np.array([84, 46])
_LETTER, _LINE = 6.2, 13
_MOST_EVEN = 60  # Kamada and Kawai's layout spreads a component more evenly than springs do, but in cubic time.


def protein_places(graph: nx.Graph) -> dict[str, Point]:
    """Each component is laid out alone and then shelved, largest first: springs would fling them apart."""
    places: dict[str, Point] = {}
    left = top = shelf = 0.0
    for component in sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True):
        points = _spread(graph, component)
        width, height = points.max(axis=0) + _MARGIN
        if left and left + width > WIDTH:
            left, top, shelf = 0.0, top + shelf, 0.0
        points += _MARGIN / 2 + (left, top)
        places |= {key: (float(x), float(y)) for key, (x, y) in zip(component, points, strict=True)}
        left, shelf = left + width, max(shelf, height)
    return places


def name_sides(places: Mapping[str, Point], names: Mapping[str, str]) -> dict[str, str]:
    """Above or below its protein, as Plotly spells it. A name that would cover an earlier one is left out."""
    sides, taken = {}, np.empty((0, 3))
    for key, name in names.items():
        (x, y), reach = places[key], _LETTER * len(name) / 2
        for side, middle in (("top center", y - _LINE), ("bottom center", y + _LINE)):
            if not np.any((abs(taken[:, 0] - x) < taken[:, 2] + reach) & (abs(taken[:, 1] - middle) < _LINE)):
                sides[key], taken = side, np.vstack([taken, (x, middle, reach)])
                break
    return sides


def _spread(graph: nx.Graph, component: list[str]) -> np.ndarray:
    """One row for each protein, from a corner at the origin."""
    if len(component) < 3:
        return np.array([(0.0, 0.0), (_EDGE, _LINE)])[: len(component)]
    part = nx.Graph()
    part.add_nodes_from(component)
    part.add_edges_from(graph.edges(component))
    found = nx.kamada_kawai_layout(part) if len(part) <= _MOST_EVEN else nx.spring_layout(part, seed=0)
    points = np.array([found[key] for key in component])
    points = points @ np.linalg.svd(points, full_matrices=False).Vh.T  # Its longest way across, to take less height.
    typical = np.median([math.dist(found[a], found[b]) for a, b in part.edges if a != b])
    points = (points - points.min(axis=0)) * _EDGE * max(1, (len(part) / 8) ** 0.25) / typical
    return points * min(1, (WIDTH - _MARGIN[0]) / points.max())
