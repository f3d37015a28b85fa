"""Questions of understanding for lesson 6."""

from .. import multiple_choice


@multiple_choice(
    "With your present features, the Bayes error is 12%. You need an error of 5%. What could help?",
    right="Measuring another feature of each example.",
    wrong={
        "Collecting a thousand times more examples.": (
            "Examples help you to learn the chances at each x. The 12% is what remains when you "
            "know those chances exactly."
        ),
        "Choosing k by careful cross-validation.": (
            "A good k brings k-NN closer to the Bayes classifier, which is itself wrong 12% of "
            "the time."
        ),
        "Replacing k-NN with a more powerful method.": (
            "The Bayes error is not a weakness of k-NN. No method can tell two examples apart if "
            "they look the same to it."
        ),
    },
    hints=["Why is the Bayes classifier ever wrong, although it knows all the chances?"],
)
def twelve_percent_to_five() -> None:
    """The Bayes error comes from examples that have the same features but different classes. No
    method and no number of examples can separate those, but a new feature may."""


@multiple_choice(
    "1-NN is wrong 20% of the time, on so many examples that it has reached its limit. "
    "What does the Cover–Hart bound tell you about the Bayes error?",
    right="It lies between 10% and 20%.",
    wrong={
        "It lies between 20% and 40%.": (
            "The Bayes error is the least that any classifier can have, and 1-NN is a classifier."
        ),
        "It is exactly half of that, 10%.": (
            "The factor of two is a ceiling. 1-NN can be much closer to the best possible."
        ),
        "It lies between 0% and 10%.": (
            "Try a Bayes error of 4%. What is the most that the error of 1-NN could then be?"
        ),
    },
    hints=["Put R = 0.2 into R* ≤ R ≤ 2 R*, and look at each of the two inequalities."],
)
def reading_the_bound_backward() -> None:
    """No classifier beats the Bayes error, so it is at most 20%. In the limit, 1-NN is wrong at
    most twice as often as the Bayes classifier, so the Bayes error is at least 10%."""


@multiple_choice(
    "The number of examples m grows without end. Which rule for k makes the error of k-NN "
    "approach the Bayes error, whatever the problem?",
    right="Take k = 2√m, rounded up.",
    wrong={
        "Take k = √m, rounded up, but at most 101.": (
            "These voters come ever nearer, but a vote of a fixed size keeps some chance of "
            "electing the less likely class."
        ),
        "Take k = m / 10, rounded up.": (
            "These voters are many, but they always cover a tenth of the data, so they can outvote "
            "a small region of another class."
        ),
        "Take k = m − √m, rounded up.": (
            "The share of the examples that is left out shrinks toward 0, so nearly all of them "
            "vote, however far away they are."
        ),
    },
    hints=["Work out both k and k / m, for m = 10,000 and for m = 100,000,000."],
)
def a_rule_for_growing_k() -> None:
    """The voters must become many, and also an ever smaller share of the examples. Twice the square
    root of m grows without end, while its share of m shrinks toward 0."""
