"""Files that are too large, and workbooks that openpyxl cannot read."""

import io
import re
import zipfile
from pathlib import Path
from unittest.mock import Mock

import openpyxl
import pytest

from knn_course.datasets import TableError
from knn_course.datasets.reading.limits import LIMITS
from knn_course.datasets.reading.workbook import _rows

TEXT = "a,b,kind\n1.5,2,cat\n2.5,4,dog\n3.5,3,cat\n"
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**cells):
    book = openpyxl.Workbook()
    for row in [["a", "b", "kind"], [0.12, 2, "cat"], [0.5, 4, "dog"]]:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    return book


def rewritten(part, old, new):
    """The bytes of a workbook in one of whose parts a pattern has been replaced."""
    workbook().save(original := io.BytesIO())
    changed = io.BytesIO()
    with zipfile.ZipFile(original) as source, zipfile.ZipFile(changed, "w") as archive:
        for name in source.namelist():
            text = source.read(name).decode()
            text = re.sub(old, new, text) if name == part else text
            archive.writestr(name, text, zipfile.ZIP_DEFLATED)
    return changed.getvalue()


@pytest.mark.parametrize("what", [what for what in LIMITS if "own size" not in what])
def test_each_limit_is_enforced(read, monkeypatch, what):
    monkeypatch.setitem(LIMITS, what, 2)
    with pytest.raises(TableError, match=f"over the limit of 2 {what}[.]"):
        read(workbook() if "workbook" in what or "sheet" in what else TEXT)


@pytest.mark.parametrize("what", LIMITS)
def test_the_manual_states_each_limit(what):
    manual = (Path(__file__).parents[3] / "docs" / "own_data.md").read_text(encoding="utf-8")
    assert f"| {LIMITS[what]:,} | {what}" in manual


def test_empty_rows_do_not_count_as_cells(read, monkeypatch):
    monkeypatch.setitem(LIMITS, "cells", 12)
    assert len(read(TEXT + ",,\n\n" * 9).X) == 3


def test_a_sparse_arff_is_measured_before_it_is_filled_in(read):
    attributes = "".join(f"@attribute a{j} real\n" for j in range(2000))
    with pytest.raises(TableError, match="60,000,000 cells"):
        read(f"@relation r\n{attributes}@data\n{{broken}}\n" + "{0 1}\n" * 30_000)


def test_a_workbook_is_measured_before_it_is_unpacked(read):
    with pytest.raises(TableError, match="100 times its own size"):
        read(rewritten(SHEET, "</sheetData>", "<broken>" * 700_000))


@pytest.mark.parametrize(("what", "place"), [("lines", "A100"), ("cells", "XFD2")])
def test_a_sheet_is_measured_as_it_is_read(read, monkeypatch, what, place):
    monkeypatch.setitem(LIMITS, what, 99)
    with pytest.raises(TableError, match=f"over the limit of 99 {what}[.]"):
        read(workbook(**{place: 1}))


def test_a_shared_string_counts_each_time_it_is_used(monkeypatch):
    monkeypatch.setitem(LIMITS, "bytes in an unpacked workbook", 99)
    sheet = Mock(**{"iter_rows.return_value": [("x" * 40,)] * 3})
    with pytest.raises(TableError, match="99 bytes in an unpacked workbook"):
        list(_rows(sheet, skip=0))


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        (
            "xl/workbook.xml",
            "schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
            r"purl.oclc.org/ooxml/\1",
        ),
        ("xl/styles.xml", "<fill>.*?</fill>", "<fill/>"),
        (SHEET, "<v>4</v>", "<v>four</v>"),
        (SHEET, "</sheetData>", ""),
    ],
    ids=["Strict Open XML", "an empty fill", "a word as a number", "cut short"],
)
def test_an_unreadable_workbook_gets_advice(read, part, old, new):
    with pytest.raises(TableError, match="save it again as .csv"):
        read(rewritten(part, old, new))


def test_a_cell_counts_as_its_value_however_it_is_shown(read):
    book = workbook()
    book.active["A2"].number_format = "0%"
    assert read(book).X[:, 0].tolist() == [0.12, 0.5]
