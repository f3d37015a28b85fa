"""Questions of understanding for lesson 19."""

from .. import multiple_choice


@multiple_choice(
    "Inverted lists with one probe miss a query's nearest row. Where does that row lie?",
    right="In another cell, across a border from the query.",
    wrong={
        "In the query's cell, but far from its center.": (
            "Every row on a probed list is measured, wherever in the cell it lies."
        ),
        "In the query's cell, but late on its list.": "A probed list is measured to its end.",
        "In no cell, since k-means saw only a sample.": (
            "The sample only places the centers. After that, every row is filed under one."
        ),
    },
    hints=["Which rows become candidates? Can a candidate be missed?"],
)
def a_missed_neighbor() -> None:
    """All the rows of the probed cell are measured, so the missed row is in another. Two points
    can be close together and still have different nearest centers."""


@multiple_choice(
    "You raise the number of cells from 50 to 200, and keep 4 probes. The lists stay long enough "
    "to give every query its k candidates. What should you expect?",
    right="Less work, and a lower recall.",
    wrong={
        "Less work, and a higher recall.": (
            "Four small cells cover less of the query's surroundings than four large ones."
        ),
        "More work, and a higher recall.": "That is what more probes do. More cells are smaller.",
        "More work, and a lower recall.": (
            "The same rows are shared among more lists, so each list is shorter."
        ),
    },
    hints=["What share of the cells does a query probe, before and after?"],
)
def four_times_the_cells() -> None:
    """The query now probes 2% of the cells in place of 8%, so it measures about a quarter as many
    rows. The borders of the probed region come closer, and more neighbors lie beyond them."""


@multiple_choice(
    "An index has a recall of 0.9 for k = 10. You use it in a 10-NN classifier. What do you know?",
    right="On average, 9 of the 10 voters are true neighbors.",
    wrong={
        "The classifier finds 90% of the rows of the positive class.": (
            "That is the recall of a classifier. The recall of an index never looks at a label."
        ),
        "One prediction in ten differs from that of the exact search.": (
            "The row that stands in for a missed neighbor often casts the same vote."
        ),
        "Every query gets at least 9 of its true neighbors.": (
            "The recall is an average. Some queries get all 10, and some may get none."
        ),
    },
    hints=["What does an index look for? Over what is its recall averaged?"],
)
def nine_tenths_recall() -> None:
    """The recall of an index is the share of the true neighbors that it finds, averaged over the
    queries. How often the predictions change is another matter, which you must measure."""


@multiple_choice(
    "You have 50,000 embeddings, and 5 queries to answer, once. Which search is done first?",
    right="The exact search, since it has nothing to build.",
    wrong={
        "Inverted lists, since they measure only a few cells.": (
            "Filing the rows measures each against every center. That is far more than 5 queries."
        ),
        "A neighbor graph, since a walk takes only a few steps.": (
            "Before the first walk, the graph needs the neighbors of all 50,000 rows."
        ),
        "Product quantization, since its codes are so short.": (
            "To get its code, each row is first measured against the centers of every piece."
        ),
    },
    hints=["Count the distances that are computed before the first query can be answered."],
)
def five_queries_once() -> None:
    """Five exact queries take 5 distances for each stored row. Building any of these indexes takes
    many more than that. An index pays only when enough queries share the cost of building it."""
