"""Questions of understanding for lesson 10."""

from .. import multiple_choice


@multiple_choice(
    "A k-d tree is searched for one neighbor. The best row so far is 3 away from the query, and "
    "the next leaf's box is 2 away. What do you know about the rows in that leaf?",
    right="None of them is nearer than 2.",
    wrong={
        "One of them is exactly 2 away.": (
            "The spot of the box that is closest to the query need not have a row on it."
        ),
        "None of them is nearer than 3.": (
            "The radius is only the best so far, and part of this box lies inside the circle."
        ),
        "One of them is nearer than 3.": (
            "The circle around the query can reach into an empty corner of the box."
        ),
    },
    hints=["Sketch the query, a circle of radius 3, and a box. Where can the box's rows lie?"],
)
def a_box_two_away() -> None:
    """The distance to a box says only that none of its rows is nearer than 2. They could be 2.5
    away, or all 10 away, so the search has to measure them."""


@multiple_choice(
    "You search a k-d tree of 5,000 random points with 50 independent features. How does it "
    "compare with brute force?",
    right="It finds the same neighbors, and measures nearly all the rows.",
    wrong={
        "It finds the same neighbors, and measures only a few leaves.": (
            "The way down is short, but the search must then enter every box within the radius."
        ),
        "It misses some neighbors, and measures only a few leaves.": (
            "The tree skips a box only when that box cannot hold a nearer row."
        ),
        "It misses some neighbors, and measures nearly all the rows.": (
            "The rule for skipping a box is safe for any number of features."
        ),
    },
    hints=["When does the search skip a box? How far away is the nearest of these points?"],
)
def fifty_features_in_a_tree() -> None:
    """A k-d tree is always exact. With 50 features even the nearest row is far away, so hardly any
    box lies beyond the radius, and hardly any can be skipped."""


@multiple_choice(
    "Hashing gives every query plenty of candidates, yet finds only 70% of the true neighbors. "
    "Which change will raise the recall?",
    right="Keep more tables, with the same number of questions in each key.",
    wrong={
        "Join more questions in each key, with the same number of tables.": (
            "Each further question is one more chance to part a neighbor from the query."
        ),
        "Keep fewer tables, so that fewer far rows become candidates.": (
            "A far candidate costs time, but it never pushes out a nearer one."
        ),
        "Measure the distances to the candidates with more precision.": (
            "The candidates are measured exactly already. The missed rows are not among them."
        ),
    },
    hints=["What must happen for a true neighbor to become a candidate?"],
)
def seventy_percent_recall() -> None:
    """A neighbor is found if it shares the query's bucket in at least one table. Each further table
    gives it another chance, at the price of more candidates to measure."""
