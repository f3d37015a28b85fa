"""Questions of understanding for lesson 11."""

from .. import multiple_choice


@multiple_choice(
    """
    Examples lie exactly on a rising line, at $x = 0, 1, \\dots, 10$. With wide Gaussian weights,
    what do local models of degree 0 and degree 1 predict at $q = 10$?
    """,
    right="Degree 0 predicts too low, and degree 1 is exact.",
    wrong={
        "Degree 0 predicts too high, and degree 1 is exact.": (
            "The line rises. Are the other targets above or below the one at the query?"
        ),
        "Both are exact, since the examples have no noise.": (
            "Noise is only one source of error. Ask where the query's neighbors lie."
        ),
        "Both predict too low, since the weights are wide.": (
            "When all the examples lie on one line, no choice of weights changes the best line."
        ),
    },
    hints=["On which side of the query are the other examples?"],
)
def at_the_last_example() -> None:
    """All the other examples lie to the left and are lower, so they pull a weighted mean down.
    The true line misses no example, so least squares finds it, whatever the weights."""


@multiple_choice(
    "A local regression has a span of 0.2. What is about the same for every query?",
    right="The number of examples that get some weight.",
    wrong={
        "The distance at which the weights fall to 0.": (
            "That radius is measured anew for each query, and is larger where examples are sparse."
        ),
        "The slope of the line that is fitted.": (
            "Each query weighs the examples differently, and so gets a line of its own."
        ),
        "The weight of an example at distance 1.": (
            "A tricube weight depends on d / r, and r changes from one query to the next."
        ),
    },
    hints=["Recall the three steps that lead from a span to the weights."],
)
def what_a_span_fixes() -> None:
    """A span is a share of the examples. The radius grows or shrinks until it takes in that
    share, so the neighborhood is narrow where examples are crowded, and wide where they are not."""


@multiple_choice(
    """
    An RBF network has a low validation error on targets between 0 and 10. Its heights run from
    −5,000 to 5,000. What is the likely reason?
    """,
    right="Its bumps are wide, and they nearly cancel each other.",
    wrong={
        "Its bumps are narrow, and they must be tall to be felt.": (
            "A bump that overlaps no other needs only to reach from the mean to its own targets."
        ),
        "Some of its training targets were entered wrongly.": (
            "All the targets lie between 0 and 10. Such heights can arise from exact values too."
        ),
        "Its predictions near those centers are in the thousands.": (
            "Then its validation error would be huge. A prediction is the sum of all the bumps."
        ),
    },
    hints=["Look again at the six examples with three values of C."],
)
def heights_in_the_thousands() -> None:
    """Wide bumps look much alike, so the curve can bend quickly only as the small difference of
    huge ones. It may predict well, but no single height says anything about the targets nearby."""
