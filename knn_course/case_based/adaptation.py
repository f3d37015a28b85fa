"""Adapting an old case's number to a new problem: the "reuse" step of `case_based`.

    suggestion = the case's solution + sum over j of  slope_j (problem_j - case_j)

An expert can supply the slopes. Or they can be learned from the case base itself, by asking how
the solutions of similar cases differ when their attributes do.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from .._support import checks
from .._support.display import Tabular, TextTable
from .._support.types import Floats
from .case_base import CaseBase
from .cases import Case, Problem
from .similarity import positions


class Linear(Tabular):
    """The rule above, for `reuse(adapt=...)`. An attribute that either side lacks adds nothing.

    >>> Linear({"rooms": 150})({"rooms": 3}, Case({"rooms": 2}, 800))
    950.0
    """

    def __init__(self, slopes: Mapping[str, float]) -> None:
        self.slopes = dict(zip(slopes, checks.floats(list(slopes.values()), "slopes").tolist()))

    def __call__(self, problem: Problem, case: Case) -> float:
        changes = _gaps(problem, case.problem, list(self.slopes)) * list(self.slopes.values())
        return float(checks.quantities([case.solution])[0] + np.nansum(changes))

    def table(self) -> TextTable:
        return TextTable(["attribute", "change in the solution per unit"], self.slopes.items())


def learn_slopes(base: CaseBase, attributes: Sequence[str], k: int = 5) -> Linear:
    """The slopes that best carry each case's solution over to its k most similar others.

    Best means least squares, over the pairs in which both cases have all these attributes.

    >>> flats = CaseBase(["rooms"], [[1], [2], [4]], [650, 800, 1100])
    >>> learn_slopes(flats, ["rooms"], k=1)
    attribute  change in the solution per unit
        rooms                              150
    """
    positions(base.attributes, attributes)
    k = checks.neighbor_count(k, max(len(base) - 1, 0))
    y = checks.quantities(base.solutions)
    gaps, changes = [], []
    for i in range(len(base)):
        problem = base[i].problem
        if all(name in problem for name in attributes):
            others = [match for match in base.retrieve(problem, k + 1) if match.number != i]
            for match in others[:k]:
                gaps.append(_gaps(problem, match.case.problem, attributes))
                changes.append(y[i] - y[match.number])

    A = np.reshape(gaps, (len(gaps), len(attributes)))
    complete = ~np.isnan(A).any(axis=1)
    A, b = A[complete], np.array(changes)[complete]
    units = np.abs(A).max(axis=0, initial=0)  # so that no attribute's unit affects the rank
    slopes, _, rank, _ = np.linalg.lstsq(A / np.where(units > 0, units, 1), b, rcond=1e-10)
    if rank < len(attributes):
        raise ValueError(
            f"Among similar cases, {list(attributes)} do not all vary, or not separately, so "
            "their slopes cannot be told apart. Name fewer attributes, or raise k."
        )
    return Linear(dict(zip(attributes, slopes / units)))


def _gaps(a: Problem, b: Problem, names: Sequence[str]) -> Floats:
    """a - b in each named attribute; NaN where either lacks it."""
    pairs = [[a.get(name, 0), b.get(name, 0)] for name in names]
    values = checks.floats(pairs, f"An attribute with a slope, one of {list(names)},")
    known = [name in a and name in b for name in names]
    return np.where(known, np.subtract(*values.reshape(-1, 2).T), np.nan)
