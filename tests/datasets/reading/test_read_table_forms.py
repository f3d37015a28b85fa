"""Three bundled tables, saved again in the ordinary ways, must read back cell for cell."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_course import datasets
from knn_course._support.bundled_files import bundled

NAMES = ["iris", "penguins", "auto_mpg"]


def rows_of(name):
    with (bundled("datasets") / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def numeric(cell):
    return cell.replace(".", "").isdigit()


def each(rows, change, when=numeric):
    return [[change(cell) if when(cell) else cell for cell in row] for row in rows]


def text(rows, separator=",", end="\n", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator=end, **options).writerows(rows)
    return file.getvalue()


def commas(rows):
    return each(rows, lambda cell: cell.replace(".", ","))


def gaps(rows, marker):
    return each(rows, lambda _: marker, when="NA".__eq__)


def grouped(rows, thousands, decimal):
    marks = str.maketrans(",.", thousands + decimal)
    return each(rows, lambda cell: f"{float(cell):,g}".translate(marks))


def numbered(rows, name, start=1):
    return [[name, *rows[0]], *([str(i), *row] for i, row in enumerate(rows[1:], start))]


def padded(rows, *cells):
    return [*cells, *[""] * (len(rows[0]) - len(cells))]


def arff(rows):
    kinds = [
        "numeric" if numeric(column[0]) else "{" + ",".join(sorted(set(column) - {"NA"})) + "}"
        for column in zip(*rows[1:])
    ]
    attributes = "".join(f"@ATTRIBUTE '{name}'\t{kind}\n" for name, kind in zip(rows[0], kinds))
    return f"% about\n@RELATION r\n{attributes}\n@DATA\n{text(gaps(rows[1:], '?'))}%\n"


def workbook(rows, margin=False):
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.active
    if margin:
        sheet.append(["Notes", "see the next sheet"])
        sheet = book.create_sheet("data")
        rows = [["Results", 2024], [], *([None, *row] for row in rows)]
    for row in rows:
        sheet.append([float(c) if numeric(str(c)) else None if c == "NA" else c for c in row])
    book.save(file)
    return file.getvalue()


FORMS = {
    "semicolons": lambda r: text(r, ";"),
    "tabs": lambda r: text(gaps(r, ""), "\t"),
    "bars": lambda r: text(r, "|"),
    "aligned": lambda r: "\n".join("".join(cell.rjust(20) for cell in row) for row in r),
    "comma and space": lambda r: "\n".join(", ".join(row) for row in r),
    "all quoted": lambda r: text(r, quoting=csv.QUOTE_ALL),
    "decimal commas": lambda r: text(commas(r), ";"),
    "quoted decimal commas": lambda r: text(commas(r)),
    "decimal commas and spaces": lambda r: text(commas(r), " "),
    "thousands commas": lambda r: text(grouped(r, ",", ".")),
    "thousands points": lambda r: text(grouped(r, ".", ","), ";"),
    "thousands spaces": lambda r: text(grouped(r, "\xa0", ","), ";").encode("cp1252"),
    "exponents": lambda r: text(each(r, lambda cell: f"{float(cell):.6E}")),
    "windows": lambda r: text(r, end="\r\n").encode("utf-8-sig"),
    "old mac": lambda r: text(r, end="\r"),
    "doubled line ends": lambda r: text(r, end="\r\r\n"),
    "unicode text": lambda r: text(r, "\t", "\r\n").encode("utf-16"),
    "question marks": lambda r: text(gaps(r, "?")),
    "title": lambda r: "Field notes, spring 2024\n\n" + text(r),
    "padded title": lambda r: text([padded(r, "Results", "2024"), padded(r), *r]),
    "title as wide as the table": lambda r: text([list("abcdefgh")[: len(r[0])], [], *r], " "),
    "comments": lambda r: f"# by: me, today\n{text(r[:9])}# checked\n{text(r[9:])}",
    "sep line": lambda r: "sep=;\n" + text(r, ";"),
    "fenced": lambda r: f"```csv\n{text(r)}```\n",
    "units": lambda r: text([r[0], padded(r, "", "mm", "mm", "g"), *r[1:]]),
    "totals": lambda r: text([*r, padded(r, "Total", "99")]),
    "empty rows": lambda r: text([*r[:5], [], [" "], padded(r), *r[5:], padded(r)]),
    "trailing commas": lambda r: text([*row, ""] for row in r),
    "trailing commas below the header": lambda r: text([r[0], *([*row, ""] for row in r[1:])]),
    "pandas index": lambda r: text(gaps(numbered(r, "", 0), "")),
    "id": lambda r: text(numbered(r, "SampleID", 1001)),
    "R write.table": lambda r: text([r[0], *numbered(r, "")[1:]], " "),
    "numpy header": lambda r: "# " + text(r, " "),
    "arff": arff,
    "xlsx": workbook,
    "xlsx with margins": lambda r: workbook(r, margin=True),
}
HEADLESS = {
    "commas": text,
    "spaces": lambda r: text(r, " "),
    "decimal commas": lambda r: text(commas(r), ";"),
    "title": lambda r: "My data\n" + text(r, "\t"),
    "pandas names": lambda r: text([range(len(r[0])), *r]),
}


def read(folder, content):
    path = folder / "table"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return datasets.read_table(path)


def assert_same(found, expected):
    pd.testing.assert_frame_equal(pd.DataFrame(found.X), pd.DataFrame(expected.X), check_exact=True)
    assert found.y.tolist() == expected.y.tolist()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("form", FORMS)
def test_a_resaved_table_is_the_same_table(tmp_path, name, form):
    found, expected = read(tmp_path, FORMS[form](rows_of(name))), datasets.load(name)
    assert_same(found, expected)
    assert found.feature_names == expected.feature_names
    assert found.target_name == expected.target_name


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("form", HEADLESS)
def test_without_its_header_no_row_is_lost(tmp_path, name, form):
    assert_same(read(tmp_path, HEADLESS[form](rows_of(name)[1:])), datasets.load(name))


@pytest.mark.parametrize("name", ["soybean", "weather", "wine", "mcycle", "effect"])
def test_other_bundled_files_read_as_they_load(name):
    assert_same(datasets.read_table(bundled("datasets") / f"{name}.csv"), datasets.load(name))


@settings(max_examples=60)
@given(
    X=st.lists(st.tuples(*[st.floats(-1e9, 1e9)] * 2), min_size=1, max_size=4),
    separator=st.sampled_from(",;\t "),
    decimal=st.sampled_from(".,"),
    header=st.booleans(),
)
def test_any_numbers_come_back_exactly(tmp_path_factory, X, separator, decimal, header):
    rows = [[f"{x:.17e}".replace(".", decimal) for x in (*row, 0.5)] for row in X]
    content = text([["a", "b", "c"]] * header + rows, separator)
    np.testing.assert_array_equal(read(tmp_path_factory.getbasetemp(), content).X, X)
