"""Finding each student's latest notebook. The students are made up."""

import io
import zipfile

import nbformat
import pytest

from tools.exercises import all_exercises
from tools.homework import download
from tools.homework.assignment import assignment
from tools.homework.course import notebook_in
from tools.homework.download import DownloadError, files_by_student
from tools.homework.submissions import Receipt, folder_name, hand_in

RELEASE = assignment("hw", all_exercises()[:1], "a.whl")


def zipped(files, target=None):
    with zipfile.ZipFile(target := target or io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return target


def version(mark):
    return nbformat.writes(RELEASE).replace("# hw", f"# {mark}").encode()


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("lastfirst_10231_8841201_homework1-1.ipynb", "lastfirst_10231"),
        ("lastfirst_LATE_10231_8841201_1_2_homework1.ipynb", "lastfirst_10231"),
        ("lastfirst_10231_text.html", "lastfirst_10231"),
        ("o'neil-lee_LATE_10231_8841201_homework1.ipynb", "o'neil-lee_10231"),
        ("anon_Xy7z_8841201_homework1.ipynb", "anon_Xy7z"),
        ("First Last_10231_assignsubmission_file/homework1.ipynb", "First Last_10231"),
        ("First Last_10231_assignsubmission_file_homework1.ipynb", "First Last_10231"),
        ("First Last_10231_assignsubmission_file_/a/homework1.ipynb", "First Last_10231"),
        ("ann/homework1/homework1.ipynb", "ann"),
        ("ann\\homework1.ipynb", "ann"),
        ("ann (1).ipynb", "ann"),
        ("ann.lee.ipynb", "ann.lee"),
    ],
)
@pytest.mark.parametrize("folder", ["", "week 3/"])
def test_the_student_comes_from_the_name(tmp_path, folder, name, student):
    names = [name, "other_1_2_a.ipynb", "__MACOSX/._a.ipynb", ".DS_Store"]
    path = zipped({folder + each: "" for each in names}, tmp_path / "class.zip")
    assert files_by_student(path, "hw").keys() == {student, "other_1"}


@pytest.mark.parametrize(
    "files",
    [
        {"a_1_10_hw.ipynb": version("latest"), "a_1_9_hw-1.ipynb": version("an early draft")},
        {"a/hw (10).ipynb": version("latest"), "a/hw (9).ipynb": version("x"), "a/hw.ipynb": "{"},
        {"a/hw.ipynb.json": version("latest"), "a/notes.txt": "hello"},
        {"a/hw.ipynb": version("latest"), "a/z.ipynb": nbformat.writes(nbformat.v4.new_notebook())},
        {"a/hw (1).ipynb": nbformat.writes(RELEASE), "a/answers.ipynb": version("latest")},
        {"a/work.zip": zipped({"work/hw.ipynb": version("latest")}).getvalue()},
        {"a/hw.ipynb": version("latest").decode().replace("\n", "\r\n").encode("utf-8-sig")},
        {"a/hw.ipynb": version("latest").decode().encode("utf-16")},
    ],
)
def test_the_latest_notebook_is_taken_however_it_was_saved(tmp_path, files):
    release = notebook_in(tmp_path, "release", "hw")
    release.parent.mkdir(parents=True)
    nbformat.write(RELEASE, release)
    (found,) = files_by_student(zipped(files, tmp_path / "class.zip"), "hw").values()
    hand_in(tmp_path, "hw", "a", Receipt("a"), found)
    assert nbformat.read(notebook_in(tmp_path, "submitted/a", "hw"), 4).cells[0].source[:8] == (
        "# latest"
    )


def test_a_download_past_the_limit_or_cut_short_is_refused(tmp_path, monkeypatch):
    path = zipped({"a/hw.ipynb": bytes(2000)}, tmp_path / "class.zip")
    monkeypatch.setattr(download, "MOST_BYTES", 1999)
    with pytest.raises(DownloadError, match="the limit is 1 GB"):
        files_by_student(path, "hw")
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(DownloadError, match="cut short"):
        files_by_student(path, "hw")


def test_notebooks_with_no_students_name_are_not_taken_for_one_students(tmp_path):
    path = zipped({"hw.ipynb": "", "hw (1).ipynb": ""}, tmp_path / "class.zip")
    with pytest.raises(DownloadError, match=r"Whose is hw\.ipynb"):
        files_by_student(path, "hw")


def test_odd_names_get_plain_folders_of_their_own():
    folders = {folder_name(name) for name in ["a*", "a?", "a_", "..", "-a", "a[1]", "a/b"]}
    assert len(folders) == 7
    assert not set("*?[./") & set("".join(folders))
