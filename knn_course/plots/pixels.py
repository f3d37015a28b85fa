"""A model's prediction at every pixel, without asking where the answer is certain.

Cut the picture into small tiles. Moving a step s from a tile's center changes every distance by
at most s, and so too the k-th distance r. Throughout the tile, then, an example nearer to the
center than r - 2s is sure to be a neighbor, and one beyond r + 2s is sure not to be. If a class
wins however the examples in between turn out, the whole tile is its color.
"""

from typing import Any

import numpy as np

from .. import voting, weighting
from .._support.types import Array, Floats, Ints
from ..distances import euclidean
from ..knn import KNNClassifier
from ..neighbors import kth_smallest

TILE = 5  # pixels along a side


def predictions(model: Any, x1: Floats, x2: Floats) -> Array:
    """What the model predicts on a grid: a row for each x2, and a column for each x1."""
    pixels = _grid(x1, x2)
    if not _tiles_help(model):
        return np.reshape(model.predict(pixels), (len(x2), len(x1)))
    (centers1, tile1), (centers2, tile2) = _tiles(x1), _tiles(x2)
    step = np.hypot(np.abs(x1 - centers1[tile1]).max(), np.abs(x2 - centers2[tile2]).max())
    winners = _sure_winners(model, _grid(centers1, centers2), step)
    codes = winners.reshape(len(centers2), -1)[np.ix_(tile2, tile1)]
    predicted, unsure = model.classes_[codes], codes < 0
    if unsure.any():
        predicted[unsure] = model.predict(pixels[unsure.ravel()])
    return predicted


def _sure_winners(model: KNNClassifier, centers: Floats, step: float) -> Ints:
    """The place in `classes_` of the class that wins within a step of each center, or else -1."""
    classes, codes = model.memory_.coded
    k = model.k or len(codes)

    def winners(distances: Floats) -> Ints:
        r = kth_smallest(distances, k)[:, None]
        doubt = 2 * step + 1e-9 * (r + step)  # and a little more, for ties and rounding
        least = voting.tally(codes, (distances < r - doubt).astype(float), len(classes))
        most = voting.tally(codes, (distances <= r + doubt).astype(float), len(classes))
        rivals = most.sum(axis=1, keepdims=True) - most
        least = np.maximum(least, k - rivals)  # the k votes must go somewhere
        unbeaten = most >= least.max(axis=1, keepdims=True)
        return np.where(unbeaten.sum(axis=1) == 1, unbeaten.argmax(axis=1), -1)

    return model.memory_.index.space.scan(centers, winners)


def _tiles_help(model: Any) -> bool:
    """Is this a plain vote in the plane, among so many neighbors that searching is slow?"""
    if type(model) is not KNNClassifier or not isinstance(model.search, str):
        return False
    m, plain = len(model.y_), weighting.resolve(model.weights) is weighting.uniform
    many = max(10, m / 100) <= (model.k or m) <= m
    return plain and many and model.memory_.metric == euclidean and model.X_.shape[1] == 2


def _tiles(x: Floats) -> tuple[Floats, Ints]:
    """Along one axis: the center of each tile, and the tile of each pixel."""
    tile = np.arange(len(x)) // TILE
    return np.bincount(tile, x) / np.bincount(tile), tile


def _grid(x1: Floats, x2: Floats) -> Floats:
    return np.column_stack([x.ravel() for x in np.meshgrid(x1, x2)])
