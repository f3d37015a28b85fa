"""The rules that make a distance a metric (lecture: "Metrics"), and a hunt for counterexamples.

identity              d(a, a) = 0
non-negativity        d(a, b) >= 0
symmetry              d(a, b) = d(b, a)
separation            d(a, b) = 0 only if a = b
triangle inequality   d(a, c) <= d(a, b) + d(b, c)
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._support.checks import is_missing
from ._support.types import Array, Floats

SLACK = 1 + 1e-9  # rounding alone must not count as a counterexample
MAX_ROWS = 1000  # the triangle inequality takes m³ comparisons


@dataclass(frozen=True, repr=False)
class Violation:
    """A counterexample: the axiom that fails, the rows on which it does, and the numbers."""

    axiom: str
    rows: tuple[int, ...]
    evidence: str

    def __repr__(self) -> str:
        return f"{self.axiom} fails: {self.evidence}"


def violations(D: Floats, X: Array) -> Iterator[Violation]:
    """Every counterexample, given the matrix D of distances between the examples X."""
    rounding = 1e-12 * np.abs(D).max()

    for i in np.flatnonzero(np.abs(D.diagonal()) > rounding).tolist():
        yield Violation("identity", (i,), f"d(x{i}, x{i}) = {D[i, i]:g}")

    for i, j in np.argwhere(-rounding > D).tolist():
        yield Violation("non-negativity", (i, j), f"d(x{i}, x{j}) = {D[i, j]:g}")

    D = np.maximum(D, 0)  # what has passed those two tests is only rounding
    np.fill_diagonal(D, 0)

    for i, j in np.argwhere(D.T * SLACK < D).tolist():
        evidence = f"d(x{i}, x{j}) = {D[i, j]:g}, but d(x{j}, x{i}) = {D[j, i]:g}"
        yield Violation("symmetry", (i, j), evidence)

    for i, j in np.argwhere(D == 0).tolist():
        if i < j and _plain(X[i]) != _plain(X[j]):
            yield Violation("separation", (i, j), f"d(x{i}, x{j}) = 0, but the two differ")

    for via in range(len(D)):
        detours = D[:, [via]] + D[[via], :]
        shortcuts = detours * SLACK < D
        if not shortcuts.any():
            continue
        for i, j in np.argwhere(shortcuts).tolist():
            detour = f"d(x{i}, x{via}) + d(x{via}, x{j}) = {D[i, via]:g} + {D[via, j]:g}"
            evidence = f"d(x{i}, x{j}) = {D[i, j]:g} > {detour}"
            yield Violation("triangle inequality", (i, via, j), evidence)


def _plain(example: Any) -> Any:
    """The example in a form that == can compare, with missing cells equal to each other."""
    if isinstance(example, np.ndarray):
        return [None if is_missing(cell) else cell for cell in example.tolist()]
    return example
