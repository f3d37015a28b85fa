"""Questions of understanding for lesson 17."""

from .. import multiple_choice


@multiple_choice(
    "You scramble the 784 pixels of every image, stored or query, in one and the same way. No "
    "person can recognize the garments now. What happens to the accuracy of 5-NN?",
    right="It stays the same, since no distance changes.",
    wrong={
        "It falls to that of guessing, since the outlines are gone.": (
            "You need the outlines. Does the distance ever ask which pixels lie side by side?"
        ),
        "It falls by about half, as it does after a small shift.": (
            "The shift moved only the queries. Here the stored images move in the same way."
        ),
        "It falls, since the pixels no longer change together.": (
            "That happens if each column is shuffled among the images. Here whole columns move."
        ),
    },
    hints=["Write the squared distance as a sum. What does the scrambling do to its terms?"],
)
def scrambled_pixels() -> None:
    """The distance adds the same 784 terms in another order. It never knew which pixels lie side
    by side, which is also why it cannot recognize a shifted image."""


@multiple_choice(
    "The first principal component of a table holds 99% of its variance. What does that tell you "
    "about 5-NN on this component alone?",
    right="Little: the classes may differ only in the other 1%.",
    wrong={
        "It will be right on about 99% of the new rows.": (
            "The 99% is a share of the variance. Did PCA ever see the labels?"
        ),
        "It will be about as accurate as on all the columns.": (
            "Often it is. But think of the fish: which direction told the two kinds apart?"
        ),
        "It will be more accurate, since the noise is gone.": (
            "A narrow direction need not be noise. PCA cannot tell, since it sees no labels."
        ),
    },
    hints=["What does PCA look at, and what does it never look at?"],
)
def most_of_the_variance() -> None:
    """PCA keeps what varies most, whether or not that says anything about the class. Among the
    fish, nearly all the variance was size, and the kinds differed in the rest."""


@multiple_choice(
    "A table has 5 wide principal directions that tell the classes apart, and 500 very narrow ones "
    "that are noise. What will whitening do to the accuracy of 5-NN?",
    right="Lower it, since each narrow direction will count as much as a wide one.",
    wrong={
        "Raise it, since the narrow directions will be left out of the distance.": (
            "That is what `PCA(5)` does. What does whitening do with a small spread?"
        ),
        "Nothing, since the cloud of points will only be turned around its mean.": (
            "That is PCA with all its components. Whitening also divides each by its spread."
        ),
        "Raise it, since no direction will drown out the others any longer.": (
            "That helps if a quiet direction holds the signal. What do the quiet ones hold here?"
        ),
    },
    hints=["After whitening, what share of a squared distance comes from the 5 useful directions?"],
)
def whitened_noise() -> None:
    """Before whitening, the 5 useful directions made up most of each distance. After it, they are
    5 equal terms among 505, and the noise picks the neighbors."""


@multiple_choice(
    "A colleague fits NCA to all 80 patients of a table with 5,000 genes, and then cross-validates "
    "5-NN on the two new columns. The accuracy is 99%. What can you conclude?",
    right="Nothing yet, since random labels could have scored as well.",
    wrong={
        "It is sound, since 5-NN never stored the rows that it was tested on.": (
            "5-NN did not. But which rows, and which labels, chose the two columns?"
        ),
        "It is sound, since two columns are too few to allow overfitting.": (
            "How many numbers did NCA tune to make those two columns?"
        ),
        "It is a little too high, so the truth will be about 95%.": (
            "A leak need not be small. Think of the images that were labeled by a coin."
        ),
    },
    hints=["Which steps used the labels of the held-out patients?"],
)
def genes_and_a_leak() -> None:
    """NCA tuned 10,000 numbers to 80 labels, among them those of every held-out patient. Only
    with NCA inside each fold does the result say anything about new patients."""
