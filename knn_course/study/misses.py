"""The held-out rows that a study got most wrong, laid out to be looked up in the file."""

import numpy as np

from .._support import checks
from .._support.display import TextTable
from ..datasets import Dataset
from ..datasets.dataset import PREVIEW_COLUMNS
from .result import Study


def worst_misses(found: Study, data: Dataset, count: int = 5) -> TextTable:
    """Up to `count` held-out rows of `data` that k-NN got wrong; for numbers, the worst first."""
    count = checks.whole_number(count, "count")
    if found.task == "classification":
        sizes = (found.predicted != found.truth).astype(float)
    else:
        sizes = np.abs(found.predicted - found.truth)
    worst_first = np.argsort(-sizes, kind="stable")
    missed = worst_first[sizes[worst_first] > 0]

    X = data.X.reshape(len(data.X), -1)
    rows = []
    for i in missed[:count]:
        row = found.tested[i]
        rows.append([row, *X[row, :PREVIEW_COLUMNS], found.truth[i], found.predicted[i]])
    targets = [f"true {data.target_name}", f"predicted {data.target_name}"]
    header = ["row", *data.feature_names[:PREVIEW_COLUMNS], *targets]
    return TextTable(header, rows, below="" if rows else "No held-out row was missed.")
