"""What a case base hands back: cases, matches and proposals, each able to explain itself."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from .._support.display import Tabular, TextTable, show
from .._support.types import Bools, Ints

Problem = dict[str, Any]  # the answers that are known, by attribute


class Case(NamedTuple):
    """A problem, with the solution that proved right."""

    problem: Problem
    solution: Any


@dataclass(frozen=True, repr=False, eq=False)
class Match(Tabular):
    """A stored case beside a problem. `similarity` is the mean of `scores`, under `weights`."""

    problem: Problem
    number: int
    case: Case
    scores: dict[str, float]
    weights: dict[str, float]
    similarity: float

    def table(self) -> TextTable:
        rows = [
            [name, self.problem[name], self.case.problem.get(name), self.weights[name], score]
            for name, score in self.scores.items()
        ]
        header = ["attribute", "problem", f"case {self.number}", "weight", "similarity"]
        verdict = f"Similarity: {show(self.similarity)}. Solution: {show(self.case.solution)}."
        return TextTable(header, rows, below=verdict)


@dataclass(frozen=True, repr=False, eq=False)
class Proposal(Tabular):
    """A solution, with the cases that led to it and what each suggests for this problem."""

    problem: Problem
    matches: list[Match]
    suggestions: list[Any]
    solution: Any

    def table(self) -> TextTable:
        header = ["case", "similarity", "differs most in", "solution"]
        rows = [[m.number, m.similarity, _differences(m), m.case.solution] for m in self.matches]
        if self.suggestions != [match.case.solution for match in self.matches]:
            header.append("adapted")
            rows = [[*row, suggestion] for row, suggestion in zip(rows, self.suggestions)]
        return TextTable(header, rows, below=f"Proposal: {show(self.solution)}.")


class History(NamedTuple):
    """For each problem of a series: was it solved rightly, and how many cases were then stored?"""

    right: Bools
    stored: Ints


def _differences(match: Match, most: int = 3) -> str:
    """The attributes that cost a match the most similarity."""
    costs = {name: match.weights[name] * (1 - score) for name, score in match.scores.items()}
    names = sorted((name for name in costs if costs[name] > 0), key=lambda name: -costs[name])
    more = f" (+{len(names) - most})" if len(names) > most else ""
    return ", ".join(names[:most]) + more or "nothing"
