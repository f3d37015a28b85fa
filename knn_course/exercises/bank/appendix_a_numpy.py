"""Exercises and questions for appendix A: the NumPy that the lessons need."""

import numpy as np

from ..._support.types import Array, Floats
from .. import Case, Rng, multiple_choice, write_function
from ._draws import TREES, labels, numbers, points


@multiple_choice(
    "`X` holds 50 examples of 4 features. What is in `X.max(axis=1)`?",
    right="50 numbers: the largest value of each example.",
    wrong={
        "4 numbers: the largest value of each feature.": (
            "The axis that you name is the one that disappears from the shape (50, 4)."
        ),
        "1 number: the largest value in column 1.": (
            "`axis` names a direction in the table. It does not pick out one column."
        ),
        "50 numbers: the column in which each example is largest.": (
            "Positions come from `argmax`. `max` gives the values themselves."
        ),
    },
    hints=["Write down the shape of `X`, and cross out the axis that is named."],
)
def largest_along_an_axis() -> None:
    """Axis 1 runs along each row, across the features. It disappears from the shape (50, 4),
    which leaves one number for each of the 50 examples."""


@multiple_choice(
    "`guesses` has the shape (20, 1), and `truth` the shape (20,). What does `guesses - truth` do?",
    right="It gives 400 differences, of each guess from each true value.",
    wrong={
        "It gives 20 differences, of each guess from its own true value.": (
            "That needs both arrays in the same shape. Here a column meets a flat array, which "
            "counts as a row."
        ),
        "It raises an error, because the two shapes are not the same.": (
            "Shapes need not be the same: an axis of length 1, or a missing one, is repeated."
        ),
        "It gives 20 differences, of each guess from the first true value.": (
            "Broadcasting repeats values, but it never leaves any out."
        ),
    },
    hints=["Line the two shapes up at their right ends. Which axes get repeated?"],
)
def column_minus_flat() -> None:
    """The flat array counts as a row of shape (1, 20). The column is repeated across and the row
    is repeated down, so the result has the shape (20, 20), and no error warns you.
    `guesses[:, 0] - truth` gives the 20 differences that were meant."""


@multiple_choice(
    "`i = np.argmin(weights[mask])` finds the lightest of the chosen animals. What is its name?",
    right="`names[mask][i]`",
    wrong={
        "`names[i]`": "`i` is a position among the chosen animals, not among all the animals.",
        "`names[mask[i]]`": "`mask[i]` is one True or False, and not a row number.",
        "`names[weights[i]]`": "`weights[i]` is a weight, and not a row number.",
    },
    hints=["Which array did `argmin` see? Its answer is a position in that array."],
)
def lightest_of_the_chosen() -> None:
    """`argmin` saw only the chosen animals, so `i` counts among them. The same mask must be
    applied to the names before `i` is."""


@write_function(
    "`X` is a table with one example per row. Return the mean of each feature, as a flat array.",
    difficulty="easy",
    cases=lambda rng, size: (numbers(rng, size, size + 2, 2 + size // 3),),
    hints=[
        "A feature is a column. Which axis must disappear, so that one number per column is left?",
        "Axis 0 runs down the rows, and `mean` takes an `axis`.",
    ],
    mistakes={
        "These are the means of the rows. Name the axis that should disappear.": (
            lambda X: X.mean(axis=1)
        ),
        "These are the sums of the columns, not their means.": lambda X: X.sum(axis=0),
        "The sums were divided by the number of features, not the number of examples.": (
            lambda X: X.sum(axis=0) / X.shape[1]
        ),
    },
)
def average_example(X: Floats) -> Floats:
    """The mean of each column of X."""
    return X.mean(axis=0)


@write_function(
    """
    Each row of `counts` says how many trees of each kind grow in one park. Divide each row by its
    own total, so that every row of the result adds up to 1. No park is empty.
    """,
    difficulty="easy",
    cases=lambda rng, size: (1 + points(rng, size + 1, 3 + size // 4, high=9),),
    hints=[
        "First find the totals: one number for each row.",
        "A flat array counts as a row. Make the totals a column with `[:, None]`, and divide.",
    ],
    mistakes={
        "Each column was divided by its total. It is the rows that should add up to 1.": (
            lambda counts: counts / counts.sum(axis=0)
        ),
        "Each row was divided by its largest count, not by its total.": (
            lambda counts: counts / counts.max(axis=1)[:, None]
        ),
        "Each row was divided by its mean, not by its total.": (
            lambda counts: counts / counts.mean(axis=1)[:, None]
        ),
    },
)
def shares_by_row(counts: Floats) -> Floats:
    """A table of the same shape, with each count as a share of its row's total."""
    totals = counts.sum(axis=1)
    return counts / totals[:, None]


def named_heights(rng: Rng, size: int) -> Case:
    kinds = [*TREES, "elm", "fir", "hazel", "larch", "maple", "oak", "pine"]
    return rng.permutation(kinds)[: size + 2], 1.0 + rng.permutation(30)[: size + 2]


@write_function(
    """
    The tree `names[i]` is `heights[i]` meters tall, and no two are equally tall. Return the names
    in order of height, the tallest first.
    """,
    difficulty="easy",
    cases=named_heights,
    hints=[
        "`np.argsort` gives the positions of the heights, from the smallest to the largest.",
        "`[::-1]` reverses an array, and an array of positions can be used as an index.",
    ],
    mistakes={
        "The shortest tree comes first. Reverse the order.": (
            lambda names, heights: names[np.argsort(heights)]
        ),
        "These are positions. Use them to look up the names.": (
            lambda names, heights: np.argsort(-heights)
        ),
        "These are the heights. `np.sort` gives values, and `np.argsort` their positions.": (
            lambda names, heights: np.sort(heights)[::-1]
        ),
    },
    rare_mistakes={
        "The heights were reversed before they were sorted. Reverse the order afterward.": (
            lambda names, heights: names[np.argsort(heights[::-1])]
        ),
        "The names were sorted by the alphabet. Sort them by height.": (
            lambda names, heights: np.sort(names)[::-1]
        ),
    },
)
def tallest_first(names: Array, heights: Floats) -> Array:
    """The names, from the tallest tree to the shortest."""
    order = np.argsort(heights)
    return names[order[::-1]]


def mixed_wood(rng: Rng, size: int) -> Case:
    kinds = rng.permutation([*TREES[:2], *TREES[:2], *labels(rng, size)])
    return 1 + points(rng, len(kinds), high=30), kinds, str(rng.choice(kinds))


@write_function(
    """
    Tree `i` is `heights[i]` meters tall, and of the kind `kinds[i]`. Return the mean height of the
    trees of the kind `wanted`. There is at least one.
    """,
    difficulty="easy",
    cases=mixed_wood,
    hints=[
        "Comparing `kinds` with `wanted` gives a mask.",
        "Use the mask as an index into `heights`, and take the mean of what is left.",
    ],
    mistakes={
        "This is the mean of the mask: the share of such trees. Use the mask to pick heights.": (
            lambda heights, kinds, wanted: np.mean(kinds == wanted)
        ),
        "The other trees were counted with a height of 0. Leave them out.": (
            lambda heights, kinds, wanted: np.mean(heights * (kinds == wanted))
        ),
        "This is the mean height of all the other trees.": (
            lambda heights, kinds, wanted: heights[kinds != wanted].mean()
        ),
    },
)
def mean_height_of(heights: Floats, kinds: Array, wanted: str) -> float:
    """The mean height of the trees of one kind."""
    return heights[kinds == wanted].mean()


def counts_of(votes: Array) -> Array:
    return np.unique(votes, return_counts=True)[1]


@write_function(
    """
    `votes` is a flat array of words. What share of the votes, between 0 and 1, went to the most
    common word?
    """,
    difficulty="easy",
    cases=lambda rng, size: (labels(rng, 2 * size + 3),),
    hints=[
        "`np.unique(votes, return_counts=True)` gives the different words, and the count of each.",
        "Divide the largest count by the number of votes.",
    ],
    mistakes={
        "This is the number of votes for the winner. Divide it by the number of all votes.": (
            lambda votes: counts_of(votes).max()
        ),
        "`np.unique` sorts the words by the alphabet, so the first need not be the most common.": (
            lambda votes: counts_of(votes)[0] / len(votes)
        ),
        "The count was divided by the number of different words, not by the number of votes.": (
            lambda votes: counts_of(votes).max() / len(counts_of(votes))
        ),
    },
)
def winning_share(votes: Array) -> float:
    """The share of the votes that the most common word received."""
    _, counts = np.unique(votes, return_counts=True)
    return counts.max() / len(votes)


def table_and_column(rng: Rng, size: int) -> Case:
    n = 2 + size // 3
    return numbers(rng, size, size + 2, n), int(rng.integers(n))


@write_function(
    """
    Return feature `j` of the table `X` as a table of its own, with one row for each of the $m$
    examples and a single column. Its shape is $(m, 1)$.
    """,
    difficulty="easy",
    cases=table_and_column,
    hints=[
        "`X[:, j]` has the right numbers. What is its shape?",
        "`[:, None]` turns a flat array into a column.",
    ],
    mistakes={
        "This is a flat array, of shape (m,). It needs a second axis.": lambda X, j: X[:, j],
        "This is one row, of shape (1, m). Each example needs a row of its own.": (
            lambda X, j: X[:, j][None, :]
        ),
        "This is example `j`, not feature `j`. The column comes after the comma.": (
            lambda X, j: X[j][:, None]
        ),
    },
)
def one_feature_table(X: Floats, j: int) -> Floats:
    """Column j of X, with the shape (m, 1)."""
    column = X[:, j]
    return column[:, None]
