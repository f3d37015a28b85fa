"""Why a model predicted what it did: the neighbors that it asked, and how much each counted."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from . import voting
from ._support import checks, workload
from ._support.display import Tabular, TextTable, show
from ._support.space import Space
from ._support.types import Array, Floats, Ints, Table
from .neighbors import TIE

TIE_RULES = {"lowest": "the first in sort order", "nearest": "the nearest of the tied classes"}


@dataclass(frozen=True, repr=False, eq=False)
class Explanation(Tabular):
    """One query's neighbors, nearest first. The weights sum to 1, and so do the votes."""

    rows: Ints
    distances: Floats
    weights: Floats
    targets: Array
    prediction: Any
    reason: str
    votes: dict[Any, float]  # empty for regression
    left_out: int  # the rows that are as near as the last neighbor, but found no room

    def table(self) -> TextTable:
        last_heading = "votes for" if self.votes else "target"
        header = ["neighbor", "row", "distance", "weight", last_heading]
        places = range(1, len(self.rows) + 1)
        rows = zip(places, self.rows, self.distances, self.weights, self.targets)

        sentences = []
        if self.votes:
            shares = [f"{show(label)} {show(share)}" for label, share in self.votes.items()]
            sentences.append(f"Votes: {', '.join(shares)}.")
        sentences.append(f"Prediction: {show(self.prediction)} ({self.reason}).")
        if self.left_out:
            more = "1 more row" if self.left_out == 1 else f"{self.left_out} more rows"
            sentences.append(f"Left out: {more} tied with the last neighbor; lower rows go first.")
        return TextTable(header, rows, below=" ".join(sentences))


def explain(model: Any, query: Any) -> Explanation:
    """Take a k-NN model through its steps for one query, and keep what each step gave."""
    Q = checks.one_example(query)
    distances, rows = model.kneighbors(Q)
    weights = model.weigh(distances)
    weights = weights / weights.sum()
    (prediction,) = np.asarray(model.predict(Q)).tolist()

    if hasattr(model, "classes_"):
        votes, reason = _votes(model, rows, weights)
    else:
        name = getattr(voting.resolve(model.combine), "__name__", "combination")
        votes, reason = {}, f"the weighted {name}"

    if not workload.is_ours(model.predict):
        reason = f"by {type(model).__name__}'s own rule"

    neighbors = rows[0], distances[0], weights[0], model.y_[rows[0]]
    left_out = _tied_but_left_out(model.index_.space, Q, rows[0])
    return Explanation(*neighbors, prediction, reason, votes, left_out)


def _votes(model: Any, rows: Ints, weights: Floats) -> tuple[dict[Any, float], str]:
    """The share of each class that has a voter, largest first, and how the winner was picked."""
    codes = model.codes_[rows]
    totals = voting.tally(codes, weights, len(model.classes_))
    voted_for = sorted(dict.fromkeys(codes[0]), key=lambda code: -totals[0, code])
    votes = dict(zip(model.classes_[voted_for].tolist(), totals[0, voted_for].tolist()))
    if voting.leaders(totals).sum() > 1:
        return votes, f"a tie, which goes to {TIE_RULES[model.ties]}"
    return votes, "the most votes"


def _tied_but_left_out(space: Space, Q: Table, neighbors: Ints) -> int:
    """How many rows are as far from the query as its last neighbor, but are no neighbors?"""
    (distances,) = space.metric.all_pairs(space.encode(Q), space.points)
    tied = np.isclose(distances, distances[neighbors[-1]], rtol=TIE, atol=0)
    tied[neighbors] = False
    return int(tied.sum())
