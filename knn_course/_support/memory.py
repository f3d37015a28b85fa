"""The store behind a lazy learner, to which examples can be added."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from . import checks
from .metric import Metric
from .space import Space
from .types import Array, Ints


class Memory:
    """Batches of examples. They are joined and indexed only when next needed, so that adding
    one example does not cost as much as storing them all."""

    def __init__(
        self, X: Array, y: Array, metric: Metric, search: Any, build_index: Callable[..., Any]
    ) -> None:
        self.metric, self.search, self.build_index = metric, search, build_index
        self.batches = [(X.copy(), y.copy())]
        self.gate: Space = self.index.space  # checks what arrives later

    def add(self, X: Array, y: Array) -> None:
        """Remember more examples, or none of them if any is unfit."""
        self.gate.metric.encode(X)
        checks.comparable(self.batches[0][1], y)
        self.batches.append((X.copy(), y.copy()))
        for derived in ("examples", "index", "coded"):
            vars(self).pop(derived, None)

    @cached_property
    def examples(self) -> tuple[Array, Array]:
        """All the rows, and all the targets."""
        if len(self.batches) > 1:
            rows, targets = zip(*self.batches)
            self.batches = [(np.concatenate(rows), np.concatenate(targets))]
        return self.batches[0]

    @cached_property
    def index(self) -> Any:
        """The rows, ready to be searched."""
        return self.build_index(Space(self.examples[0], self.metric), self.search)

    @cached_property
    def coded(self) -> tuple[Array, Ints]:
        """The classes in sorted order, and each example's place among them."""
        return np.unique(self.examples[1], return_inverse=True)
