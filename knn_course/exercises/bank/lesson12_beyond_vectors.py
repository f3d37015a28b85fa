"""Exercises for lesson 12: sequences and documents."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ... import KNNClassifier, datasets, edit_distance, validation
from ..._support.types import Array, Ints
from .. import Case, Given, Rng, Worked, by_hand, experiment, minor, table, write_function

Document = list[str]
WORDS = ["the", "sun", "moon", "salt", "sunset", "rain", "oak"]


def right_on_pieces(start: int, stop: int, k: int, predict: Any) -> dict[str, int]:
    dna = datasets.load("promoters")
    pieces = [sequence[start:stop] for sequence in dna.X]
    models = {metric: KNNClassifier(k, metric) for metric in ("hamming", "edit")}
    return {name: np.sum(predict(f, pieces, dna.y) == dna.y) for name, f in models.items()}


def left_out(model: Any, X: Any, y: Array) -> Array:
    return validation.cross_predict(model, X, y, folds=len(y))


@experiment(
    """
    Cut each sequence `s` of the `"promoters"` down to `s[{{start}}:{{stop}}]`. How many of the
    106 does `KNNClassifier` with $k$ = {{k}} get right under leave-one-out, with Hamming
    distance, and with edit distance? So that everyone breaks ties alike, keep the rows in the
    order of the file this time.
    """,
    difficulty="easy",
    given=lambda rng: {
        "start": (start := int(rng.integers(0, 38))),
        "stop": start + int(rng.integers(12, 21)),
        "k": int(rng.choice([1, 3, 5])),
    },
    hints=[
        'A model with `metric="hamming"` or `metric="edit"` takes a plain list of strings.',
        "`validation.cross_predict(model, pieces, dna.y, folds=106)` leaves out each in turn.",
    ],
    mistakes={
        "Each sequence was its own neighbor. Leave it out.": (
            lambda start, stop, k: right_on_pieces(
                start, stop, k, lambda f, X, y: f.fit(X, y).predict(X)
            )
        ),
        "These are the wrong answers. Count the right ones.": lambda start, stop, k: {
            name: 106 - right for name, right in right_on_pieces(start, stop, k, left_out).items()
        },
    },
    rare_mistakes={
        "The whole sequences were used. Cut each one down first.": lambda k: promoter_pieces(
            0, 57, k
        ),
        "k was left at its default.": lambda start, stop: promoter_pieces(start, stop, 5),
        "These are shares. The question asks for counts.": lambda start, stop, k: {
            name: right / 106 for name, right in promoter_pieces(start, stop, k).items()
        },
        "That is 10-fold cross-validation. Leave-one-out needs `folds=106`.": (
            lambda start, stop, k: right_on_pieces(start, stop, k, validation.cross_predict)
        ),
        "Each piece is one letter too long. A slice stops before its end.": (
            lambda start, stop, k: promoter_pieces(start, stop + 1, k)
        ),
    },
)
def promoter_pieces(start: int, stop: int, k: int) -> dict[str, int]:
    """Allowing shifts helps where a pattern moves about, and also lets unrelated pieces match."""
    dna = datasets.load("promoters")
    pieces = [sequence[start:stop] for sequence in dna.X]
    right = {}
    for metric in ["hamming", "edit"]:
        predicted = validation.cross_predict(KNNClassifier(k, metric), pieces, dna.y, folds=106)
        right[metric] = np.sum(predicted == dna.y)
    return right


def two_strands(rng: Rng) -> Given:
    a, b = ("".join(rng.choice(list("acgt"), length)) for length in (4, 5))
    return {"a": a, "b": b} if 2 <= edit_distance.table(a, b)[-1, -1] <= 3 else None


def ending(D: Ints) -> dict[str, Any]:
    return {"last row": D[-1], "distance": D[-1, -1]}


def filled(
    a: str, b: str, keep: int = 0, replace: int = 1, top: int = 1, side: int = 1
) -> dict[str, Any]:
    """The end of the table, with other costs for a diagonal step or for a step along an edge."""
    D = np.add.outer(side * np.arange(len(a) + 1), top * np.arange(len(b) + 1))
    for i, j in np.ndindex(len(a), len(b)):
        diagonal = D[i, j] + (keep if a[i] == b[j] else replace)
        D[i + 1, j + 1] = min(diagonal, D[i, j + 1] + 1, D[i + 1, j] + 1)
    return ending(D)


@by_hand(
    """
    Fill in the table of edit distances, with `{{a}}` down the side and `{{b}}` along the top. Give
    its last row, as a list of six numbers that begins in the column of the empty string, and the
    edit distance between the two.
    """,
    difficulty="medium",
    given=two_strands,
    hints=[
        "The first row is 0 to 5, and the first column 0 to 4.",
        "A cell is the least of: above + 1; left + 1; the diagonal, + 1 if the letters differ.",
    ],
    mistakes={
        "A replacement was counted as two changes. It is one.": lambda a, b: filled(
            a, b, replace=2
        ),
        "The first row and column were 0. Against the empty string, every letter costs 1.": (
            lambda a, b: filled(a, b, top=0, side=0)
        ),
        "A diagonal step cost 1 even where the letters match. There it is free.": (
            lambda a, b: filled(a, b, keep=1)
        ),
        "That is the last column. The first string goes down the side.": (
            lambda a, b: ending(edit_distance.table(b, a))
        ),
    },
    rare_mistakes={
        "The column of the empty string is missing. The row has six numbers.": lambda a, b: {
            "last row": edit_distance.table(a, b)[-1, 1:]
        },
        "That is the row before the last.": lambda a, b: ending(edit_distance.table(a[:-1], b)),
        "The first row was 0. It counts up from 0 to 5.": lambda a, b: filled(a, b, top=0),
        "The first column was 0. It counts up from 0 to 4.": lambda a, b: filled(a, b, side=0),
    },
)
def fill_the_table(a: str, b: str) -> Worked:
    D = edit_distance.table(a, b)
    columns = {f"{j}: {letter}": D[:, j] for j, letter in enumerate("-" + b)}
    yield table({"": "-" + a, **columns})
    yield "Each cell is the least of: above + 1; left + 1; the diagonal, + 1 if the letters differ."
    yield "The last cell is the distance."
    return ending(D)


def some_documents(rng: Rng, size: int) -> Case:
    def document(words: list[str]) -> Document:
        return rng.choice(words, rng.integers(2, 4 + size // 3)).tolist()

    train = [document(WORDS[: 3 + size // 2]) for _ in range(2 + size // 2)]
    known = sorted({word for text in train for word in text})
    return (
        train,
        document(known) + ["comet"] * (size % 2 == 0),
        ["comet"] * (size % 3 == 0) + document(known),
    )


def idf(word: str, train: list[Document]) -> float:
    return 1 + np.log(len(train) / sum(word in document for document in train))


def apart(
    train: list[Document],
    a: Document,
    b: Document,
    weigh: Callable[[str, list[Document]], float] = idf,
) -> float:
    """The cosine distance, with any weight for each word."""
    vocabulary = sorted({word for document in train for word in document})
    u, v = (np.array([d.count(word) * weigh(word, train) for word in vocabulary]) for d in (a, b))
    return 1 - u @ v / (np.linalg.norm(u) * np.linalg.norm(v))


@write_function(
    r"""
    Write the cosine distance between the tf-idf rows of the documents `a` and `b`. A document is
    a list of words, and `train` is a list of $m$ documents. A word's tf is its count, and its idf
    is $1 + \ln(m \,/\, \text{the number of training documents with the word})$. Ignore words that
    are in no training document; `a` and `b` each have at least one that is.
    """,
    difficulty="hard",
    cases=some_documents,
    hints=[
        "List the vocabulary from `train` alone, and find each word's idf.",
        "Make a row of `document.count(word) * idf` for `a` and for `b`. Then 1 - u·v / (|u| |v|).",
    ],
    mistakes={
        "The counts were not multiplied by the idf.": (
            lambda train, a, b: apart(train, a, b, lambda *_: 1)
        ),
        "`a` and `b` leaked into the vocabulary and the idf. Learn those from `train` alone.": (
            lambda train, a, b: apart([*train, a, b], a, b)
        ),
        "The idf counts a word's occurrences. Count the documents that have it.": (
            lambda train, a, b: apart(
                train, a, b, lambda w, ds: 1 + np.log(len(ds) / sum(d.count(w) for d in ds))
            )
        ),
        minor("The idf lacks its `1 +`."): (
            lambda train, a, b: apart(train, a, b, lambda *word: idf(*word) - 1)
        ),
        "A word that is repeated counted only once. Its tf is its count.": (
            lambda train, a, b: apart(train, list(set(a)), list(set(b)))
        ),
    },
    off_limits=["documents"],
    rare_mistakes={
        "The idf's fraction is upside down.": lambda train, a, b: apart(
            train, a, b, lambda *word: 2 - idf(*word)
        ),
        "The idf lacks its logarithm.": lambda train, a, b: apart(
            train, a, b, lambda *word: 1 + np.exp(idf(*word) - 1)
        ),
        "Only the words of `a` were used. The other words of `b` count toward its length.": (
            lambda train, a, b: apart(train, a, [word for word in b if word in a])
        ),
    },
)
def tf_idf_distance(train: list[Document], a: Document, b: Document) -> float:
    """The cosine distance between two documents, with words weighed by their rarity in `train`."""
    vocabulary = sorted({word for document in train for word in document})
    weights = np.array([idf(word, train) for word in vocabulary])
    u, v = (weights * [document.count(word) for word in vocabulary] for document in (a, b))
    return 1 - u @ v / np.sqrt((u @ u) * (v @ v))
