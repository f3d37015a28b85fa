"""Questions of understanding for lesson 9."""

from .. import multiple_choice


@multiple_choice(
    "Condensing has reduced 1,000 examples to a consistent subset of 90. What is guaranteed?",
    right="1-NN on the 90 gives each of the 1,000 its own label.",
    wrong={
        "1-NN on the 90 is as accurate on new data as 1-NN on the 1,000.": (
            "Condensing never looks at new data. On the moons, it lost about a point of accuracy."
        ),
        "No consistent subset has fewer than 90 examples.": (
            "Condensing never takes an example back, even one that later additions made needless."
        ),
        "1-NN on the 90 has the same regions as 1-NN on the 1,000.": (
            "Condensing tests only at the examples. In the gaps between them, a border can move."
        ),
    },
    hints=["What must happen in a pass for condensing to stop?"],
)
def ninety_of_a_thousand() -> None:
    """Condensing stops when a whole pass over the examples finds no mistake, and that is all that
    consistent means. It promises nothing about other points, nor that the subset is smallest."""


@multiple_choice(
    "One example deep inside class a is wrongly labeled b. What happens to it if you run "
    "condensing alone, and what if you run Wilson's rule alone?",
    right="Condensing keeps it, and Wilson's rule drops it.",
    wrong={
        "Condensing drops it, and Wilson's rule keeps it.": (
            "Work out what its neighbors predict for it, and what each rule does with a mistake."
        ),
        "Both drop it, since it is far from the border.": (
            "Neither rule knows where the true border is. Each compares a prediction with a label."
        ),
        "Both keep it, since nothing else can stand in for it.": (
            "Only one of the two rules tries to reproduce every label of the training set."
        ),
    },
    hints=["Its neighbors all say a, so they get it wrong. Which rule collects mistakes?"],
)
def one_wrong_label() -> None:
    """The examples around it predict a, which disagrees with its label. Condensing takes that as a
    reason to store the example, and Wilson's rule takes it as a reason to distrust it."""


@multiple_choice(
    "A new rule keeps 50 of 5,000 examples, and the test accuracy of 1-NN falls only from 96% to "
    "95%. Which further result would best show that the rule chooses its examples well?",
    right="1-NN on 50 examples picked at random scores 85% on the same test set.",
    wrong={
        "1-NN on the 50 kept examples classifies those 50 without an error.": (
            "Each kept example is its own nearest neighbor, so any 50 examples would pass this."
        ),
        "Predictions with the 50 kept examples are about 100 times as fast.": (
            "The speed depends on how many examples are kept, and not on which ones."
        ),
        "The rule keeps the same 50 examples whenever it is run again.": (
            "A rule that always keeps the first 50 rows is just as repeatable."
        ),
    },
    hints=["Could the problem be so easy that the choice does not matter?"],
)
def judging_a_new_rule() -> None:
    """On an easy problem almost any 50 examples do well. The rule deserves credit only for what it
    gains over a subset of the same size that was picked without any thought."""
