"""Distances between documents: tf-idf vectors, compared by angle (chapter: section 3.1).

A document becomes a row with one feature for each word of the training documents:

    tf     how often the word occurs in this document
    idf    1 + ln(m / the number of the m training documents that contain the word)
    value  tf × idf

So a rare word counts for more than a common one. Cosine distance then ignores the rows' lengths.
The vocabulary and the idf are frozen at `fit`, and a query's other words are ignored.
"""

import copy
import re
import unicodedata
import warnings
from collections import Counter
from typing import Self

import numpy as np

from ._support import cells, checks
from ._support.display import TextTable
from ._support.types import Array, Floats, Table
from .distances import Cosine

MAX_CELLS = 5_000_000  # documents × words; the rows are stored in full, zeros and all


class UnknownWordsWarning(UserWarning):
    """A document has no word of the vocabulary, so its neighbors say nothing about it."""


def words(document: str) -> list[str]:
    """The runs of letters and digits, in lower case.

    >>> words("The Moon's 2 sides.")
    ['the', 'moon', 's', '2', 'sides']
    """
    return re.findall(r"\w+", unicodedata.normalize("NFC", document.casefold()))


class TfIdf(Cosine, built_in=True):
    """The cosine distance between tf-idf rows, as a metric whose examples are strings.

    `max_words` keeps only the words that occur in the most documents. A document with no word of
    the vocabulary draws a warning, and is at distance 1 from every document that has one.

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

    def vectors(self, X: Table) -> Floats:
        """The tf-idf rows: one for each document, with a column for each word of `vocabulary`."""
        X = self.read(X)
        self._require_room(len(X))
        tf = np.zeros((len(X), len(self.vocabulary)))
        for i, document in enumerate(X):
            for word in words(document):
                if word in self.vocabulary:
                    tf[i, self.vocabulary[word]] += 1
        return tf * self.idf

    def encode(self, X: Array) -> Floats:
        rows = self.vectors(X)
        unknown = ~rows.any(axis=1)  # these get a direction of their own, in an extra column
        if unknown.any():
            message = (
                f"{unknown.sum()} document(s) have no word of the vocabulary, and so no near "
                f"neighbors. The first is {X[unknown][0][:60]!r}."
            )
            warnings.warn(message, UnknownWordsWarning, stacklevel=2)
        rows = np.column_stack([rows, unknown])
        return super().encode(rows)

    def shared_words(self, a: str, b: str) -> TextTable:
        """The words that two documents share, and how much of their cosine each supplies."""
        u, v = self.encode(self.read([a, b]))
        shares = u * v
        rows = [(word, self.idf[j], shares[j]) for word, j in self.vocabulary.items() if shares[j]]
        rows.sort(key=lambda row: (-round(row[2], 12), row[0]))
        total = f"The distance is {self(a, b):.4g}."
        return TextTable(["word", "idf", "adds to the cosine"], rows, below=total)

    def ready_for(self, A: Array, B: Array) -> Self:
        return self  # two documents are too few to learn from

    def _require_room(self, count: int) -> None:
        if not self.vocabulary:
            raise ValueError("TfIdf needs a vocabulary first: use the result of TfIdf().fit(X).")
        if count * len(self.vocabulary) > MAX_CELLS:
            raise ValueError(
                f"{count:,} documents by {len(self.vocabulary):,} words is over {MAX_CELLS:,} "
                f"cells. Give fewer documents, or use TfIdf(max_words={MAX_CELLS // count})."
            )
