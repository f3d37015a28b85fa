from knn_course._support.bundled_files import bundled
from knn_course.cli import main

LESSONS = sorted(path.name for path in bundled("notebooks").glob("[0-9][0-9]_*.ipynb"))


def test_notebooks_are_copied_but_never_over_a_changed_file(tmp_path, capsys):
    folder = tmp_path / "my course"
    assert main(["notebooks", str(folder)]) == 0
    assert sorted(path.name for path in folder.iterdir()) == LESSONS

    changed, deleted = folder / LESSONS[0], folder / LESSONS[1]
    changed.write_text("my notes")
    deleted.unlink()
    assert main(["notebooks", str(folder)]) == 0
    assert changed.read_text() == "my notes"
    assert deleted.read_bytes() == (bundled("notebooks") / LESSONS[1]).read_bytes()
    assert f"{LESSONS[0]}: kept yours" in capsys.readouterr().out


def test_a_file_in_place_of_the_folder(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["notebooks", str(tmp_path / "notes")]) == 1
    assert "is a file" in capsys.readouterr().err
