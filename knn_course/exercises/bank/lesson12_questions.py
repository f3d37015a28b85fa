"""Questions of understanding for lesson 12."""

from .. import multiple_choice


@multiple_choice(
    """
    You delete the first letter of a random DNA sequence of 100 letters, and add a letter at its
    end. How far is the result from the original?
    """,
    right="About 75 by Hamming distance, and 2 by edit distance.",
    wrong={
        "About 2 by Hamming distance, and 2 by edit distance.": (
            "Hamming distance compares position by position, and every letter has moved."
        ),
        "About 75 by Hamming distance, and 75 by edit distance.": (
            "Edit distance takes the cheapest series of changes. How many changes did you make?"
        ),
        "About 2 by Hamming distance, and 75 by edit distance.": (
            "Edit distance may always just replace the letters that differ, so it is never larger."
        ),
    },
    hints=["Think of stable and tables. DNA has four different letters."],
)
def one_letter_along() -> None:
    """After the shift, each position holds an unrelated letter, which differs 3 times out of 4.
    Edit distance needs only the deletion and the insertion that you made."""


@multiple_choice(
    """
    A query consists of a stored document, written out twice. With tf-idf and cosine distance,
    how far is the query from that document?
    """,
    right="0, because its row points in the same direction.",
    wrong={
        "0.5, because half of its words are left over.": (
            "Cosine distance does not pair words off. It compares their proportions."
        ),
        "1, because each of its counts is different.": (
            "A distance of 1 means that two documents have no word in common."
        ),
        "0, because a repeated word counts only once.": (
            "A word's tf is its count, so every entry of the row does double."
        ),
    },
    hints=["Draw the two documents as arrows."],
)
def said_twice() -> None:
    """Every count doubles, and the idf is frozen, so the query's arrow is twice as long and has
    the same direction. Cosine distance divides the lengths out."""


@multiple_choice(
    """
    A table has two yes-or-no columns and 1,000 rows, sorted by class. Under cross-validation
    with random folds, 5-NN nearly always answers with the first class, which is the rarest. What
    should you try?
    """,
    right="Put the rows of the table in another order.",
    wrong={
        "Put the two columns on a common scale.": (
            "Each column already adds 0 or 1, and identical rows stay at distance 0 on any scale."
        ),
        "Let only the single nearest neighbor vote.": (
            "Hundreds of rows are equally near. Which of them would be the one neighbor?"
        ),
        "Deal the rows into folds with another seed.": (
            "Folds decide which rows are held out. Ties among the rest are settled as before."
        ),
    },
    hints=["How many different rows can there be, and which neighbors win a tie?"],
)
def always_the_first_class() -> None:
    """There are only four different rows, so hundreds tie at distance 0, and ties go to the
    earliest. Random folds leave the training rows sorted, so those are all of one class. Once the
    table itself is shuffled, they are a fair sample."""
