"""Questions of understanding for lesson 14."""

from .. import multiple_choice


@multiple_choice(
    "A kernel estimate of people's heights, in meters, has the value 4 at 1.70 m. What does that "
    "mean?",
    right="About 4% of people are between 1.695 m and 1.705 m tall.",
    wrong={
        "The estimate is faulty, since a density cannot exceed 1.": (
            "A chance cannot exceed 1. Is a chance the height of the curve, or an area under it?"
        ),
        "Four of the stored examples lie in the window at 1.70 m.": (
            "The count has been divided by the number of examples, and by the window's volume."
        ),
        "About 4% of people are between 1.20 m and 2.20 m tall.": (
            "Nearly everyone is in that stretch. The value is not a percentage per meter."
        ),
    },
    hints=["Over a short stretch, the chance is the density times the length of the stretch."],
)
def density_of_four() -> None:
    """A density is chance per unit of length. Over 0.01 m, a density of 4 per meter gives a chance
    of about 4 × 0.01 = 4%. Only the total area must be 1, so the curve may be higher than 1."""


@multiple_choice(
    "Ages in a survey were rounded to the nearest 10 years. Held-out likelihood chooses a tiny "
    "bandwidth, which gives a row of needles. Which change would make it choose a wider one?",
    right="Move each age by a random amount of up to 5 years.",
    wrong={
        "Survey ten times as many people in the same way.": (
            "More people make more copies of 20, 30 and 40, and put nobody in between."
        ),
        "Score the training rows instead of held-out rows.": (
            "A training row sits on top of its own bump, which favors narrow bumps even more."
        ),
        "Deal the people into 20 folds instead of 10.": (
            "However the folds are dealt, a held-out 30 finds other 30s among the training rows."
        ),
    },
    hints=["Hold out one person who is recorded as 30. How far away is the nearest bump?"],
)
def rounded_ages() -> None:
    """Rounding makes copies. A held-out age lands on top of the bumps of its copies, and the
    narrower those are, the taller they are. Moving the ages at random spreads each pile of
    copies over the ten years that were rounded to it, so needles stop paying off."""


@multiple_choice(
    "Half of your training examples are ill, but only 1 in 100 of the people you will test is. "
    "Of a new person's 10 nearest neighbors, 6 are ill. What is the chance that this person is?",
    right="Far below 60%, because the training set overstates the prior of illness.",
    wrong={
        "About 60%, because the share of the vote is what Bayes' rule gives.": (
            "The vote equals Bayes' rule only under an assumption about how common each class is."
        ),
        "Far above 60%, because six neighbors from a rare class are strong evidence.": (
            "The neighbors come from the training set, in which the ill are not rare at all."
        ),
        "Exactly 1%, because the prior replaces whatever the neighbors say.": (
            "Bayes' rule multiplies two factors, and the neighbors still supply one of them."
        ),
    },
    hints=["For each class, multiply its share of the people tested by its density at the query."],
)
def six_ill_neighbors() -> None:
    """The classes have equally many examples, so their densities at the query are as 6 to 4. With
    the true priors, the chance is 0.01 × 6 / (0.01 × 6 + 0.99 × 4), which is about 1.5%."""
