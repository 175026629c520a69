from itertools import combinations

import networkx as nx
import pytest

from app.web.figures.network import network_figure
from app.web.figures.network_layout import WIDTH, name_sides, protein_places
from db.network import Edge

GRAPHS = {
    "a homodimer": nx.Graph([(0, 0)]),
    "a hub": nx.star_graph(150),
    "a chain": nx.path_graph(50),
    "a complex": nx.complete_graph(8),
    "many pairs": nx.Graph((2 * n, 2 * n + 1) for n in range(100)),
}


@pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)
def test_every_protein_has_a_place_of_its_own_within_the_width(graph):
    places = protein_places(nx.relabel_nodes(graph, str))
    assert len({(round(x), round(y)) for x, y in places.values()}) == len(graph)
    assert all(0 < x < WIDTH and y > 0 for x, y in places.values())


def test_separate_interactions_are_all_named_however_many_there_are():
    places = protein_places(nx.relabel_nodes(GRAPHS["many pairs"], str))
    assert name_sides(places, dict.fromkeys(places, "beta-catenin")).keys() == places.keys()


def test_a_name_moves_below_and_then_gives_way_to_earlier_ones():
    places = {"hub": (100, 100), "near": (110, 100), "nearer": (105, 101), "far": (300, 100)}
    sides = name_sides(places, dict.fromkeys(places, "MDM2"))
    assert sides == {"hub": "top center", "near": "bottom center", "far": "top center"}


def test_names_are_drawn_as_text():
    edges = [Edge(pair, pair, True, None) for pair in combinations(("<b>A</b>", "%{x}", "B&C"), 2)]
    assert set(network_figure(edges).data[-1].text) == {"&lt;b&gt;A&lt;/b&gt;", "&#37;{x}", "B&amp;C"}
