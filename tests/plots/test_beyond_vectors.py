"""The figures for words and documents."""

from knn_course import plots


def test_word_arrows_end_at_the_counts_and_show_true_angles():
    ax = plots.word_arrows(["Sun, sun and salt.", "salt"], across="sun", up="salt")
    assert [(arrow.xyann, arrow.xy) for arrow in ax.texts] == [((0, 0), (2, 1)), ((0, 0), (0, 1))]
    assert ax.get_aspect() == 1
    assert ax.get_ylim()[0] <= 0


def test_the_table_of_edits_has_the_second_string_along_the_top():
    ax = plots.edit_table("at", "cat")
    assert ax.xaxis.get_ticks_position() == "top"
    assert [label.get_text() for label in ax.get_xticklabels()] == ["", "c", "a", "t"]
