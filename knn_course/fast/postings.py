"""Tf-idf distances to many documents at once, as a search engine finds them.

Turn the table around: for each word, list the documents that have it, with its value in each. A
query then visits only the lists of its own words. The products are added up in the same order as
in `documents.dot`, so the results are the same to the last bit.
"""

from collections import defaultdict

import numpy as np

from .._support.types import Array, Floats
from ..documents import from_cosines


class Postings:
    """For each word, the documents that have it, and its values there."""

    def __init__(self, documents: Array) -> None:
        self.count = len(documents)
        rows, values = defaultdict(list), defaultdict(list)
        for row, document in enumerate(documents):
            for word, value in document.items():
                rows[word].append(row)
                values[word].append(value)
        self.lists = {word: (np.array(rows[word]), np.array(values[word])) for word in rows}

    def distances_from(self, Q: Array) -> Floats:
        """The distance from each query to each document."""
        distances = np.empty((len(Q), self.count))
        for i, query in enumerate(Q):
            cosines = np.zeros(self.count)
            for word, value in query.items():
                if word in self.lists:
                    rows, values = self.lists[word]
                    cosines[rows] += value * values
            distances[i] = from_cosines(cosines)
        return distances
