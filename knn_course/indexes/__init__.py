"""Vector indexes: approximate searches that learn from the stored rows where to look.

    InvertedLists(cells, probes)             measure only the rows in the nearest few cells
    ProductQuantization(pieces, shortlist)   guess all distances from short codes; measure the best
    NeighborGraph(links, beam)               walk from row to row, toward the query

Pass one wherever a `search` is asked for. Each only picks candidates, and `approximate` measures
them. `quality` tells how many of the true neighbors that finds, and for how much work.
"""

from ..approximate import Quality, quality
from .graph import GraphIndex, NeighborGraph, walk
from .inverted_lists import InvertedLists, ListIndex
from .quantization import CodeIndex, ProductQuantization

__all__ = [
    "CodeIndex",
    "GraphIndex",
    "InvertedLists",
    "ListIndex",
    "NeighborGraph",
    "ProductQuantization",
    "Quality",
    "quality",
    "walk",
]
