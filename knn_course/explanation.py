"""Why a model predicted what it did: the neighbors that it asked, and how much each counted."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ._support.display import Tabular, TextTable, show
from ._support.types import Array, Floats, Ints


@dataclass(frozen=True, repr=False, eq=False)
class Explanation(Tabular):
    """One query's neighbors, nearest first. The weights sum to 1, and so do the votes."""

    rows: Ints
    distances: Floats
    weights: Floats
    targets: Array
    prediction: Any
    reason: str
    votes: dict[Any, float] = field(default_factory=dict)  # empty for regression

    def table(self) -> TextTable:
        columns = (np.arange(len(self.rows)) + 1, self.rows, self.distances, self.weights)
        votes = ", ".join(f"{show(label)} {show(share)}" for label, share in self.votes.items())
        verdict = f"Prediction: {show(self.prediction)} ({self.reason})."
        return TextTable(
            ["neighbor", "row", "distance", "weight", "votes for" if votes else "target"],
            zip(*columns, self.targets),
            below=f"Votes: {votes}. {verdict}" if votes else verdict,
        )
