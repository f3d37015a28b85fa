"""Edit distance: the fewest changes that turn one string into another (chapter: section 3.1).

A change inserts, deletes or replaces one letter. Let D[i, j] be the distance between the first i
letters of a and the first j letters of b. Then D[i, 0] = i, D[0, j] = j, and

    D[i, j] = the least of   D[i-1, j-1] + (0 if a_i = b_j else 1)    keep or replace a_i
                             D[i-1, j] + 1                            delete a_i
                             D[i, j-1] + 1                            insert b_j

A letter is a Unicode code point, compared as it is: "a" differs from "A", and so do the two ways
of writing "é". The distance is the table's last cell.
"""

from dataclasses import dataclass

import numpy as np

from ._support import cells
from ._support.display import show
from ._support.metric import Metric
from ._support.types import Array, Floats, Ints, Table

MAX_CELLS = 2**22  # the whole table is filled in plain Python, and kept


def table(a: str, b: str) -> Ints:
    """The distance between every start of a and every start of b. The last cell is d(a, b).

    >>> table("at", "cat")
    array([[0, 1, 2, 3],
           [1, 1, 1, 2],
           [2, 2, 2, 1]])
    """
    _require_small(a, b)
    D = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            if i == 0 or j == 0:
                D[i][j] = i + j  # against an empty string, every letter is a change
            else:
                keep_or_replace = D[i - 1][j - 1] + (a[i - 1] != b[j - 1])
                delete = D[i - 1][j] + 1
                insert = D[i][j - 1] + 1
                D[i][j] = min(keep_or_replace, delete, insert)
    return np.array(D)


@dataclass(frozen=True, repr=False)
class Alignment:
    """Two strings with gaps put in, so that each column is one letter kept or one change.

    `path` lists the cells of the table that it passes through, from (0, 0) to the last.
    """

    a: str
    b: str
    path: tuple[tuple[int, int], ...]

    @property
    def columns(self) -> list[tuple[str, str]]:
        """A letter of a and a letter of b for each column; "" is a gap."""
        steps = zip(self.path, self.path[1:])
        return [(self.a[i:next_i], self.b[j:next_j]) for (i, j), (next_i, next_j) in steps]

    @property
    def distance(self) -> int:
        """The number of changes."""
        return sum(top != bottom for top, bottom in self.columns)

    def __repr__(self) -> str:
        marked = [(show(x or "-"), "|" if x == y else " ", show(y or "-")) for x, y in self.columns]
        padded = [[part.ljust(max(map(len, column))) for part in column] for column in marked]
        lines = ["".join(parts).rstrip() for parts in zip(*padded)]
        return "\n".join([*lines, f"distance {self.distance}"])


def align(a: str, b: str) -> Alignment:
    """A cheapest way to turn a into b, found by walking back from the table's last cell.

    Among equally cheap steps back it prefers to keep or replace, and then to delete.

    >>> align("kitten", "sitting")
    kitten-
     ||| |
    sitting
    distance 3
    """
    D = table(a, b)
    i, j = len(a), len(b)
    path = [(i, j)]
    while i > 0 or j > 0:
        if i > 0 and j > 0 and D[i, j] == D[i - 1, j - 1] + (a[i - 1] != b[j - 1]):
            i, j = i - 1, j - 1
        elif i > 0 and D[i, j] == D[i - 1, j] + 1:
            i -= 1
        else:
            j -= 1
        path.append((i, j))
    return Alignment(a, b, tuple(reversed(path)))


@dataclass(frozen=True)
class Edit(Metric, built_in=True):
    """Edit distance as a metric. The examples are a list of strings, of any lengths.

    >>> from knn_course import nearest
    >>> Edit()("kitten", "sitting")
    3.0
    >>> nearest(["weight", "neighbor", "nearest"], ["nieghbour"], metric="edit")
    (array([[3.]]), array([[1]]))
    """

    def between(self, a: Array, b: Array) -> Floats:
        pairs = np.broadcast(a, b)
        distances = [table(*pair)[-1, -1] for pair in pairs]
        return np.array(distances, dtype=float).reshape(pairs.shape)

    def read(self, X: Table, name: str = "X") -> Array:
        return cells.strings(X, name)


def _require_small(a: str, b: str) -> None:
    if not isinstance(a, str) or not isinstance(b, str):
        raise TypeError(f"Give two strings; got {type(a).__name__} and {type(b).__name__}.")
    if (len(a) + 1) * (len(b) + 1) > MAX_CELLS:
        raise ValueError(
            f"Strings of {len(a)} and {len(b)} letters need a table of over {MAX_CELLS:,} cells. "
            "Align shorter pieces, or get the distance alone from distances.edit(a, b)."
        )
