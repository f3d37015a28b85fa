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
    A query has 3 cats at distance 1, and 40 dogs at distance 10. All 43 of them vote. With which
    weights do the cats win?
    """,
    right="$1/d^2$",
    wrong={
        "$1/d$": "A cat then counts as much as ten dogs, but there are over 13 dogs for each cat.",
        "$100/d$": "The factor 100 lifts the dogs' weights as much as those of the cats.",
        r"$\exp(-d^2/1000)$": "This bell is so wide that a dog still has a weight of 0.9.",
    },
    hints=["Work out the weight of one cat and of one dog, and then the total for each class."],
)
def inverse_weights_on_everyone() -> None:
    """With 1/d², the cats have 3 and the dogs 40/100 = 0.4. With 1/d, the dogs have 4, and win.
    When all the examples vote, the weights must fall fast enough to make up for the far crowd."""
