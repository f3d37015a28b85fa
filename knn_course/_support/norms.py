"""What the p-norms in `distances` share: a known geometry, and safety from overflow."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial, update_wrapper, wraps
from typing import Any, ClassVar

import numpy as np

from .metric import Metric, require_weight_each
from .types import Array, Floats

Formula = Callable[[Floats, Floats], Floats]
REPORTS_OVERFLOW = sys.platform != "emscripten"  # WebAssembly has no floating-point errors


class PNorm(Metric):
    """A distance whose formula is a p-norm of a - b, a geometry that searches can rely on."""

    p: float = 2
    weights: Any = None
    noise: ClassVar[float] = 0.0  # distances below this count as 0, and searches allow for that

    @property
    def stretch(self) -> Floats | None:
        """Weighing a term by w is the same as stretching its axis by this, w^(1/p)."""
        if self.weights is None:
            return None
        return np.array(self.weights) ** (1 if self.p == np.inf else 1 / self.p)

    def encode(self, X: Array) -> Array:
        require_weight_each(self.weights, X)
        return X


def geometry(metric: Metric) -> PNorm | None:
    """The metric, if it is surely a p-norm. A subclass may measure in any way that it likes."""
    return metric if metric.built_in and isinstance(metric, PNorm) else None


def require_geometry(metric: Metric, user: str) -> PNorm:
    """The metric, for a search that works only under a p-norm."""
    if (norm := geometry(metric)) is None:
        raise ValueError(
            f"{user} needs a p-norm of the package's own, such as Euclidean or Manhattan distance, "
            f'but the metric is {metric}. Use search="brute" or "auto".'
        )
    return norm


def require_straight_lines(metric: Metric, user: str) -> None:
    """Refuse a metric whose formula is not plain Euclidean distance, as that of cosine is too."""
    norm = geometry(metric)
    if norm is None or norm.p != 2 or norm.stretch is not None:
        raise ValueError(
            f"{user} needs Euclidean or cosine distance, with no attribute weights, but the metric "
            f'is {metric}. Use search="auto". In place of weights, you can rescale the columns.'
        )


def at_any_magnitude(formula: Callable[..., Floats]) -> Callable[..., Floats]:
    """Keep a p-norm right where a power, such as 900^200, does not fit in a float."""

    @wraps(formula)
    def between(self: PNorm, a: Floats, b: Floats) -> Floats:
        if REPORTS_OVERFLOW:
            with suppress(FloatingPointError), np.errstate(over="raise", under="raise"):
                return formula(self, a, b)
        with np.errstate(all="ignore"):
            return _rescaled(partial(formula, self), self, a, b)

    return between


def _rescaled(formula: Formula, norm: PNorm, a: Floats, b: Floats) -> Floats:
    """A norm scales with its input, so measure extreme pairs in units of their largest gap."""
    distances = np.asarray(formula(a, b))
    least = 0 if norm.p == np.inf else 1e-288 ** (1 / norm.p)
    extreme = (distances < least) | (distances == np.inf)
    if extreme.any():
        a, b = np.broadcast_arrays(a, b)
        stretch = 1 if norm.stretch is None else norm.stretch
        gaps = (a[extreme] - b[extreme]) * (stretch > 0)
        unit = np.abs(gaps * stretch).max(axis=-1, keepdims=True)
        shares = gaps / np.where(unit > 0, unit, 1)
        distances[extreme] = unit[:, 0] * formula(shares, np.zeros_like(shares))
        if not np.isfinite(distances[extreme]).all():
            raise ValueError(f"A distance under {norm} is too large for a float; rescale the data.")
    return distances


class NamedNorm(PNorm, built_in=True):
    """A p-norm that is written as a function in `distances`."""

    def __init__(self, formula: Formula, p: float) -> None:
        self.formula, self.p = formula, p
        update_wrapper(self, formula)

    @at_any_magnitude
    def between(self, a: Floats, b: Floats) -> Floats:
        return self.formula(a, b)

    def __repr__(self) -> str:
        return self.formula.__name__

    def __reduce__(self) -> str:
        return self.formula.__name__  # pickled by name, as a function is


def p_norm(p: float) -> Callable[[Formula], NamedNorm]:
    """Make a Metric of the formula for this p-norm."""
    return partial(NamedNorm, p=p)
