"""Distances between documents: tf-idf vectors, compared by angle (chapter: section 3.1).

A document becomes a row with one feature for each word of the training documents:

    tf     how often the word occurs in this document
    idf    1 + ln(m / the number of the m training documents that contain the word)
    value  tf × idf

So a rare word counts for more than a common one. Cosine distance then ignores the rows' lengths.
The vocabulary and the idf are frozen at `fit`, and a query's other words are ignored.

A sentence has a dozen of the vocabulary's thousands of words, so nearly all of its row is 0. Only
the other values are stored, in a dictionary.
"""

import copy
import math
import re
import unicodedata
import warnings
from collections import Counter
from typing import Self

import numpy as np

from ._support import cells, checks
from ._support.display import TextTable
from ._support.metric import Metric
from ._support.types import Array, Floats, Table

MAX_CELLS = 50_000_000  # documents × words, when `vectors` writes out all the zeros
ROUNDING = 1e-13  # a distance below this is 0 on paper


class UnknownWordsWarning(UserWarning):
    """A document has no word of the vocabulary, so its neighbors say nothing about it."""


def words(document: str) -> list[str]:
    """The runs of letters and digits, in lower case.

    >>> words("The Moon's 2 sides.")
    ['the', 'moon', 's', '2', 'sides']
    """
    return re.findall(r"\w+", unicodedata.normalize("NFC", document.casefold()))


class TfIdf(Metric, built_in=True):
    """The cosine distance between tf-idf rows, as a metric whose examples are strings.

    `max_words` keeps only the words that occur in the most documents. A document with no word of
    the vocabulary draws a warning, and is at distance 1 from every document.

    >>> from knn_course import OneNN
    >>> X, y = ["the moon and the stars", "the salt and the pepper"], ["sky", "food"]
    >>> print(OneNN(metric=TfIdf()).fit(X, y).predict(["Pass the salt!"]))
    ['food']
    """

    def __init__(self, max_words: int | None = None) -> None:
        self.max_words = None if max_words is None else checks.whole_number(max_words, "max_words")
        self.vocabulary: dict[str, int] = {}  # the column of each word
        self.idf: Floats = np.empty(0)

    def __repr__(self) -> str:
        return f"TfIdf(max_words={self.max_words})" if self.max_words else "TfIdf()"

    def read(self, X: Table, name: str = "X") -> Array:
        return cells.strings(X, name)

    def fit(self, X: Table) -> Self:
        """A copy that knows the words of these documents, and how rare each is."""
        X = self.read(X)
        containing: Counter[str] = Counter()  # for each word, the number of documents that have it
        for document in X:
            containing.update(set(words(document)))
        if not containing:
            raise ValueError("The documents hold no words, so there is no vocabulary to learn.")
        commonest_first = sorted(containing, key=lambda word: (-containing[word], word))
        kept = commonest_first[: self.max_words]

        fitted = copy.copy(self)
        fitted.vocabulary = {word: j for j, word in enumerate(kept)}
        fitted.idf = 1 + np.log([len(X) / containing[word] for word in kept])
        return fitted

    def values(self, document: str) -> dict[str, float]:
        """Tf × idf for each word of the document that is in the vocabulary."""
        if not self.vocabulary:
            raise ValueError("TfIdf needs a vocabulary first: use the result of TfIdf().fit(X).")
        tf = Counter(word for word in words(document) if word in self.vocabulary)
        return {word: tf[word] * self.idf.item(self.vocabulary[word]) for word in sorted(tf)}

    def encode(self, X: Array) -> Array:
        """Each document's values, scaled to length 1."""
        rows = np.empty(len(X), dtype=object)
        for i, document in enumerate(X):
            values = self.values(document)
            length = math.hypot(*values.values())
            rows[i] = SparseRow({word: value / length for word, value in values.items()})
        _warn_of_unknown([document for document, row in zip(X, rows) if not row])
        return rows

    def between(self, a: Array, b: Array) -> Floats:
        pairs = np.broadcast(a, b)
        cosines = [dot(*pair) for pair in pairs]
        return from_cosines(np.reshape(cosines, pairs.shape))

    def vectors(self, X: Table) -> Floats:
        """The tf-idf rows in full: one for each document, with a column for each word."""
        X = self.read(X)
        _require_room(len(X), len(self.vocabulary))
        table = np.zeros((len(X), len(self.vocabulary)))
        for i, document in enumerate(X):
            for word, value in self.values(document).items():
                table[i, self.vocabulary[word]] = value
        return table

    def shared_words(self, a: str, b: str) -> TextTable:
        """The words that two documents share, and how much of their cosine each supplies."""
        u, v = self.encode(self.read([a, b]))
        shared = [word for word in u if word in v]
        rows = [(word, self.idf[self.vocabulary[word]], u[word] * v[word]) for word in shared]
        rows.sort(key=lambda row: (-round(row[2], 12), row[0]))
        total = f"The distance is {self(a, b):.4g}."
        return TextTable(["word", "idf", "adds to the cosine"], rows, below=total)

    def ready_for(self, A: Array, B: Array) -> Self:
        return self  # two documents are too few to learn from


class SparseRow(dict[str, float]):
    """A row without its zeros: a value for each word that a document has."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))  # so that a search can notice copies


def dot(u: SparseRow, v: SparseRow) -> float:
    """The dot product. A word adds to it only if both rows have it."""
    total = 0.0
    for word in u:
        if word in v:
            total += u[word] * v[word]
    return total


def from_cosines(cosines: Floats) -> Floats:
    """The cosine distances. Rows that point the same way are at exactly 0, despite rounding."""
    distances = 1 - cosines
    return np.where(distances < ROUNDING, 0.0, distances)


def _warn_of_unknown(documents: list[str]) -> None:
    if documents:
        message = (
            f"{len(documents)} document(s) have no word of the vocabulary, and so no near "
            f"neighbors. The first is {documents[0][:60]!r}."
        )
        warnings.warn(message, UnknownWordsWarning, stacklevel=3)


def _require_room(count: int, width: int) -> None:
    if count * width > MAX_CELLS:
        raise ValueError(
            f"{count:,} documents by {width:,} words is over {MAX_CELLS:,} cells. A model needs no "
            f"vectors: give it metric=TfIdf(). Or use TfIdf(max_words={MAX_CELLS // count})."
        )
