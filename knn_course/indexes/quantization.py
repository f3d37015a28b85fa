"""Product quantization: replace each row by a short code, and guess distances from the codes.

Cut the features into *pieces*, and let k-means place a few centers in each piece. A row's *code*
names its nearest center in every piece. Squared distances add up over the pieces, so a query needs
only one small table, of its squared distance to every center. Each row's distance is then guessed
by looking up one entry per piece. The rows with the best guesses are the candidates.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .._support import checks
from .._support.norms import require_straight_lines
from .._support.space import Space
from .._support.types import Floats, Ints
from ..approximate import ApproximateSearch, CandidateIndex
from ..clustering import nearest_center, rough_centers
from ..distances import euclidean

MAX_CENTERS = 256  # as many as one byte can tell apart


class CodeIndex(CandidateIndex):
    """The rows as codes. `codebooks` holds a table of centers for each piece."""

    _changeable = ("shortlist",)  # without building again

    def __init__(self, space: Space, codebooks: list[Floats], shortlist: int) -> None:
        super().__init__(space)
        self.codebooks = codebooks
        self.shortlist = shortlist
        pieces = cut(space.points, len(codebooks))
        codes = [nearest_center(piece, centers) for piece, centers in zip(pieces, codebooks)]
        self.codes = np.column_stack(codes).astype(np.uint8)  # one byte for each row and piece

    def guesses(self, q: Floats) -> Floats:
        """The distance from q to every row, as far as the codes can tell."""
        pieces = cut(q, len(self.codebooks))
        to_centers = np.array([euclidean.between(*pair) for pair in zip(pieces, self.codebooks)])
        unit = to_centers.max() or 1  # measured in this unit, no square is too large for a float
        table = (to_centers / unit) ** 2

        squares = np.zeros(len(self.codes))
        for piece in range(len(table)):
            squares += table[piece][self.codes[:, piece]]
        return unit * np.sqrt(squares)

    def candidates(self, Q: Floats) -> Iterator[Ints]:
        """For each query, the rows with the smallest guesses; of equal ones, the first."""
        for q in Q:
            yield np.argsort(self.guesses(q), kind="stable")[: self.shortlist]

    def decoded(self) -> Floats:
        """What the codes remember of the rows: each piece is replaced by its center."""
        return np.hstack([centers[code] for centers, code in zip(self.codebooks, self.codes.T)])


def cut(points: Floats, count: int) -> list[Floats]:
    """A row, or a table, cut into `count` runs of features that are as equally long as can be."""
    return np.array_split(points, count, axis=-1)


@dataclass(frozen=True)
class ProductQuantization(ApproximateSearch):
    """Codes of so many `pieces`, with so many `centers` each. The best `shortlist` are measured.

    It serves Euclidean and cosine distance. A shortlist of all the rows is an exact search.

    >>> X = [[0, 0], [0, 9], [9, 0], [9, 9], [8, 8]]
    >>> ProductQuantization(pieces=2, centers=2, shortlist=2).build(X).query([[8, 7]])
    (array([[1.]]), array([[4]]))
    """

    pieces: int = 8
    centers: int = 256
    shortlist: int = 100
    seed: int | None = 0

    def __call__(self, space: Space) -> CodeIndex:
        require_straight_lines(space.metric, "ProductQuantization")
        n = space.points.shape[1]
        if self.pieces > n:
            raise ValueError(f"{n} feature(s) cannot be cut into {self.pieces}. Lower pieces.")
        pieces = cut(space.points, self.pieces)
        codebooks = [rough_centers(piece, self.centers, self.seed) for piece in pieces]
        return CodeIndex(space, codebooks, self.shortlist)

    def __post_init__(self) -> None:
        """Check the settings."""
        checks.whole_number(self.pieces, "pieces")
        checks.whole_number(self.shortlist, "shortlist")
        checks.seed(self.seed)
        if checks.whole_number(self.centers, "centers") > MAX_CENTERS:
            raise ValueError(
                f"centers={self.centers} is over the limit of {MAX_CENTERS}, since a piece's code "
                "is one byte. For finer codes, use more pieces."
            )
