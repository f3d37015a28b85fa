"""Questions of understanding for lesson 15."""

from .. import multiple_choice


@multiple_choice(
    "You want to predict, on the day a loan is granted, whether it will be repaid. Adding the "
    "column `reminders_sent` cuts the cross-validated error from 20% to 2%. What should you do?",
    right="Drop the column, since it is filled in after the day of the prediction.",
    wrong={
        "Keep the column, since the error was measured on held-out rows.": (
            "The held-out rows come from the same finished table. Will a new loan look like them?"
        ),
        "Keep the column, but standardize it so that it cannot dominate.": (
            "Scaling changes how much a column counts, and not what it gives away."
        ),
        "Keep the column if a second, shuffled split confirms the 2%.": (
            "Every shuffled split has the same column on both sides, so all of them will agree."
        ),
    },
    hints=["Imagine filling in the row for a customer who is standing at the counter."],
)
def loan_reminders() -> None:
    """Reminders go to those who do not pay, so the column gives the target away. On the day of
    the loan it is 0 for everyone. This is a leak, and held-out rows carry it too."""


@multiple_choice(
    "In a table of parts, 97% are good and 3% are faulty. k-NN is wrong on 3% of the test rows. "
    "What does that show?",
    right="The model does no better than one that ignores the features.",
    wrong={
        "The model finds about 97% of the faulty parts.": (
            "The error rate counts all the rows together, and very few of them are faulty."
        ),
        "The features say a great deal about which parts are faulty.": (
            "A small error is not enough to show that. What would you compare it with?"
        ),
        "The model has overfitted, since its error is suspiciously low.": (
            "The error was measured on test rows, and overfitting does not lower that."
        ),
    },
    hints=["What error would you get by giving the same answer for every part?"],
)
def three_percent_wrong() -> None:
    """The baseline says "good" every time. It is wrong on 3% too, and never finds a faulty part.
    The confusion matrix would show whether k-NN finds any."""


@multiple_choice(
    "A model of rents has a root mean squared error of 100 euros on the test rows. What can you "
    "say about its single misses?",
    right="Most could be far below 100 euros, with a few far above.",
    wrong={
        "None of them is larger than 100 euros.": (
            "The error is a kind of average, and an average sets no such limit."
        ),
        "Half of them are below 100 euros, and half above.": (
            "That describes the median miss, which is worked out without any squares."
        ),
        "The predictions are 100 euros too high on average.": (
            "Squaring removes the signs, so this error cannot tell too high from too low."
        ),
    },
    hints=["Work out the root mean squared error of the misses 0, 0, 0 and 200."],
)
def misses_of_rents() -> None:
    """Four misses of 100 give this error, and so do the misses 0, 0, 0 and 200. Squaring gives
    large misses a lot of weight, so look at the median miss and the residuals as well."""
