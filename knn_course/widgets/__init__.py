"""Figures to play with in a notebook, one call each. Make that call the last line of a cell.

    surface(X, y)             k, p, weights and feature scale on a decision surface
    bandwidth(X, y)           the width of Gaussian weights, in regression
    density_bandwidth(X)      the width of a kernel density's bumps
    dimension()               how distances crowd together as features are added
    tree_query(tree, query)   a k-d tree search, step by step
    graph_walk(index, query)  a search on a neighbor graph, step by step
    condensing(X, y)          Hart's condensing, step by step
    playground()              add, drag and remove examples with the mouse

The controls need a running notebook. On GitHub and in the book, each shows its first picture.
"""

from . import _requirements  # noqa: F401
from .board import Playground, playground
from .explorer import Explorer
from .sliders import (
    bandwidth,
    condensing,
    density_bandwidth,
    dimension,
    graph_walk,
    surface,
    tree_query,
)

__all__ = [
    "Explorer",
    "Playground",
    "bandwidth",
    "condensing",
    "density_bandwidth",
    "dimension",
    "graph_walk",
    "playground",
    "surface",
    "tree_query",
]
