"""The models whose answer is a sum over all the examples, so that no shortlist can help.

Each has a batch form, which says NaN wherever it cannot prove its rounding error small.
"""

from ..density import KernelDensity
from ..local_regression import LocalRegression
from .bell_sums import log_densities
from .normal_equations import local_fits

SHORTCUTS = {KernelDensity: log_densities, LocalRegression: local_fits}
