"""Questions of understanding for lesson 16."""

from .. import multiple_choice


@multiple_choice(
    "A model for stolen cards has a recall of 90% and a precision of 10%. It has just raised an "
    "alarm for your card. How likely is it that the card was stolen?",
    right="About 10%, since that share of the alarms are right.",
    wrong={
        "About 90%, since that share of the thefts are found.": (
            "The recall is a share of the stolen cards. You do not know yet that yours is one."
        ),
        "About 9%, since both of the shares have to be multiplied.": (
            "The two are shares of different sets of cards. Which set do you know yours is in?"
        ),
        "About 50%, since that is the mean of the two shares.": (
            "The two answer different questions, and only one of those questions is yours."
        ),
    },
    hints=["All you know is that there was an alarm. Which measure is a share of the alarms?"],
)
def an_alarm_for_you() -> None:
    """The precision is the share of the alarms that are right. The recall is the bank's question:
    of the stolen cards, how many does it catch?"""


@multiple_choice(
    "A factory's model raises an alarm when the share of the vote for a crack is at least 0.3. "
    "The factory lowers that to 0.1, and judges the same parts again. What is certain?",
    right="Neither the recall nor the false alarm rate falls.",
    wrong={
        "Neither the recall nor the precision falls.": (
            "The new alarms are for less suspicious parts. Will as many of them be right?"
        ),
        "The area under the ROC curve becomes larger.": (
            "The curve already holds every threshold. Choosing one does not change it."
        ),
        "The error rate becomes smaller than before.": (
            "Some misses become hits, but what happens to the many sound parts?"
        ),
    },
    hints=["Can a part that raised an alarm before stop raising one?"],
)
def a_lower_threshold() -> None:
    """Every old alarm stays, so neither the hits nor the false alarms can become fewer. That is a
    move up and to the right along the same ROC curve. The precision usually falls."""


@multiple_choice(
    "A colleague halves every share that a model gives, so that 0.8 becomes 0.4. The shares were "
    "honest chances before. What happens?",
    right="They are no longer honest, and the ROC area stays the same.",
    wrong={
        "They are no longer honest, and the ROC area is halved.": (
            "The area compares a positive row with a negative one. Does another of them win now?"
        ),
        "They are still honest, and the ROC area stays the same.": (
            "Take the rows that now have a share of 0.4. What share of them are positive?"
        ),
        "They are still honest, and the ROC area is halved.": (
            "Take the rows that now have a share of 0.4. How many are positive, and has any row "
            "overtaken another?"
        ),
    },
    hints=["One of the two depends only on the order of the rows."],
)
def halved_shares() -> None:
    """Halving keeps the order, which is all that the ROC curve sees. But of the rows that now get
    0.4, 80% are positive. A large area is no sign of honest chances."""


@multiple_choice(
    "You have 50 recordings from each of 40 people, and want to tell from a stranger's voice "
    "whether they have a cold. How should you split the 2,000 recordings to test your model?",
    right="By person, with all the recordings of some people held out.",
    wrong={
        "At random, after the column of names has been removed.": (
            "The model needs no name to recognize a voice that it has stored 45 times."
        ),
        "Within each person, with 10 of their recordings held out.": (
            "That imitates new recordings of people whom the model knows. Who will use it?"
        ),
        "At random, with an equal share of colds on each side.": (
            "That evens out the classes, but each voice is still on both sides."
        ),
    },
    hints=["What will be new when the model is used?"],
)
def a_strangers_voice() -> None:
    """In real use the person is new, so the test must be on people whom the model has never
    heard. Otherwise it can score well by recognizing voices, and not colds."""
