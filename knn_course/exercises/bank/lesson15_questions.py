"""Questions of understanding for lesson 15."""

from .. import multiple_choice


@multiple_choice(
    "You want to predict, on the day a loan is granted, whether it will be repaid. Adding the "
    "column `reminders_sent` cuts the cross-validated error from 20% to 2%. What error do you "
    "expect in real use?",
    right="Far above 2%, because the column is filled in later.",
    wrong={
        "About 2%, because the error was measured on held-out rows.": (
            "The held-out rows come from the same finished table. Will a new loan look like them?"
        ),
        "Far above 2%, because the column needs to be scaled first.": (
            "Scaling changes how much a column counts, and not what it gives away."
        ),
        "About 2%, because other random folds give the same error.": (
            "Every random split has the same column on both sides, so all of them will agree."
        ),
    },
    hints=["Imagine filling in the row for a customer who is standing at the counter."],
)
def loan_reminders() -> None:
    """Reminders go to those who do not pay, so the column gives the target away. On the day of
    the loan it is 0 for everyone. This is a leak, so leave the column out."""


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
    "A model predicts three of four test rents exactly. Its root mean squared error on the four "
    "is 100 euros. By how much did it miss the fourth?",
    right="By 200 euros.",
    wrong={
        "By 100 euros.": "The error is a kind of average over all four, not the worst miss.",
        "By 400 euros.": "That makes the plain mean 100. This error squares the misses first.",
        "By 20 euros.": "That makes the mean of the squares 100. The root is still to be taken.",
    },
    hints=["Work backward: undo the root, then the mean, and then the square."],
)
def misses_of_rents() -> None:
    """The mean square is 100² = 10,000, so the four squares add up to 40,000, which is 200². Four
    misses of 100 would give the same error, so look at the median miss and the residuals too."""
