import io

import openpyxl
import pytest

from knn_course import datasets


@pytest.fixture
def read(tmp_path):
    """Read a file that holds this text, these bytes, or this workbook."""

    def read(content, **options):
        if isinstance(content, openpyxl.Workbook):
            content.save(file := io.BytesIO())
            content = file.getvalue()
        path = tmp_path / "data.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return datasets.read_table(path, **options)

    return read
