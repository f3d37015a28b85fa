"""The case base, with a method for each step of the cycle: retrieve, reuse, revise, retain."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from .. import voting
from .._support import checks
from .._support.metric import attribute_weights
from .._support.types import Column, Table
from ..neighbors import in_order
from .cases import Case, History, Match, Problem, Proposal
from .similarity import Comparer, Similarity, answers, as_row, as_rows, positions

Adapter = Callable[[Problem, Case], Any]


class CaseBase:
    """A memory of solved problems, which may start empty.

    A problem is a full row, or a dict with any of the `attributes`. `weights` (1 unless given)
    and `similarities` are dicts by attribute; `nominal` names any whose numbers are mere codes.

    >>> cars = [["dim", "clicks"], ["bright", "turns"]]
    >>> garage = CaseBase(["lights", "starter"], cars, ["battery", "no fuel"])
    >>> garage.reuse({"lights": "dim"})
    case  similarity  differs most in  solution
       0           1          nothing   battery
    Proposal: battery.
    """

    def __init__(
        self,
        attributes: Sequence[str],
        problems: Table = (),
        solutions: Column = (),
        weights: Mapping[str, float] | None = None,
        similarities: Mapping[str, Similarity] | None = None,
        nominal: Sequence[str] = (),
    ) -> None:
        self.attributes = names = list(attributes)
        if not names or not all(isinstance(a, str) for a in names) or len(set(names)) < len(names):
            raise ValueError("attributes must list a different name for each column.")
        weights, similarities = dict(weights or {}), dict(similarities or {})
        positions(names, weights)
        in_column_order = attribute_weights([weights.get(name, 1) for name in names])
        self.weights = dict(zip(names, in_column_order or ()))
        self._own = dict(zip(positions(names, similarities), similarities.values()))
        self._nominal = positions(names, nominal)
        self.solutions: list[Any] = checks.targets(solutions, len(problems)).tolist()
        if self.solutions:
            self._stored = Comparer(as_rows(names, problems), self._own, self._nominal)

    def __len__(self) -> int:
        return len(self.solutions)

    def __getitem__(self, number: int) -> Case:
        solution = self.solutions[number]
        return Case(answers(self.attributes, self._stored.rows[number]), solution)

    def __repr__(self) -> str:
        return f"<CaseBase: {len(self)} cases, {len(self.attributes)} attributes>"

    def retrieve(self, problem: Any, k: int = 1) -> list[Match]:
        """The k most similar cases, best first. Of equally similar ones, the older comes first."""
        if not self.solutions:
            raise ValueError("The case base is empty: retain a case before retrieving one.")
        k = checks.neighbor_count(k, len(self))
        row = as_row(self.attributes, problem)
        problem = answers(self.attributes, row)  # only the attributes that it answers
        weights = {name: self.weights[name] for name in problem}
        if not any(weights.values()):
            raise ValueError("The problem must answer at least one attribute of weight above 0.")

        # 1 - similarity, with a row for each of those attributes and a column for each case.
        differences = self._stored.differences(row, positions(self.attributes, problem))
        distances = np.average(differences, axis=0, weights=list(weights.values()))
        distances, numbers = in_order(distances, np.arange(len(self)), k)

        matches = []
        for number, distance in zip(numbers.tolist(), distances.tolist()):
            scores = dict(zip(problem, (1 - differences[:, number]).tolist()))
            similarity = max(1 - distance, 0.0)
            matches.append(Match(problem, number, self[number], scores, weights, similarity))
        return matches

    def reuse(
        self,
        problem: Any,
        k: int = 1,
        adapt: Adapter | None = None,
        combine: Callable[[Any], Any] | None = None,
    ) -> Proposal:
        """Let k cases each suggest a solution: their own, or `adapt(problem, case)`.

        Unless you say how to `combine` them, as with `voting.median`, floats are averaged, and
        words and integers are voted on, a tie going to the first in sort order.
        """
        matches = self.retrieve(problem, k)
        problem = matches[0].problem
        suggestions = [adapt(problem, m.case) if adapt else m.case.solution for m in matches]
        checked = checks.targets(suggestions)
        if combine is None:
            combine = voting.mean if checked.dtype.kind == "f" else voting.mode
        return Proposal(problem, matches, suggestions, np.asarray(combine(checked)).item())

    def revise(self, proposal: Proposal, solution: Any = None) -> Case:
        """The proposal as a case: confirmed, or else corrected to the `solution` that worked."""
        return Case(proposal.problem, proposal.solution if solution is None else solution)

    def retain(self, case: Case) -> None:
        """Store a case, or any (problem, solution) pair. Ranges widen to take it in."""
        problem, solution = case
        row = as_row(self.attributes, problem)
        checked = checks.targets([solution])
        checks.comparable(np.array(self.solutions[:1]), checked)
        if self.solutions:
            self._stored.add(row)
        else:
            self._stored = Comparer(row[None], self._own, self._nominal)
        self.solutions.append(checked.item())

    def work_through(
        self, problems: Table, solutions: Column, k: int = 1, retain: str = "all"
    ) -> History:
        """Run the cycle on each problem in turn, learning its true class only after proposing one.

        It retains "all" cases, only its "mistakes", or "none". With no case to go on, it is wrong.
        """
        checks.choice(retain, dict.fromkeys(["all", "mistakes", "none"]), "retain")
        k = checks.whole_number(k, "k")
        rows = as_rows(self.attributes, problems)
        truths = checks.labels(solutions, len(rows))
        checks.comparable(np.array(self.solutions[:1]), truths)

        right = np.zeros(len(rows), dtype=bool)
        stored = np.zeros(len(rows), dtype=np.intp)
        for i, (row, truth) in enumerate(zip(rows, truths.tolist())):
            if len(self) > 0:
                proposal = self.reuse(row, min(k, len(self)), combine=voting.mode)
                right[i] = proposal.solution == truth
            if retain == "all" or (retain == "mistakes" and not right[i]):
                self.retain(Case(answers(self.attributes, row), truth))
            stored[i] = len(self)
        return History(right, stored)
