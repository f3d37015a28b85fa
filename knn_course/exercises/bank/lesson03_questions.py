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
    """
    A classifier for three classes gives all neighbors equal weight. At $k = 5$, some of its votes
    end in a tie for first place. Which $k$ would rule out such ties?
    """,
    right="$k = 1$, which is fewer than the classes.",
    wrong={
        "$k = 3$, which is as many as the classes.": "Each class could then get one vote.",
        "$k = 4$, which is one more than the classes.": (
            "A tie does not need all three classes. Two of them can split the votes."
        ),
        "$k = 7$, which neither 2 nor 3 divides.": (
            "The votes need not all go to the leaders. Give one away, and share out the rest."
        ),
    },
    hints=["For each k, try to share out the votes so that two classes lead together."],
)
def room_for_a_tie() -> None:
    """Three votes can end 1-1-1, four can end 2-2-0, and seven can end 3-3-1. With three classes,
    only a single voter can never tie, so any larger k needs a rule for ties."""
