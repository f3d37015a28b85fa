"""Notes beside and below a table, and closing rows that may be totals."""

import openpyxl
import pytest

RATINGS = "rating,price,weight\ngood,10,1.5\nbad,20,2.5\ngood,31,4\nbad,40,3\n"


def sheet_with(notes, height=20):
    book = openpyxl.Workbook()
    book.active.append(["a", "b", "kind"])
    for i in range(height):
        book.active.append([i + 0.5, i % 7, "xy"[i % 2]])
    for place, note in notes.items():
        book.active[place] = note
    return book


@pytest.mark.parametrize(
    ("notes", "height"),
    [
        ({"E3": "ask Ann"}, 20),
        ({"D3": "ask Ann"}, 20),
        ({"E1": "ask Ann", "E2": "or Bob"}, 20),
        ({"E2": "ask Ann", "F2": 3.5, "G3": "max", "H3": 9}, 20),
        ({"XFD2": "ask Ann"}, 20),
        ({"F40": "ask Ann"}, 20),
        ({"H1010": "ask Ann"}, 1020),
    ],
)
def test_notes_beside_a_table_are_ignored_and_reported(read, notes, height):
    data = read(sheet_with(notes, height))
    assert data.X.tolist() == [[i + 0.5, i % 7] for i in range(height)]
    assert (data.feature_names, data.target_name) == (["a", "b"], "kind")
    assert "Ignored the cells beside the table, such as '" in data.description
    assert "no target" not in data.description


@pytest.mark.parametrize("notes", [{"A23": "Source: us", "A24": "2024"}, {"C23": "ask Ann"}])
def test_notes_below_a_table_are_skipped(read, notes):
    data = read(sheet_with(notes))
    assert (len(data.X), set(data.y)) == (20, {"x", "y"})
    assert "Skipped line" in data.description


def test_a_note_in_a_sheet_that_was_saved_as_text(read):
    content = RATINGS.replace("\n", ",,\n").replace("2.5,,", "2.5,,ask Ann")
    assert read(content).y.tolist() == [1.5, 2.5, 4, 3]


def test_an_empty_column_does_not_cut_a_table_in_two(read):
    data = read("a,,b,rare,c\n1.5,,2,,x\n2.5,,4,7,y\n3.5,,3,,x\n0.5,,9,,y\n")
    assert (data.feature_names, data.target_name) == (["a", "b", "rare"], "c")


@pytest.mark.parametrize(
    "foot",
    ["Total,101,11", "average,25.3,2.75", "Mean,25.2,", "Total,,", "Sum,101,11\nMean,25.25,2.75"],
)
def test_rows_that_sum_up_are_skipped(read, foot):
    assert read(RATINGS + foot, target="rating").y.tolist() == ["good", "bad"] * 2


@pytest.mark.parametrize("foot", ["average,22,2", "average,25,3", "average,22,2\nTotal,123,13"])
def test_a_category_named_like_a_total_is_kept(read, foot):
    data = read(RATINGS + foot, target="rating")
    assert data.y.tolist() == ["good", "bad", "good", "bad", "average"]
    assert "Line 6 is an example" in data.description


def test_a_row_with_a_class_is_no_total(read):
    content = "rating,price,sold\ngood,1,yes\nbad,5,no\ngood,2,no\nbad,4,yes\naverage,3,yes\n"
    assert len(read(content).y) == 5


def test_a_row_of_words_is_no_total(read):
    content = "rating,sky\n" + "good,sun\nbad,rain\n" * 2 + "average,fog\n"
    assert read(content).y[-1] == "fog"
