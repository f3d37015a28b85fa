"""Questions of understanding for lesson 13."""

from .. import multiple_choice


@multiple_choice(
    """
    A grower answers 4 of the 35 questions, which all have weight 1. One stored case gives the
    same answer to 3 of those, lacks the fourth, and answers all the other 31. What is its
    similarity?
    """,
    right="3/4",
    wrong={
        "3/3": "If what a case lacks were skipped, a nearly empty case would match everything.",
        "3/35": "That counts each question that the grower left open against the case.",
        "34/35": "That counts each question that the grower left open as an agreement.",
    },
    hints=["A case base has one rule for what the problem lacks, and another for a case."],
)
def similarity_of_one() -> None:
    """The 31 open questions are skipped, which leaves 4. The case scores 1 on three of them, and 0
    where it lacks the answer. So few questions say little, and it would be wise to ask more."""


@multiple_choice(
    """
    A case base retains only its mistakes. After it has learned well, a few cases arrive whose
    recorded solutions are wrong. What happens to them?
    """,
    right="They are stored far more often than the other cases.",
    wrong={
        "They are stored far less often than the other cases.": (
            "The case base cannot tell that a record is wrong. It only compares it with a proposal."
        ),
        "They are stored about as often as the other cases.": (
            "Storing depends on whether the proposal matches the record. Is that as likely here?"
        ),
        "They are corrected by their neighbors, and then stored.": (
            "Revising changes the proposal to agree with the record, and never the record itself."
        ),
    },
    hints=["Suppose that the proposal is the true solution. Does it count as a mistake?"],
)
def faulty_records() -> None:
    """A good proposal disagrees with a wrong record, so it counts as a mistake, and the case is
    stored. Most correct records are passed over, so the wrong ones make up more than their share.
    """


@multiple_choice(
    """
    A case base holds house sales from ten years ago, and all prices have since risen by half.
    Its proposals are too low. Which change would help most?
    """,
    right="Adapt each retrieved price for the time that has passed.",
    wrong={
        "Average the prices of many more retrieved houses.": (
            "An average evens out errors in different directions. These all point the same way."
        ),
        "Give the year of sale more weight in the similarity.": (
            "Weights only choose among the stored cases, and all of those are ten years old."
        ),
        "Store many more sales from the same period as the rest.": (
            "You would find a closer match, but its price would be just as far out of date."
        ),
    },
    hints=["Is there any stored case whose price is right for today?"],
)
def old_house_prices() -> None:
    """Every case shares the same error, so no way of choosing or averaging cases removes it. The
    solutions themselves must be corrected, or fresh cases must be retained."""
