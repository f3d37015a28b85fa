"""Picking each query's best few scores out of thousands, without sorting them.

Cut the rows into tiles, and pile the tiles into stacks. The minimum down through a stack takes one
fast pass, and leaves one number for each column. The k smallest of those minima belong to k
different rows, so the k-th of them gives a limit. Only the few columns whose minimum is within the
limit need a second look.
"""

import numpy as np

from .._support.types import Array, Ints
from .rank import kth_smallest
from .screens import BLANK, Screen
from .shortlist import limit_pairs

DEPTH = 16  # tiles in a stack, at most


class TooCoarse(Exception):
    """A screen of short floats let far more rows through than were asked for."""


class Tiles:
    """m rows as `count` tiles of `width` rows, about `widest` at most, in stacks of `depth`."""

    def __init__(self, m: int, widest: int) -> None:
        needed = max(4, -(-m // widest))
        self.m, self.depth = m, min(DEPTH, 2 ** (needed.bit_length() - 1))
        self.count = _rounded_up(needed, self.depth)
        self.width = _rounded_up(-(-m // self.count), 8)  # processors take 8 floats at a time

    def sift(self, screen: Screen, Q: Array, k: int) -> tuple[Ints, Ints]:
        """The pairs (query, row) whose scores are within the screen's limit."""
        score, limit = screen.prepare(Q)
        depth = self.depth
        while depth > 1 and self.m < 3 * k * depth:  # keep several times as many columns as k
            depth //= 2
        scores: Array = np.empty((self.count // depth, depth, len(Q), self.width), screen.dtype)
        minima: Array = np.empty((len(Q), len(scores), self.width), screen.dtype)
        for i, stack in enumerate(scores):  # a stack is small enough to stay in the cache
            score(i * depth, stack)
            minima[:, i] = stack.min(axis=0) if depth > 1 else stack[0]

        fewer = minima.min(axis=1) if self.width >= 8 * k and len(scores) > 1 else minima
        limits = limit(kth_smallest(fewer.reshape(len(Q), -1), k))
        limits = np.minimum(limits, BLANK[screen.dtype] / 2).astype(screen.dtype)
        if self.m < 200 * k:  # so many columns are hit that one pass over all is faster
            return self._in_every_column(scores, limits, k)
        return self._in_columns_hit(scores, minima, limits, k)

    def _in_every_column(self, scores: Array, limits: Array, k: int) -> tuple[Ints, Ints]:
        hits = _hits(scores, limits, k)
        lines = hits // self.width  # a line holds one query's scores in one tile
        tiles = lines // len(limits)
        return lines - tiles * len(limits), hits + (tiles - lines) * self.width

    def _in_columns_hit(
        self, scores: Array, minima: Array, limits: Array, k: int
    ) -> tuple[Ints, Ints]:
        hits, depth = _hits(minima.reshape(len(limits), -1), limits, k), scores.shape[1]
        limit_pairs(len(hits) * depth // 4, limits)
        queries, columns = np.divmod(hits, minima[0].size)
        stacks, places = np.divmod(columns, self.width)
        deep = np.flatnonzero(scores[stacks, :, queries, places] <= limits[queries, None])
        limit_pairs(len(deep), limits)
        hit, tile = np.divmod(deep, depth)
        return queries[hit], (stacks[hit] * depth + tile) * self.width + places[hit]


def _hits(scores: Array, limits: Array, k: int) -> Ints:
    """Where the scores, one line per query, are within its limit; unless that is too often."""
    hits = np.flatnonzero(scores <= limits[:, None])
    if scores.dtype == np.float32 and len(hits) > 4 * k * len(limits) + scores.size // 16:
        raise TooCoarse
    limit_pairs(len(hits), limits)
    return hits


def _rounded_up(count: int, multiple: int) -> int:
    return count + -count % multiple
