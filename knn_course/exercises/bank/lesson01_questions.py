"""Questions of understanding for lesson 1."""

from .. import multiple_choice


@multiple_choice(
    """
    A table gives each person's age in years and yearly income in dollars. You search it by
    Euclidean distance, without scaling. Who will be your nearest neighbor?
    """,
    right="Someone with nearly your income, of almost any age.",
    wrong={
        "Someone of nearly your age, with almost any income.": (
            "Small numbers make small gaps, and small gaps add little to a distance."
        ),
        "Someone about as close to you in age as in income.": (
            "Each feature brings one term to the sum, but the terms need not be of a similar size."
        ),
        "Someone close to you in whichever predicts the target better.": (
            "A distance is computed from the features alone. It never sees the target."
        ),
    },
    hints=["Compare a gap of 40 years with a gap of 500 dollars, as bare numbers."],
)
def age_and_income() -> None:
    """Incomes differ by thousands, and ages by tens. The distance sees only the bare numbers, so
    a gap of 500 dollars outweighs one of 40 years, and income decides nearly alone."""


@multiple_choice(
    """
    Example A differs from the query by 5 in one feature, and not at all in the other three.
    Example B differs from it by 2 in each of the four. Which is nearer to the query?
    """,
    right="A by Manhattan distance, and B by Euclidean distance.",
    wrong={
        "B by Manhattan distance, and A by Euclidean distance.": (
            "Squaring makes one large gap count for more, not for less."
        ),
        "A by Manhattan distance, and A by Euclidean distance.": (
            "Matching in more features is not enough. Square the gaps before you add them."
        ),
        "B by Manhattan distance, and B by Euclidean distance.": (
            "Only Chebyshev distance goes by the largest gap alone. Small gaps can add up."
        ),
    },
    hints=["The gaps are (5, 0, 0, 0) and (2, 2, 2, 2). Work out all four distances."],
)
def one_gap_or_four() -> None:
    """By Manhattan distance, A is at 5 and B at 8. By Euclidean distance, A is at 5 and B at the
    root of 16, which is 4. The choice of distance can change who is nearest."""


@multiple_choice(
    """
    You scaled the training examples by range. A query arrives whose height is above that of every
    training example. What should you do with its height?
    """,
    right="Scale it by the training minimum and maximum, to a value above 1.",
    wrong={
        "Leave it as it is, since only training examples are scaled.": (
            "The query would then be in centimeters, and the examples on a scale from 0 to 1."
        ),
        "Scale it by the minimum and maximum of the queries, to at most 1.": (
            "The same height would then turn into one number in a query and another in an example."
        ),
        "Fit the scaler again on examples and queries together, to at most 1.": (
            "The answer to one query would then depend on which other queries came with it."
        ),
    },
    hints=["A gap means something only if both of its ends were measured with the same ruler."],
)
def query_out_of_range() -> None:
    """The scaler learns its numbers from the training examples, and applies the same ones to
    every query. A scaled value above 1 is no fault: it says that the query is taller than all."""
