"""Build the book: `python book/build_site.py [REPOSITORY]`. Any warning is an error.

The pages are gathered in build/source, laid out as in the repository so that links written for
GitHub keep working. Sphinx turns them into build/book. Lessons show their stored outputs.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat

HERE = Path(__file__).resolve().parent
PARTS = {
    "Lessons": ["notebooks/*.ipynb"],
    "Manual": ["docs/**/*.md", "datasets/README.md", "CHANGELOG.md"],
}
LANGUAGES = {".py": "python", ".toml": "toml", ".json": "json", ".cfg": "ini"}
AS_THEY_ARE = {".png", ".svg", ".jpg", ".gif", ".pdf", ".csv", ".xlsx", ".ipynb"}
LINK = re.compile(r"(\]\(|^\[[^\]]+\]: +)([^\s()#:]*)(#[^\s()]+)?(?=[\s)]|$)", re.MULTILINE)


class Gatherer:
    """Copies the pages of the repository `root` to `source`, along with all that they link to."""

    def __init__(self, root: Path, source: Path) -> None:
        self.root, self.source = root, source
        self.parts = {part: self.find(patterns) for part, patterns in PARTS.items()}
        self.pages = [Path("README.md"), *(page for part in self.parts.values() for page in part)]

    def find(self, patterns: Iterable[str]) -> list[Path]:
        """The files that match, apart from hidden ones such as Jupyter's checkpoints."""
        found = (
            p.relative_to(self.root) for each in patterns for p in sorted(self.root.glob(each))
        )
        return [path for path in found if not any(part[0] == "." for part in path.parts)]

    def gather(self) -> None:
        """Write every page, and add the tables of contents to the first."""
        for page in self.pages:
            text = (self.root / page).read_text("utf-8")
            self.write(page, (self.lesson if page.suffix == ".ipynb" else self.relink)(text, page))
        contents = self.parts | {"Package": self.api_pages()}
        with (self.source / "README.md").open("a", encoding="utf-8") as first:
            for part, pages in contents.items():
                entries = "".join(f"{page.as_posix()}\n" for page in pages)
                first.write(f"\n```{{toctree}}\n:caption: {part}\n:hidden:\n\n{entries}```\n")

    def lesson(self, text: str, page: Path) -> str:
        """A notebook with the links of its prose adjusted."""
        notebook = nbformat.reads(text, as_version=4)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = self.relink(cell.source, page)
        return nbformat.writes(notebook)

    def relink(self, text: str, page: Path) -> str:
        """Markdown with each link aimed at its place in the book. Sphinx reports broken ones."""

        def adjust(match: re.Match[str]) -> str:
            opening, address, anchor = match.groups("")
            target = Path(os.path.normpath(page.parent / unquote(address))) if address else page
            if target.is_absolute() or ".." in target.parts or not (self.root / target).exists():
                return match[0]
            if target in self.pages:
                return opening + address + (anchor and "#" + slug(anchor))
            return f"{opening}/{quote(self.stand_in(target).as_posix())}"

        return LINK.sub(adjust, text)

    def stand_in(self, path: Path) -> Path:
        """What the book has for a file or folder that is not a page: a copy, or a listing."""
        original = self.root / path
        if path / "README.md" in self.pages:
            return path / "README.md"
        if path.suffix in AS_THEY_ARE:
            (self.source / "files" / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(original, self.source / "files" / path)
            return "files" / path
        if original.is_dir():
            inside = (p for p in self.find([f"{path.as_posix()}/*"]) if p.name != "__pycache__")
            links = ((p.name, p if p in self.pages else self.stand_in(p)) for p in inside)
            body = "".join(f"- [`{name}`](/{quote(to.as_posix())})\n" for name, to in links)
        else:
            language, text = LANGUAGES.get(path.suffix, "text"), original.read_text("utf-8")
            body = f"{'`' * 9}{language}\n{text}\n{'`' * 9}\n"
        listing = Path("listings", f"{path}.md")
        self.write(listing, f"---\norphan: true\nnosearch: true\n---\n# `{path}`\n\n{body}")
        return listing

    def api_pages(self) -> list[Path]:
        """Write a page for each public module, and return those of the package's top level."""
        files = (file.with_suffix("").parts for file in self.find(["knn_course/**/*.py"]))
        named = (parts[:-1] if parts[-1] == "__init__" else parts for parts in files)
        modules = sorted(parts for parts in named if not any(part[0] == "_" for part in parts))
        for module in modules:
            name, title = ".".join(module), ".".join(module[1:] or module)
            text = f"{title}\n{'=' * len(title)}\n\n.. automodule:: {name}\n"
            if len(module) > 1 and any(other[:-1] == module for other in modules):
                children = (f"   {'.'.join(other)}\n" for other in modules if other[:-1] == module)
                text += f"\n.. toctree::\n   :maxdepth: 1\n\n{''.join(children)}"
            self.write(Path("api", f"{name}.rst"), text)
        return [Path("api", f"{'.'.join(module)}.rst") for module in modules if len(module) <= 2]

    def write(self, path: Path, text: str) -> None:
        """Save one gathered page."""
        (self.source / path).parent.mkdir(parents=True, exist_ok=True)
        (self.source / path).write_text(text, "utf-8")


def slug(anchor: str) -> str:
    """An anchor as GitHub spells it. Jupyter's keep a heading's capitals and punctuation."""
    return re.sub(r"[^\w\-]", "", unquote(anchor).lower())


def main(root: Path | str = HERE.parent) -> int:
    """Build afresh, so that no page outlives its file."""
    root = Path(root).resolve()
    source, site, trees = (root / "build" / name for name in ("source", "book", "doctrees"))
    for folder in (source, site, trees):
        shutil.rmtree(folder, ignore_errors=True)
    Gatherer(root, source).gather()
    sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", "--keep-going"]
    folders = ["--conf-dir", HERE, "--doctree-dir", trees, source, site]
    if status := subprocess.call(sphinx + folders, cwd=root):
        return status
    shutil.copy(site / "README.html", site / "index.html")
    print(f"Open {site / 'index.html'}")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
