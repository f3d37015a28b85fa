import datetime
import zipfile

import numpy as np
import openpyxl
import pytest

from knn_course import datasets
from knn_course.datasets import TableError

PETS = "size,weight,pet\n1.5,4,cat\n2.5,9,dog\n1.25,3,cat\n3.5,20,dog\n1.75,5,cat\n3,15,dog\n"
WORDS = "sky,wind,play\nsun,low,yes\nsun,high,no\nrain,low,yes\nrain,high,no\nsun,low,yes\n"
CARS = "".join(
    f' {15 + i}.5   8   350{i}.   {"?" if i == 2 else 90}\t"car no {i}"\n' for i in range(6)
)


def with_column(name, cells, last=False):
    pairs = zip([name, *cells], PETS.splitlines())
    return "".join(f"{row},{cell}\n" if last else f"{cell},{row}\n" for cell, row in pairs)


def test_columns_by_name_or_position(read):
    for target, drop in [("weight", ["pet"]), (1, -1), ("WEIGHT", "pet"), ("1", ["2"])]:
        data = read(PETS, target=target, drop=drop)
        assert (data.feature_names, data.y.tolist()) == (["size"], [4, 9, 3, 20, 5, 15])
    assert read(PETS, target=False, drop="pet").y is None
    with pytest.raises(TableError, match="no column 'age'.*0 size, 1 weight, 2 pet"):
        read(PETS, target="age")


def test_a_name_per_row_is_neither_target_nor_feature(read):
    with pytest.raises(TableError, match="'column_4', cannot be.*target='column_0'.*3 column_3"):
        read(CARS)
    data = read(CARS, target=0)
    np.testing.assert_array_equal(data.X[1:3], [[8, 3501, 90], [8, 3502, np.nan]])
    assert "Left out of the features: 'column_4'" in data.description


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Id", "123456"),
        ("", "839157"),
        ("", "012345"),
        ("day", "654321"),
        ("No.", "246789"),
        ("owner_id", "112233"),
        ("PatientID", [1041, "1041b", 7, 8, 9, 10]),
        ("name", "abcdef"),
    ],
)
def test_ids_are_left_out_and_the_summary_says_so(read, name, cells):
    data = read(with_column(name, cells))
    assert data.feature_names == ["size", "weight"]
    assert f"Left out of the features: '{name or 'column_0'}'" in data.description


@pytest.mark.parametrize("name", ["year", "humid", "width", "fixed acid", "Idle"])
def test_distinct_whole_numbers_are_not_always_ids(read, name):
    assert read(with_column(name, range(2001, 2007))).feature_names[0] == name


def test_counting_numbers_stay_if_kept_or_alone(read):
    assert read(with_column("Id", "123456"), keep="Id").feature_names[0] == "Id"
    assert read("x,y\n1,2\n2,4\n3,5\n4,9\n5,9").X.ravel().tolist() == [1, 2, 3, 4, 5]


def test_missing_cells_and_the_word_none(read):
    data = read(with_column("spots", ["none", "None", "?", "NA", "", "none"]))
    assert data.X[:, 0].tolist() == ["none", "None", None, None, None, "none"]
    assert "3 in spots" in data.description
    assert "'none' and 'None' count as different" in data.description


def test_rows_without_a_target_are_left_out_by_line(read):
    data = read(PETS.replace("9,dog", "9,"))
    assert data.X[:, 1].tolist() == [4, 3, 20, 5, 15]
    assert "1 row with no target: line 3" in data.description


@pytest.mark.parametrize("stray", ["oops", "none", "#DIV/0!", "inf", "1e999", "1_0", "2²", "9 kg"])
@pytest.mark.parametrize("line", [2, 3, 7])
def test_a_stray_word_is_reported_by_line_and_column(read, stray, line):
    rows = [row.split(",") for row in PETS.splitlines()]
    rows[line - 1][1] = stray
    content = "\n".join(map(",".join, rows))
    with pytest.raises(TableError, match=f"Line {line}, column 'weight'.*nominal=.'weight'"):
        read(content)
    assert np.isnan(read(content, missing=stray).X[line - 2, 1])
    assert read(content, nominal="weight").X[line - 2, 1] == stray
    assert read(content, drop="weight").feature_names == ["size"]


def test_lines_are_counted_past_titles_breaks_and_blocks(read):
    content = 'Title\n\nnote,x,y\n"two\nlines",1,a\n' + "n,2.5,b\n" * 9000 + "n,2.5x,a\n"
    with pytest.raises(TableError, match="Line 9006, column 'x', holds '2.5x'"):
        read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PETS.replace("2.5,9", "2.5"), "Line 3 has 2 cells.*after column 2"),
        (PETS.replace("2.5", "2,5"), "Line 3 has 4 cells.*column 4, 'dog'"),
        (PETS.replace("size,weight,pet\n1.5,", ""), "Line 1 has 2 cells"),
        (PETS.replace("size,weight,pet\n1.5,", "x,1.5,"), "[Ll]ine 1"),
        (PETS.replace("size,weight,pet\n1.5,", "1.5x,"), "line 1 is a header.*header=False"),
        (PETS.replace("size,", "size,age,"), "Line 1 has 4 cells"),
        (PETS.replace("size,", ""), "Line 1 has 2 cells"),
        (PETS.replace("9,dog", '9,"dog'), "Line 3 cannot be cut"),
        (PETS.replace("2.5", '"2,5"'), "Line 3, column 'size'"),
        ("", "empty"),
        (b"\0" * 99, "not plain text"),
        ("size,weight,pet\n", "no rows"),
        ("size\n1\n2\n", "2 columns"),
        ("<!DOCTYPE html><p>a,b</p>", "web page"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .*Save the table as"),
        (b"PK\x03\x04 cut short", "damaged"),
        ("@relation r\n@attribute a {x}\n@attribute b real\n@data\ny,1", "Line 5, column 'a'"),
        ("@relation r\n@attribute a {x}\n@attribute b real\n@data\nx,z", "Line 5, column 'b'"),
        ("@relation r\n@attribute a relational\n", "Line 2"),
    ],
)
def test_a_faulty_file_gets_a_message_that_names_the_cause(read, content, message):
    with pytest.raises(TableError, match=message):
        read(content)


def test_a_table_of_words_with_and_without_a_header(read):
    assert read(WORDS).feature_names == ["sky", "wind"]
    assert read(WORDS.partition("\n")[2]).X.tolist() == read(WORDS).X.tolist()


def test_a_header_of_numbers_must_be_confirmed(read):
    content = PETS.replace("size,weight", "2019,2020")
    with pytest.raises(TableError, match="header=True"):
        read(content)
    assert read(content, header=True).feature_names == ["2019", "2020"]
    assert len(read(content, header=False).X) == 7


def test_a_sparse_first_row_is_no_title(read):
    assert len(read(",,,cat\n1,2,3,dog\n2,2,4,cat\n4,1,1,dog\n").X) == 4
    assert len(read("oslo,,,\nrome,2,3,1\noslo,2,4,5\nrome,1,1,2\n", target=0).X) == 4


def test_an_odd_first_row_is_no_header(read):
    assert len(read("0,1,2\n0,1,1\n1,0,2\n").X) == 3
    assert len(read("?,?,?\n1,2,3\n4,5,6\n", target=False).X) == 3


def test_an_ambiguous_number_is_settled_by_other_columns_or_by_the_user(read):
    content = "a;b;c\n1,234;7;x\n2,500;9;y\n"
    with pytest.raises(TableError, match="Line 2, column 'a'.* 1234 or 1.234.*decimal=','"):
        read(content)
    assert read(content, decimal=",").X[0, 0] == read(content.replace("7", "7,5")).X[0, 0] == 1.234
    assert read(content, decimal=".").X[0, 0] == read(content.replace("7", "7.5")).X[0, 0] == 1234
    assert read("a,c\n1.234,x\n2.500,y\n").X[0, 0] == 1.234


def test_numbers_as_people_write_them(read):
    data = read("a\tb\tc\td\ty\n,2\t12%\t$1,200.50\t−３\tx\n5,0\t7 %\t$3\t4\ty")
    assert data.X.tolist() == [[0.2, 12, 1200.5, -3], [5, 7, 3, 4]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_short_portuguese_file(read, encoding):
    data = read("duração;espécie\n1,5;cão\n2,5;pássaro\n".encode(encoding))
    assert (data.feature_names, data.y.tolist()) == (["duração"], ["cão", "pássaro"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("label", ["ação", "ÉTÉ", "°C", "“x”"])
@pytest.mark.parametrize("times", [1, 50])
def test_a_few_accents_among_many_numbers(read, encoding, label, times):
    content = "a,b,y\n" + f"5.1,3.5,{label}\n" * times + "4.9,3.0,other\n" * 100
    assert read(content.encode(encoding)).y[0] == label


def test_other_encodings_by_name_and_accents_in_one_form(read):
    assert read("x,y\n1,żółć\n".encode("cp1250"), encoding="cp1250").y[0] == "żółć"
    assert set(read("x,y\n1,caf\u00e9\n2,cafe\u0301\n").y) == {"café"}
    with pytest.raises(TableError, match="encoding="):
        read(PETS, encoding="no such thing")


def test_separator_and_skip(read):
    assert read("1:2:3\n" * 2 + "a:b\n1:x\n2:y", separator=":", skip=2).feature_names == ["a"]


def test_arff_quotes_codes_and_sparse_rows(read):
    data = read(
        "@relation r\n@attribute 'a b' {1,2}\n@attribute c REAL\n@attribute d {no,'it\\'s, 5%'}\n"
        "@data\n2, 1.234, 'it\\'s, 5%' % remark\n{1 7}\n"
    )
    assert (data.feature_names, data.X.tolist()) == (["a b", "c"], [["2", 1.234], ["1", 7]])
    assert data.y.tolist() == ["it's, 5%", "no"]


def test_workbook_sheets_and_cells(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
    day = datetime.date(2024, 5, 1)
    for row in [["a", "b", "day", "y"], [1.234, "1,5", day, True], [2.125, "2,5", day, False]]:
        book.active.append(row)
    small = book.create_sheet("small")
    for row in [["x", "y"], [1, 2], [2, 3], [3, "#REF!"]]:
        small.append(row)
    book.save(path)
    data = datasets.read_table(path, drop="day")
    assert (data.X.tolist(), data.y.tolist()) == ([[1.234, 1.5], [2.125, 2.5]], ["True", "False"])
    with pytest.raises(TableError, match="Line 4, column 'y'"):
        datasets.read_table(path, sheet="small")
    with pytest.raises(TableError, match="The sheets are Sheet, small"):
        datasets.read_table(path, sheet="other")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("data.csv", PETS)
    with pytest.raises(TableError, match="Unpack it"):
        datasets.read_table(path)


@pytest.mark.parametrize("heading", ["", "index"])
def test_row_numbers_do_not_come_back_when_all_else_is_dropped(tmp_path, heading):
    file = tmp_path / "table.csv"
    rows = "".join(f"{i},{i * i}.5,{'ab'[i % 2]}\n" for i in range(8))
    file.write_text(f"{heading},x,y\n{rows}")
    with pytest.raises(datasets.TableError, match="No feature remains"):
        datasets.read_table(file, drop=["x"])
