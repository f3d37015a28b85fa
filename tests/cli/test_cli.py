from knn_course.cli import main


def test_a_file_in_place_of_the_folder(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["notebooks", str(tmp_path / "notes")]) == 1
    assert "is a file" in capsys.readouterr().err
