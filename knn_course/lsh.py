"""Locality-sensitive hashing: approximate search in many dimensions (chapter: section 3.5).

Hash every row so that near rows tend to share a bucket, and measure a query only against its
bucket. One random projection is a weak hash. Joining several makes buckets small; keeping several
tables gives a true neighbor several chances. If one projection keeps two rows together with
probability p, they meet in some table with probability

    1 - (1 - p^projections)^tables

Pass a `Hyperplanes` or a `PStable` wherever a `search` is asked for. The answer may miss some true
neighbors. A query whose buckets hold fewer than k rows is searched exactly instead.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ._support import checks, workload
from ._support.norms import geometry
from ._support.space import Space
from ._support.types import Array, Floats, Ints
from .approximate import ApproximateSearch, CandidateIndex, Quality, quality
from .distances import Cosine
from .neighbors import Index

Hash = Callable[[Floats], Floats]  # from points to one whole number per projection and table


@dataclass(frozen=True)
class Scheme(ApproximateSearch):
    """A family of hash functions, and how many of them to draw."""

    projections: int = 8
    tables: int = 40
    seed: int | None = 0

    def __post_init__(self) -> None:
        checks.whole_number(self.projections, "projections")
        checks.whole_number(self.tables, "tables")

    def __call__(self, space: Space) -> "HashIndex":
        hash_function = self.draw(space, np.random.default_rng(self.seed))
        return HashIndex(space, hash_function, self.tables, self.projections)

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
        if not isinstance(geometry(space.metric), Cosine):
            raise ValueError(f'Hyperplanes needs metric="cosine"; got {space.metric}. See PStable.')
        n = space.points.shape[1]
        return Sides(normals=rng.normal(size=(n, self.tables * self.projections)))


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
        metric = geometry(space.metric)
        if metric is None or metric.p != 2:
            raise ValueError(f"PStable needs Euclidean distance; got {space.metric}.")
        X = space.points
        count = self.tables * self.projections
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


class HashIndex(CandidateIndex):
    """Hash tables. Each is the rows sorted by key, so a bucket is a run found by bisection."""

    def __init__(self, space: Space, hash_function: Hash, tables: int, projections: int) -> None:
        super().__init__(space)
        self.hash = hash_function
        self.tables = tables
        self.mixers = np.random.default_rng(0).integers(2**62, size=projections) * 2 + 1
        self.sorted_keys = self.keys(space.points).copy()
        self.sorted_rows = np.argsort(self.sorted_keys, axis=1)
        self.sorted_keys.sort(axis=1)

    def keys(self, X: Floats) -> Array:
        """The bucket of each point (a column) in each table (a row).

        A key joins a table's projections into one number, each multiplied by a huge random one.
        Points that differ in any projection almost never get the same key.
        """

        def joined(points: Floats) -> Array:
            codes = np.clip(self.hash(points), -1e18, 1e18).astype(np.int64)
            return codes.reshape(len(points), self.tables, -1) @ self.mixers

        return workload.in_batches(joined, X, self.tables * len(self.mixers)).T

    def candidates(self, Q: Floats) -> Iterator[Ints]:
        """For each query, the rows that share its bucket in at least one table."""
        tables = list(zip(self.sorted_keys, self.keys(Q)))
        starts = np.transpose([np.searchsorted(table, keys, "left") for table, keys in tables])
        stops = np.transpose([np.searchsorted(table, keys, "right") for table, keys in tables])
        for i in range(len(Q)):
            buckets = zip(self.sorted_rows, starts[i].tolist(), stops[i].tolist())
            yield np.unique(np.concatenate([rows[start:stop] for rows, start, stop in buckets]))

    def search(self, Q: Floats, k: int) -> tuple[Floats, Ints]:
        """Identical rows share every bucket, so of very many, only the first k are hashed."""
        kept = workload.without_spare_copies(Q, self.space.points, k)
        if kept is not None:
            smaller = HashIndex(self.space.take(kept), self.hash, self.tables, len(self.mixers))
            distances, rows = smaller.search(Q, k)
            return distances, kept[rows]
        return workload.in_batches(lambda some: self.textbook_search(some, k), Q, 4 * self.tables)


def _typical_distance(space: Space) -> float:
    """The median distance from a row to its tenth nearest, judged from a sample of rows."""
    sample = space.points[:: len(space) // 64 + 1]
    nearest, _ = Index(space).search(sample, min(11, len(space)))  # the first is the row itself
    distances = nearest[:, -1]
    if not distances.any():  # copies everywhere: fall back on the size of the data
        distances = space.metric.all_pairs(sample[:1], space.points)[0]
    return float(np.median(distances[distances > 0])) if distances.any() else 1.0


__all__ = ["HashIndex", "Hyperplanes", "PStable", "Quality", "Scheme", "quality"]
