"""The files in a folder or a zip, and the code in those that are notebooks.

A zip is read in memory and never unpacked, so the names in it can lead nowhere. Sizes are counted
as the bytes come, since a zip can lie about them.
"""

import io
import json
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO
from urllib.parse import unquote

from ..setting.handout import STAMP
from .senders import Sender, sender_of

MB = 10**6
MAX_FILE, MAX_SENDER, MAX_TOTAL, MAX_CODE = 25 * MB, 100 * MB, 4000 * MB, MB
MAX_FILES = 50_000
JUNK = re.compile(r"(^|/)(__MACOSX/|__pycache__/|\.[^./]|Thumbs\.db$|desktop\.ini$)")
Entry = tuple[str, Callable[[], IO[bytes]]]


@dataclass
class File:
    """One file: its code by cell number and its stamp, or else what is wrong with it."""

    path: str
    sender: Sender
    cells: dict[int, str] = field(default_factory=dict)
    problem: str = ""
    format: int = 0
    assignment: str = ""
    owner: str = ""


def read_files(place: Path) -> list[File]:
    """Every file in a folder or a zip, and in the zips that those hold. A lone file will do too."""
    if not place.exists():
        raise FileNotFoundError(f"There is no folder or zip {place}.")
    if place.is_dir():
        return _read_all(list(_walk(place)))
    if place.suffix.lower() != ".zip":
        return _read_all([(place.name, lambda: place.open("rb"))])
    try:
        with zipfile.ZipFile(place) as archive:
            return _read_all(list(_members(archive)))
    except zipfile.BadZipFile as error:
        raise ValueError(f"{place} cannot be opened ({error}). Download it again.") from None


def _walk(folder: Path) -> Iterator[Entry]:
    def open_regular(path: Path) -> IO[bytes]:
        if path.is_symlink() or not path.is_file():  # a link could lead to the keys
            raise ValueError("it is a link, or no ordinary file")
        return path.open("rb")

    for root, folders, files in os.walk(folder):
        links = [name for name in folders if Path(root, name).is_symlink()]
        for path in (Path(root, name) for name in files + links):
            yield path.relative_to(folder).as_posix(), partial(open_regular, path)


def _members(archive: zipfile.ZipFile, prefix: str = "") -> Iterator[Entry]:
    def open_member(member: zipfile.ZipInfo) -> IO[bytes]:
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it is compressed by a method whose output cannot be limited")
        return archive.open(member)

    for member in archive.infolist():
        name = member.filename.replace("\\", "/")[:1000]
        if name.strip("./") and not name.endswith("/"):
            yield prefix + name, partial(open_member, member)


def _read_all(entries: list[Entry]) -> list[File]:
    if len(entries) > MAX_FILES:
        raise ValueError(f"There are {len(entries):,} files, over the limit of {MAX_FILES:,}.")
    spent: Counter[str] = Counter()
    files, total = [], 0
    for path, opener in sorted(entries, key=lambda entry: entry[0]):
        if not JUNK.search(path):
            label = sender_of(path).label
            before = spent[label]
            files += _read(path, opener, spent, label)
            if (total := total + spent[label] - before) > MAX_TOTAL:
                raise ValueError(f"The files expand past the limit of {MAX_TOTAL // MB:,} MB.")
    return files


def _read(
    path: str, opener: Callable[[], IO[bytes]], spent: Counter[str], label: str, inner: bool = False
) -> list[File]:
    """One file, or the files in it if it is a student's own zip."""
    file = File(path, sender_of(path))
    try:
        if spent[label] > MAX_SENDER:
            raise ValueError(f"the sender's files are over the limit of {MAX_SENDER // MB} MB")
        with opener() as stream:
            data = stream.read(MAX_FILE + 1)
        spent[label] += len(data)
        if len(data) > MAX_FILE:
            raise ValueError(f"it is over the limit of {MAX_FILE // MB} MB")
        if path.lower().endswith(".zip") and not inner:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                members = [m for m in _members(archive, f"{path}/") if not JUNK.search(m[0])]
                if not 0 < len(members) <= 1000:
                    raise ValueError("a student's zip must hold 1 to 1,000 files")
                return [f for member in members for f in _read(*member, spent, label, inner=True)]
        _fill(file, data)
    except Exception as error:  # whatever is wrong with one file, the others must be graded
        file.cells, file.problem = {}, str(error)[:200] or type(error).__name__
    return [file]


def _fill(file: File, data: bytes) -> None:
    """Take the code and the stamp from a notebook, whatever it is named, or from a script."""
    if file.path.lower().endswith(".py"):
        texts = [data.decode("utf-8-sig", errors="replace")]
        file.cells = {1: texts[0]}
    else:
        try:
            notebook = json.loads(data)
            texts = ["".join(cell.get("source") or "") for cell in notebook["cells"]]
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            damaged = ".ipynb" in file.path.lower()
            raise ValueError("it is damaged" if damaged else "it is not a notebook") from None
        kinds = [cell.get("cell_type") for cell in notebook["cells"]]
        file.cells = {i + 1: text for i, text in enumerate(texts) if kinds[i] == "code"}
        texts.append(str(notebook.get("metadata")))
    if sum(len(text) + 1 for text in file.cells.values()) > MAX_CODE:
        raise ValueError(f"its code is over the limit of {MAX_CODE // MB} MB")
    if stamp := next(filter(None, map(STAMP.search, texts)), None):
        file.format, file.assignment, file.owner = int(stamp[1]), stamp[2], unquote(stamp[3] or "")
