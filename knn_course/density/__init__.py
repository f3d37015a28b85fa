"""Density estimation, and how it leads back to nearest neighbors (chapter: section 3.6).

`estimators` has three estimates, `bandwidth` and `likelihood` choose their width, and `classifier`
turns them into the vote of the neighbors.
"""

from .bandwidth import bandwidth_by_rule
from .classifier import DensityClassifier
from .estimators import Histogram, KernelDensity, KNNDensity
from .likelihood import LikelihoodCurve, held_out_likelihood, integral, likelihood_by_bandwidth

__all__ = [
    "DensityClassifier",
    "Histogram",
    "KNNDensity",
    "KernelDensity",
    "LikelihoodCurve",
    "bandwidth_by_rule",
    "held_out_likelihood",
    "integral",
    "likelihood_by_bandwidth",
]
