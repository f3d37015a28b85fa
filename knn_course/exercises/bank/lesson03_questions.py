"""Questions of understanding for lesson 3."""

from .. import multiple_choice


@multiple_choice(
    "A training set has 70 cats and 30 dogs. What does k-NN predict with $k = 100$?",
    right="Cat for every query, wherever it lies.",
    wrong={
        "Cat for about 70% of the queries, and dog for the rest.": (
            "The shares of the vote are not used as odds. The class with the most votes wins."
        ),
        "Dog among the dogs, and cat everywhere else.": (
            "A near voter counts no more than a far one. Count the votes for a query among dogs."
        ),
        "The class of the example nearest to the query.": (
            "The nearest example has just one of the 100 votes, and this vote is not tied."
        ),
    },
    hints=["Which examples vote for a query among the dogs? And for one among the cats?"],
)
def a_hundred_voters() -> None:
    """With k = m, every query has the same voters, so every vote ends 70 to 30. The model ignores
    the query, which is underfitting at its most extreme."""


@multiple_choice(
    """
    Five neighbors have the rents 700, 750, 800, 850 and 900. By a typing mistake, the 900 is
    stored as 9,000. What happens to their mean and their median?
    """,
    right="The mean rises by 1,620, and the median stays the same.",
    wrong={
        "The mean rises by 8,100, and the median stays the same.": (
            "The sum rises by 8,100, but the sum is not yet the mean."
        ),
        "The mean rises by 1,620, and the median rises by 50.": (
            "Sort the five rents again, with the mistake, and look at the one in the middle."
        ),
        "Both stay the same, as four good rents outvote a bad one.": (
            "Only classes are put to a vote. Every rent enters the sum, at its full size."
        ),
    },
    hints=["Work out both numbers, before and after the mistake."],
)
def mistyped_rent() -> None:
    """The extra 8,100 is shared out among five targets, which lifts the mean by 1,620. The largest
    rent is still the largest, so the middle one is still 800."""


@multiple_choice(
    "In which of these cases can a vote with equal weights end in a tie for first place?",
    right="Three classes, and $k = 5$.",
    wrong={
        "Two classes, and $k = 5$.": "An odd number of votes cannot be cut into two equal parts.",
        "Three classes, and $k = 1$.": "However many classes there are, one voter backs just one.",
        "Two classes of equal size, and $k = 3$.": (
            "Only the three nearest examples vote, so the sizes of the classes cannot force a tie."
        ),
    },
    hints=["For each case, try to share out the votes so that two classes lead together."],
)
def room_for_a_tie() -> None:
    """Five votes among three classes can end 2, 2 and 1. An odd k rules out ties only when there
    are two classes."""
