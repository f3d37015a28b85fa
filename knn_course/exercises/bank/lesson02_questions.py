"""Questions of understanding for lesson 2."""

from .. import multiple_choice


@multiple_choice(
    "1-NN makes no error on 500 training examples, all different. What does that tell you?",
    right="Nothing about how well it will predict new examples.",
    wrong={
        "It will make few errors on new examples.": (
            "It would make no training error even if the classes had been drawn from a hat."
        ),
        "The classes do not overlap.": (
            "Where classes overlap, each example is still the nearest one to itself."
        ),
        "It will make many errors on new examples.": (
            "It may, but the training error is just as low when the problem is easy."
        ),
    },
    hints=["Which example is the nearest to a training example?"],
)
def perfect_on_training() -> None:
    """Each training example is its own nearest neighbor, so the error is 0 whatever the classes
    are. A number that cannot turn out otherwise tells you nothing. Only new examples can."""


@multiple_choice(
    """
    1-NN compares a query with every stored example. You collect 10 times as many examples, and
    keep only half of the features. About how long does one prediction take, compared with before?
    """,
    right="5 times as long.",
    wrong={
        "10 times as long.": "Each distance has one term per feature, so the features count too.",
        "50 times as long.": (
            "The query is compared with each example. The examples are not compared with each "
            "other."
        ),
        "Just as long.": (
            "A lazy learner does not sum its examples up in `fit`. It visits them for each query."
        ),
    },
    hints=["Count the gaps that one prediction needs, for m examples of n features."],
)
def more_rows_fewer_columns() -> None:
    """One prediction takes a gap for each of the m examples in each of the n features, so its
    time is O(mn). Ten times m and half of n make 10 / 2 = 5 times the work."""


@multiple_choice(
    """
    The training examples are all different. You change the class of one of them, and leave it
    where it is. What happens to the Voronoi cells, and to the predictions of 1-NN?
    """,
    right="The cells stay, and the predictions change in that example's cell.",
    wrong={
        "The cells stay, and the predictions change only at that very point.": (
            "An example answers for every query that has it as the nearest, not just for itself."
        ),
        "The cells stay, and so do the predictions, as its neighbors outvote it.": (
            "1-NN takes no vote. It copies the class of a single example."
        ),
        "The cells around it shift, and the predictions change in all of them.": (
            "The edges of the cells come from distances, and a distance never looks at a class."
        ),
    },
    hints=["What do you need to know to draw the cells? What do you need to color them?"],
)
def one_class_changed() -> None:
    """The cells depend only on where the examples lie. Every query in that example's cell copies
    its class, so the whole cell changes its prediction, and nothing else does."""
