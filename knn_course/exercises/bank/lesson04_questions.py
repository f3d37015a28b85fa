"""Questions of understanding for lesson 4."""

from .. import multiple_choice


@multiple_choice(
    """
    You fit a k-NN regressor to many fresh samples from one source. The curves nearly agree with
    each other, but all of them fall well short of a peak in the truth. What should you do?
    """,
    right="Lower $k$, because the bias is high.",
    wrong={
        "Lower $k$, because the variance is high.": (
            "Variance is how much the curves differ from each other, and these nearly agree."
        ),
        "Raise $k$, because the bias is high.": (
            "More neighbors would reach even farther down the sides of the peak."
        ),
        "Raise $k$, because the variance is high.": (
            "That is the cure for curves that scatter widely. These all make the same mistake."
        ),
    },
    hints=["Is the mistake due to the luck of a sample, or is it the same for every sample?"],
)
def curves_below_the_peak() -> None:
    """A mistake that all the fits share is bias. It arises because the neighbors reach far down
    the sides of the peak, so fewer neighbors reduce it, at the price of more variance."""


@multiple_choice(
    """
    You cross-validate 50 values of $k$, and the least of the 50 errors is 8%. What should you
    expect of the chosen model on new examples?
    """,
    right="Probably more than 8%, since the winner was partly lucky.",
    wrong={
        "Probably less than 8%, since the best $k$ has been found.": (
            "The 8% was already measured with that k. Choosing it brings no further gain."
        ),
        "Just about 8%, since held-out rows cannot flatter a model.": (
            "The held-out rows were not used for fitting, but they were used for choosing."
        ),
        "The mean of the 50 errors, since averaging removes noise.": (
            "That mean includes values of k that are really bad, and that you will not use."
        ),
    },
    hints=["Each of the 50 errors is a true error plus some noise. Which noise helps to win?"],
)
def least_of_fifty() -> None:
    """Picking the least of many noisy errors favors one whose noise happened to be negative, so on
    average it is too low. A test set that played no part in the choice has no such tilt."""


@multiple_choice(
    """
    On the same five folds, $k = 9$ has errors of 4, 16, 8, 20 and 12 percent, and $k = 15$ has 7,
    18, 10, 21 and 14. The means are 12 and 14, and their standard errors are 2.8 and 2.5. What
    does this evidence say?
    """,
    right="It favors $k = 9$, as the gap is much the same in every fold.",
    wrong={
        "It favors neither, as the gap is shorter than either error bar.": (
            "The bars are long because some folds are hard, and those are hard for both models."
        ),
        "It favors $k = 15$, as its error bar is the shorter of the two.": (
            "A shorter bar means that an error was measured more precisely, not that it is lower."
        ),
        "It shows that they are equally good, as their error bars overlap.": (
            "Overlapping bars never show that there is no difference."
        ),
    },
    hints=["Subtract the two errors within each fold. How much do the five results vary?"],
)
def reading_error_bars() -> None:
    """The differences are 3, 2, 2, 1 and 2. Their mean is 2, with a standard error of only 0.3.
    Subtracting removes the luck that both models share, which makes up most of each bar."""


@multiple_choice(
    """
    The targets have noise with a standard deviation of 2. The examples stay where they are, and
    you raise $k$ from 4 to 16. What happens to the variance of a k-NN mean?
    """,
    right="It falls from 1 to 0.25.",
    wrong={
        "It falls from 1 to 0.5.": "Those are standard deviations. A variance is the square.",
        "It falls from 0.5 to 0.125.": "The noise's standard deviation must be squared first.",
        "It rises from 16 to 64.": "That is the variance of the targets' sum, not of their mean.",
    },
    hints=["The lesson derives a formula for this variance, in terms of σ and k."],
)
def from_four_to_sixteen() -> None:
    """The variance of a mean of k independent noises is σ²/k. Here σ² = 4, which gives 4/4 = 1 and
    4/16 = 0.25."""
