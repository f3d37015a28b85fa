"""Locality-sensitive hashing: approximate search in many dimensions (chapter: section 3.5).

Hash every row so that near rows tend to share a bucket, and measure a query only against its
bucket. One random projection is a weak hash. Joining several makes buckets small; keeping several
tables gives a true neighbor several chances. If one projection keeps two rows together with
probability p, they meet in some table with probability

    1 - (1 - p^projections)^tables

Pass a `Hyperplanes` or a `PStable` wherever a `search` is asked for. The answer may miss some true
neighbors. A query whose buckets hold fewer than k rows is searched exactly instead.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ._blocks import CACHE, blocks
from ._support import checks
from ._support.types import Array, Floats, Ints, Table
from .brute_force import BruteForce
from .distances import MetricLike, resolve
from .metrics.cosine import Cosine
from .metrics.minkowski import Minkowski
from .metrics.space import Space
from .neighbors import MARGIN
from .shortlists.duplicates import fingerprints
from .shortlists.index import Index, limit_pairs, spans

Hash = Callable[[Floats], Floats]  # from points to one whole number per projection and table


@dataclass(frozen=True)
class Scheme:
    """A family of hash functions, and how many of them to draw."""

    projections: int = 8
    tables: int = 40
    seed: int | None = 0

    def __post_init__(self) -> None:
        checks.whole_number(self.projections, "projections")
        checks.whole_number(self.tables, "tables")

    def __call__(self, space: Space) -> "HashIndex":
        return HashIndex(space, self.draw(space, np.random.default_rng(self.seed)), self.tables)

    def draw(self, space: Space, rng: np.random.Generator) -> Hash:
        """Random hash functions that suit this space."""
        raise NotImplementedError

    def chance_to_meet(self, p: Floats) -> Floats:
        """The formula above, for rows that one projection keeps together with probability p."""
        return 1 - (1 - np.asarray(p) ** self.projections) ** self.tables


@dataclass(frozen=True)
class Hyperplanes(Scheme):
    """For cosine distance: on which side of a random plane through the origin does a row lie?

    A plane separates two rows only if it falls within the angle between them: p = 1 - angle / pi.

    >>> from knn_course import nearest
    >>> nearest([[1, 0], [0, 1], [-1, 0]], [[1, 9]], metric="cosine", search=Hyperplanes())[1]
    array([[1]])
    """

    def draw(self, space: Space, rng: np.random.Generator) -> Hash:
        if not isinstance(space.metric, Cosine):
            raise ValueError(f'Hyperplanes needs metric="cosine"; got {space.metric}. See PStable.')
        return Sides(rng.normal(size=(space.points.shape[1], self.tables * self.projections)))


@dataclass(frozen=True)
class PStable(Scheme):
    """For Euclidean distance: project onto a random line, which is cut into pieces of `width`.

    With Gaussian directions, the gap between two projections is their distance times one Gaussian
    number, whatever n is. That property is called 2-stability. By default the width is three times
    a typical distance to the tenth nearest row, so the unit of the data does not matter.

    >>> from knn_course import nearest
    >>> nearest([[0, 0], [5, 5], [9, 9]], [[5, 6]], search=PStable())[1]
    array([[1]])
    """

    width: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.width is not None:
            checks.positive(self.width, "width")

    def draw(self, space: Space, rng: np.random.Generator) -> Hash:
        X, metric, count = space.points, space.metric, self.tables * self.projections
        if not isinstance(metric, Minkowski) or metric.p != 2:
            raise ValueError(f"PStable needs Euclidean distance; got {metric}.")
        directions = rng.normal(size=(X.shape[1], count))
        if metric.stretch is not None:
            directions *= metric.stretch[:, None]
        width = self.width or 3 * _typical_distance(space)
        return Pieces(X[0], directions / width, rng.random(count))


@dataclass(frozen=True)
class Sides:
    """Planes through the origin, given by their normals."""

    normals: Floats

    def __call__(self, X: Floats) -> Floats:
        return (X @ self.normals > 0).astype(float)


@dataclass(frozen=True)
class Pieces:
    """Lines through an origin, cut into pieces of length 1 that begin at random offsets."""

    origin: Floats
    directions: Floats
    offsets: Floats

    def __call__(self, X: Floats) -> Floats:
        return np.floor((X - self.origin) @ self.directions + self.offsets)


class HashIndex(Index):
    """Hash tables. Each is the rows sorted by key, so a bucket is a run found by bisection."""

    def __init__(self, space: Space, hash_function: Hash, tables: int) -> None:
        self.hash, self.tables = hash_function, tables
        super().__init__(space)

    def build(self) -> None:
        keys = self.keys(self.space.points)
        self.rows = np.argsort(keys, axis=1)
        keys.sort(axis=1)
        self.sorted_keys, self.exact = keys, BruteForce(self.space)

    def keys(self, X: Floats) -> Array:
        """The bucket of each point (a column) in each table (a row)."""
        keys = np.empty((self.tables, len(X)), dtype=np.uint64)
        for part in blocks(len(X), CACHE // 16 // self.tables):
            codes = self.hash(X[part]).reshape(len(X[part]) * self.tables, -1)
            keys[:, part] = fingerprints(codes).reshape(-1, self.tables).T
        return keys

    def candidates(self, Q: Floats) -> tuple[Ints, Ints]:
        """The pairs (query, row) that share a bucket in at least one table."""
        m, found, total = len(self.space), [], 0
        for keys, table, rows in zip(self.keys(Q), self.sorted_keys, self.rows):
            starts, stops = table.searchsorted(keys), table.searchsorted(keys, side="right")
            limit_pairs(total := total + (stops - starts).sum(), Q)
            queries, places = spans(starts, stops)
            found.append(queries * m + rows.take(places))
        pairs = np.sort(np.concatenate(found))
        return np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], m)

    def shortlist(self, Q: Floats, k: int) -> tuple[Ints, Ints]:
        queries, rows = self.candidates(Q)
        too_few = np.bincount(queries, minlength=len(Q)) < k
        if not too_few.any():
            return queries, rows
        enough, unlucky = ~too_few[queries], np.flatnonzero(too_few)
        found = self.exact.search_every_row(Q[unlucky], k)[1]
        return np.r_[queries[enough], unlucky.repeat(k)], np.r_[rows[enough], found.ravel()]

    def pace(self, k: int) -> tuple[int, int]:
        return min(256, super().pace(k)[0]), 1


class Quality(NamedTuple):
    """The share of the true neighbors found, and the share of all distances computed for that."""

    recall: float
    work: float


def quality(
    X: Table, Q: Table, k: int, scheme: Scheme, metric: MetricLike = "euclidean"
) -> Quality:
    """Compare a scheme with the exact search. A query searched exactly counts as full work.

    A row that is tied with the k-th nearest is as good as a true neighbor.
    """
    index = scheme(Space(X, resolve(metric)))
    points, m = index.space.encode(Q), len(index.space)
    k = checks.neighbor_count(k, m)
    found, true = index.search(points, k)[0], index.exact.search(points, k)[0]
    counts = np.array([len(index.candidates(q[None])[0]) for q in points])
    work = np.where(counts < k, m, counts).mean() / m
    return Quality(float(np.mean(found <= true[:, -1:] * MARGIN)), float(work))


def _typical_distance(space: Space) -> float:
    """The median distance from a row to its tenth nearest, judged from a sample of rows."""
    sample = space.points[:: len(space) // 64 + 1]
    distances = BruteForce(space).search(sample, min(11, len(space)))[0][:, -1]
    if not distances.any():  # copies everywhere: fall back on the size of the data
        distances = space.metric.all_pairs(sample[:1], space.points)[0]
    return float(np.median(distances[distances > 0])) if distances.any() else 1.0
