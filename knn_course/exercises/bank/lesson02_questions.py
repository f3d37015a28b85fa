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
