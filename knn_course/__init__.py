"""Nearest neighbors in readable NumPy. To predict: find the neighbors, weigh them, combine them.

`plots` and `widgets` load matplotlib, so they load only when imported by name.
"""

from . import (
    attention,
    bayes_error,
    case_based,
    coresets,
    costs,
    curse_of_dimensionality,
    datasets,
    density,
    distances,
    documents,
    edit_distance,
    editing,
    feature_selection,
    indexes,
    instance_based,
    local_regression,
    lsh,
    projections,
    rbf,
    scaling,
    study,
    tree_trace,
    validation,
    voronoi,
    voting,
    weighting,
)
from ._support.display import Source, TextTable
from .kdtree import KDTree
from .knn import KNNClassifier, KNNRegressor
from .neighbors import nearest
from .one_nn import OneNN
from .scaling import Scaled

__all__ = [
    "KDTree",
    "KNNClassifier",
    "KNNRegressor",
    "OneNN",
    "Scaled",
    "Source",
    "TextTable",
    "attention",
    "bayes_error",
    "case_based",
    "coresets",
    "costs",
    "curse_of_dimensionality",
    "datasets",
    "density",
    "distances",
    "documents",
    "edit_distance",
    "editing",
    "feature_selection",
    "indexes",
    "instance_based",
    "local_regression",
    "lsh",
    "nearest",
    "projections",
    "rbf",
    "scaling",
    "study",
    "tree_trace",
    "validation",
    "voronoi",
    "voting",
    "weighting",
]
