"""Questions of understanding for lesson 18."""

from .. import multiple_choice


@multiple_choice(
    "A shop embedded its catalog with one network. It now embeds the customers' queries with a "
    "newer one, which also gives 384 numbers of unit length. What will the searches find?",
    right="Nothing useful, as the two networks' columns are unrelated.",
    wrong={
        "Better matches, as the newer network understands the queries better.": (
            "A cosine multiplies column 1 by column 1, and so on. What do those columns mean?"
        ),
        "The same matches, as the cosine ignores the lengths of the rows.": (
            "It ignores lengths, but not directions. Do both networks use the same directions?"
        ),
        "No matches at all, as the search will stop with an error.": (
            "The search sees only 384 numbers on each side. How could it notice?"
        ),
    },
    hints=["Nobody tells a network what its first column should stand for."],
)
def two_networks() -> None:
    """Only the angles between the rows of one network mean something. The search will run, and
    return nearest neighbors as always, but they are as good as random. Embed the catalog again."""


@multiple_choice(
    'A recipe site searches by embedding. You ask for "a cake without nuts". Which of these '
    "recipes is likely to come first?",
    right='"A cake with nuts", since it is about the same things.',
    wrong={
        '"Plain lemon sponge", since it is what you asked for.': (
            "That is what you meant. Is an embedding better at topics, or at little words?"
        ),
        '"Tomato soup", since it is the farthest from nuts.': (
            'That would need "without" to push a text away from its topic. Did "not a bird"?'
        ),
        "None, since no recipe has all the words of the query.": (
            "A nearest-neighbor search always finds something, with or without shared words."
        ),
    },
    hints=['Remember what "an animal that is not a bird" found.'],
)
def without_nuts() -> None:
    """An embedding mostly captures what a text is about, which here is cake and nuts. For a
    condition that must hold, filter the recipes by their ingredients, and then search."""


@multiple_choice(
    "In attention, the values are 2, 4 and 9. Whatever the query, the keys and the temperature, "
    "what can you say about the output?",
    right="It lies somewhere from 2 to 9.",
    wrong={
        "It equals one of 2, 4 and 9.": "That is 1-NN. What if two keys have the same score?",
        "It is 5, the mean of the three.": "Only if the weights are equal. When are they?",
        "It is negative if the scores are.": "A score can be negative. Can e to its power be?",
    },
    hints=["What are the signs of the weights, and what do they add up to?"],
)
def the_reach_of_attention() -> None:
    """The weights are positive and add up to 1, so the output is a weighted mean. Like k-NN, it
    can never leave the range of the values."""
