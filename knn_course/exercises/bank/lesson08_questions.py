"""Questions of understanding for lesson 8."""

from .. import multiple_choice


@multiple_choice(
    "A table holds each person's height in centimeters, height in inches, and age. You standardize "
    "all three columns. What does the second height do to the squared Euclidean distance?",
    right="It makes height count twice as much as age.",
    wrong={
        "It does nothing, since it brings no new information.": (
            "A distance does not ask whether a column is new. It adds a term for every column."
        ),
        "It does little, since the numbers in inches are smaller.": (
            "Standardizing removes the unit. What do the two heights look like afterward?"
        ),
        "It adds a random term, as a column of noise would.": (
            "The gap in inches is fixed by the gap in centimeters, so nothing in it is random."
        ),
    },
    hints=["Write out the three terms of the squared distance, after standardizing."],
)
def centimeters_and_inches() -> None:
    """After standardizing, the two heights are the same column. The squared gap in height is
    added twice, and the squared gap in age once."""


@multiple_choice(
    "A lamp is on when its two switches are both up or both down. Each switch is flipped at "
    "random. Your table has the two switches and six columns of noise. What does the first step of "
    "forward selection choose?",
    right="Whichever of the eight columns is luckiest.",
    wrong={
        "One of the switches, since they decide the class.": (
            "Suppose that you know only that the first switch is up. How often is the lamp on?"
        ),
        "Both of the switches, since they work as a pair.": (
            "Each step adds one column, so the first step never tries a pair."
        ),
        "A column of noise, since a lone switch misleads.": (
            "A lone switch is no worse than noise. With it, you are still right half the time."
        ),
    },
    hints=["The first step scores each column alone. What error does each of them give?"],
)
def a_lamp_with_two_switches() -> None:
    """Alone, a switch says nothing about the lamp, and neither does the noise. All eight errors
    are near 50%, so luck decides. Backward elimination would judge the switches together."""


@multiple_choice(
    "From 5,000 genes of 40 patients, a study selects the 3 genes that best predict an illness. It "
    "then cross-validates k-NN on those 3 genes and the same patients, and reports an error of 5%. "
    "What do you make of that figure?",
    right="It is probably too low, as the held-out patients helped to pick the genes.",
    wrong={
        "It is trustworthy, as k-NN was never fitted to the patients that tested it.": (
            "Fitting k-NN is not the only step here that learned from the data."
        ),
        "It is trustworthy, as three genes are too few for a model to overfit.": (
            "The final model is small, but think of how many others were tried on the way to it."
        ),
        "It is probably too high, as the other 4,997 genes were thrown away.": (
            "Other genes might make a better model. But the figure is meant to tell how this "
            "model will do on new patients."
        ),
    },
    hints=["What would the same procedure report if all 5,000 genes were pure noise?"],
)
def three_genes_of_many() -> None:
    """Among 5,000 genes, some fit 40 patients by luck, and the cross-validation measures that
    same luck again. A fair estimate repeats the selection inside each fold, or tests on new
    patients."""
