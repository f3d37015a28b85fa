"""Finding and weighing the neighbors: the part of k-NN that classes and numbers share.

Queries are taken a block at a time, so memory stays small however many there are.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate

import numpy as np

from . import weighting
from ._blocks import CACHE, blocks
from ._support import checks
from ._support.types import Array, Floats, Ints, Table
from .lazy import LazyLearner
from .neighbors import TIE
from .weighting import WeightsLike

NEIGHBORS_AT_ONCE = 2**21


class KNN(LazyLearner):
    """A k-NN model, but for the step that combines the neighbors' targets."""

    weights: WeightsLike

    def predict(self, Q: Table) -> Array:
        """One prediction for each row of Q."""
        return self.predict_each_k(self._read(Q), [self.k])[0]

    def predict_each_k(self, Q: Table | None, ks: Sequence[int | None]) -> Array:
        """One row of predictions for each k, from a single search at the largest.

        That works because the k nearest are the first k of any longer list. Without Q, each
        training example is predicted from the others.
        """
        self._require_fit()
        counts = [checks.neighbor_count(k, len(self.y_) - (Q is None)) for k in ks]
        rising, places = np.unique(counts, return_inverse=True)
        parts = []
        for distances, rows in self._neighborhoods(Q, max(counts), self._tallies(max(counts))):
            for part in blocks(len(rows), 4 * CACHE // max(counts)):
                each = list(self._combine(distances[part], rows[part], rising.tolist()))
                parts.append(each)
        predicted = np.empty((len(counts), sum(len(each[0]) for each in parts)), self.y_.dtype)
        for row, place in zip(predicted, places):
            np.concatenate([each[place] for each in parts], out=row)
        return predicted

    def _neighborhoods(
        self, Q: Table | None, k: int | None, tallies: int
    ) -> Iterator[tuple[Floats, Ints]]:
        """The distances and rows of the k nearest, in blocks that leave room for the tallies."""
        index = self.memory_.index
        points = index.space.points if Q is None else index.space.encode(self._read(Q))
        k = checks.neighbor_count(k, len(index.space))
        for block in blocks(len(points), NEIGHBORS_AT_ONCE // (k + tallies)):
            if Q is None:
                distances, rows = index.among_others(np.arange(block.start, block.stop), k)
            else:
                distances, rows = index.search(points[block], k)
            yield index.space.metric.report(distances), rows

    def _weigh(self, distances: Floats) -> Floats:
        return weighting.resolve(self.weights)(distances)

    def _running(
        self, total: Callable[..., Floats], targets: Array, distances: Floats, ks: list[int]
    ) -> Iterator[Floats]:
        """total(targets, weights) over the first k neighbors, for each k in rising order."""
        if isinstance(weighting.resolve(self.weights), weighting.Custom):  # may depend on k
            return (total(targets[:, :k], self._weigh(distances[:, :k])) for k in ks)
        weights = self._weigh(distances)
        newcomers = map(slice, [0, *ks], ks)
        return accumulate(total(targets[:, new], weights[:, new]) for new in newcomers)

    def _combine(self, distances: Floats, rows: Ints, ks: list[int]) -> Iterable[Array]:
        """The predictions from the first k of these neighbors, for each k in rising order."""
        raise NotImplementedError

    def _tallies(self, k: int) -> int:
        """How many sums `_combine` keeps for each query."""
        return 2

    def _asks_everyone(self) -> bool:
        """Do all examples count, by weights that ignore their order? Then nothing needs sorting."""
        self._require_fit()
        own = isinstance(weighting.resolve(self.weights), weighting.Custom)
        return self.k in (None, len(self.y_)) and not own

    def _over_everyone(self, Q: Table, summarize: Callable[[Floats], Array]) -> Array:
        """Summarize the weights that each query gives to all the examples, in stored order."""
        space = self.memory_.index.space

        def from_distances(d: Floats) -> Array:
            least = d.min(axis=1, keepdims=True)
            np.copyto(d, least, where=d <= least * (1 + TIE))  # as in a search, ties weigh the same
            return summarize(self._weigh(d))

        points = space.encode(self._read(Q))
        if weighting.resolve(self.weights) is weighting.uniform:  # then the query does not matter
            return space.scan(points[:1], from_distances).repeat(len(points), axis=0)
        return space.scan(points, from_distances)
