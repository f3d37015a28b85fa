"""Questions of understanding for lesson 7."""

from .. import multiple_choice


@multiple_choice(
    "With 1,000 features of noise, all the examples are far from the query. A friend suggests "
    "dividing every feature by 100, to bring them closer. What happens to the error of 5-NN?",
    right="It stays the same, because the order of the distances does.",
    wrong={
        "It falls, because the neighbors are now close to the query.": (
            "The neighbors are closer, but what has happened to all the other examples?"
        ),
        "It rises, because the distances are now more alike.": (
            "Their differences shrink, but so do they. Nearest divided by farthest is as before."
        ),
        "It falls, because the noise is now a hundred times weaker.": (
            "The useful features were divided by 100 as well."
        ),
    },
    hints=["Three examples lie 12, 13 and 14 from the query. Where do they lie afterward?"],
)
def dividing_every_feature() -> None:
    """Every distance is divided by 100, so the same five examples vote. The curse is not that
    distances are large, but that noise decides which of them are the smallest."""


@multiple_choice(
    "Your examples are spread evenly over 20 independent features. You collect twice as many. "
    "What happens to the distance from a query to its nearest neighbor?",
    right="It shrinks by a few percent.",
    wrong={
        "It shrinks to about a half.": (
            "That is what happens on a line. Here the new points are shared out among 20 axes."
        ),
        "It shrinks to about a millionth.": (
            "2 to the power 20 is about a million, but in the rule of thumb that factor applies to "
            "the number of points."
        ),
        "It stays exactly as it was.": (
            "That holds for the average distance between two points. But each new example has a "
            "chance of landing nearer than the old neighbor."
        ),
    },
    hints=["By the rule of thumb, how many doublings does it take to halve that distance?"],
)
def twice_the_examples() -> None:
    """Halving the distance takes 2 to the power 20 times as many examples, which is 20 doublings.
    One doubling does a twentieth of that job, and shrinks the distance by about 4%."""


@multiple_choice(
    "Four tables have 500 rows each. In which one is it hardest to find a near neighbor, compared "
    "with the typical distance between rows?",
    right="40 columns, each with its own random numbers.",
    wrong={
        "1,000 columns, all copies of one random column.": (
            "These rows lie along one straight line, however many columns describe it."
        ),
        "3 columns of random numbers in the millions.": (
            "Large numbers stretch the nearest distance and the typical one alike."
        ),
        "200 columns, of which 195 hold only zeros.": (
            "A column that never varies adds nothing to any distance."
        ),
    },
    hints=["In how many independent directions can the rows of each table vary?"],
)
def four_tables() -> None:
    """What matters is the intrinsic dimension. It is 40 for the independent columns, but only 1
    for the copies, 3 for the large numbers, and 5 for the table that is mostly zeros."""
