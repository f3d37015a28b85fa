"""Questions of understanding for lesson 5."""

from .. import multiple_choice


@multiple_choice(
    "You multiply every weight in a weighted mean by 10. What happens to the prediction?",
    right="It stays exactly where it was.",
    wrong={
        "It becomes 10 times as large.": (
            "The weighted sum does, but that is only the top of the fraction."
        ),
        "It moves toward the nearest target.": (
            "The far neighbors' weights have grown too. Work out the nearest one's share."
        ),
        "It moves toward the plain mean.": (
            "That would take weights that are more nearly equal. Compare their ratios."
        ),
    },
    hints=["Try it with the targets 0 and 3, and the weights 2 and 1."],
)
def tenfold_weights() -> None:
    """The weighted sum and the sum of the weights both grow tenfold, and the factor cancels. Only
    the ratios of the weights matter."""


@multiple_choice(
    """
    A regressor with Gaussian weights on all the examples has a training error near 0 and a large
    validation error. What is the most promising change?
    """,
    right="Raise $C$, so that more examples share the weight.",
    wrong={
        "Lower $C$, so that the nearest examples count more.": (
            "A training error near 0 shows that each example already decides its own prediction."
        ),
        "Keep $C$, but let only the 5 nearest examples count.": (
            "Dropping examples that have almost no weight changes almost nothing."
        ),
        "Keep $C$, but multiply all the features by 10.": (
            "Longer distances make the weights fall even faster from one neighbor to the next."
        ),
    },
    hints=["Is this overfitting or underfitting? What would you do with k?"],
)
def a_gap_between_errors() -> None:
    """A tiny training error with a large validation error is overfitting. A wider kernel averages
    over more examples, as a larger k would, and so it lowers the variance."""


@multiple_choice(
    """
    With 10 features, $1/d$ weights on all 1,000 examples predict the majority class everywhere.
    Why?
    """,
    right="The many far examples together outweigh the few near ones.",
    wrong={
        "Each far example gets a larger weight than each near one.": (
            "1/d falls as d grows, with any number of features."
        ),
        "When all the examples vote, their weights make no difference.": (
            "With one feature, the same model on all the examples worked well."
        ),
        "The weights are so small that the computer rounds them to 0.": (
            "With 10 features from 0 to 1, no distance exceeds 3.2, so every weight is above 0.3."
        ),
    },
    hints=["Think of shells around the query. How many examples does each one hold?"],
)
def inverse_weights_on_everyone() -> None:
    """In many dimensions, the number of examples grows with the distance much faster than 1/d
    falls. The vote is then decided by the whole crowd, in which the larger class leads."""
