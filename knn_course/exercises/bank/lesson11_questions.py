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
    Sunflowers aged 10 to 90 days are 20 to 250 cm tall. A local parabola fits them well, but for
    an age of 300 days it predicts heights in the thousands. Which change is sure to bring that
    prediction down to 250 cm or less?
    """,
    right="Fit a local constant instead of a parabola.",
    wrong={
        "Fit a local line instead of a parabola.": (
            "A line that rises at 90 days keeps rising. It has 210 more days in which to do so."
        ),
        "Use a smaller span, so that fewer plants count.": (
            "A parabola through fewer plants follows their noise, and can shoot off even faster."
        ),
        "Use the span with the least validation error.": (
            "Every held-out plant is 90 days old at most, so that error says nothing about 300."
        ),
    },
    hints=["Which kind of prediction can never be larger than all of the targets?"],
)
def heights_in_the_thousands() -> None:
    """A local constant is a weighted mean of the targets, so it stays between 20 and 250 cm. A line
    or a parabola carries its trend on without limit, whichever examples it was fitted to."""
