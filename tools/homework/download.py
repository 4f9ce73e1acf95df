"""Finding each student's work in what Canvas or Moodle gives, or in a folder.

The names follow Canvas's lib/content_zipper.rb and Moodle's mod/assign/classes/downloader.php.
"""

import io
import re
import time
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

MOST_BYTES = 1_000_000_000
MOST_FILES = 20_000
MOST_BYTES_IN_A_FILE = 50_000_000

# lastfirst_LATE_10231_8841201_name.ipynb: the student's number, then the upload's.
_CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>LATE_)?(?P<number>\d+|anon_[^\W_]+)_"
    r"(?:(?P<upload>\d+)_.+|(?:text|link)\.html)"
)
# First Last_10231_assignsubmission_file: a folder, or the start of a file's name.
_MOODLE = re.compile(r"(.+?)_assignsubmission_")
# Browsers add " (2)" to a name that is taken, and Canvas "-2".
_COPY = re.compile(r"(?:\((\d+)\)|-(\d+))\.ipynb")
_CLUTTER = re.compile(r"__MACOSX|\.ipynb_checkpoints|\._.*|\.DS_Store|Thumbs\.db")


class DownloadError(ValueError):
    pass


class File(NamedTuple):
    path: PurePosixPath
    size: int
    modified: float
    read: Callable[[], bytes]

    @property
    def is_late(self) -> bool:
        return bool((match := _CANVAS.fullmatch(self.path.name)) and match["late"])

    @property
    def recency(self) -> tuple[int, float, int]:
        """Later work sorts last. A download may give all its files one date."""
        canvas = _CANVAS.fullmatch(self.path.name)
        copy = _COPY.search(self.path.name)
        upload = int(canvas["upload"] or 0) if canvas else 0
        return upload, self.modified, int(copy[1] or copy[2]) if copy else 0


def files_by_student(download: Path, assignment: str) -> dict[str, list[File]]:
    """Nothing is unpacked: each file is read from where it is, when it is needed."""
    files = list(files_in(download))
    if not files:
        raise DownloadError(f"{download} holds no files.")
    # A class is often one folder down, in a folder named for the assignment.
    while len({file.path.parts[0] for file in files}) == 1 and _holds_students(files, assignment):
        files = [file._replace(path=PurePosixPath(*file.path.parts[1:])) for file in files]
    found = defaultdict(list)
    for file in files:
        found[_student(file.path)].append(file)
    if assignment in found:
        raise DownloadError(
            f"Whose is {found[assignment][0].path}? Put it in a folder named for its student."
        )
    return found


def files_in(place: Path) -> Iterator[File]:
    if place.is_dir():
        paths = (
            path for path in sorted(place.rglob("*")) if path.is_file() and not path.is_symlink()
        )
        files = [
            File(
                PurePosixPath(p.relative_to(place).as_posix()),
                p.stat().st_size,
                p.stat().st_mtime,
                p.read_bytes,
            )
            for p in paths
        ]
    elif place.exists():
        files = _files_in_zip(place, str(place))
    else:
        raise DownloadError(f"{place} does not exist.")
    return (file for file in files if not any(map(_CLUTTER.fullmatch, file.path.parts)))


def unzipped(file: File) -> list[File]:
    """Return what a student's own zip holds. Its files keep its name, for Canvas's numbers."""
    inside = _files_in_zip(io.BytesIO(file.read()), file.path.name)
    kept = (each for each in inside if not any(map(_CLUTTER.fullmatch, each.path.parts)))
    return [
        each._replace(path=file.path.with_name(f"{file.path.name}, {each.path.name}"))
        for each in kept
    ]


def _files_in_zip(source: Path | io.BytesIO, name: str) -> list[File]:
    try:
        archive = zipfile.ZipFile(source)
    except zipfile.BadZipFile:
        raise DownloadError(f"{name} is not a zip, or is cut short.") from None
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if len(entries) > MOST_FILES or sum(entry.file_size for entry in entries) > MOST_BYTES:
        raise DownloadError(
            f"{name} is too large: the limit is 1 GB unpacked, in {MOST_FILES:,} files."
        )
    files = []
    for entry in entries:
        parts = [part for part in re.split(r"[/\\]", entry.filename) if part not in ("", ".", "..")]
        modified = time.mktime((*entry.date_time, 0, 0, 0))
        files.append(
            File(
                PurePosixPath(*parts or "_"),
                entry.file_size,
                modified,
                partial(_read, archive, entry),
            )
        )
    return files


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(entry) as file:
            return file.read(MOST_BYTES_IN_A_FILE)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise DownloadError(f"{entry.filename} cannot be unpacked: {error}") from None


def _holds_students(files: list[File], assignment: str) -> bool:
    """Is the one top folder a class's, and not a single student's?"""
    below = [file.path.parts[1:] for file in files]
    if () in below or _MOODLE.match(files[0].path.parts[0]):
        return False
    students = {_student(PurePosixPath(*parts)) for parts in below}
    is_a_class = len(students) > 1 or bool(_CANVAS.fullmatch(files[0].path.name))
    return assignment not in students and (is_a_class or files[0].path.parts[0] == assignment)


def _student(path: PurePosixPath) -> str:
    if moodle := next(filter(None, map(_MOODLE.match, path.parts)), None):
        return moodle[1]
    if len(path.parts) == 1 and (canvas := _CANVAS.fullmatch(path.name)):
        return "_".join(filter(None, [canvas["name"], canvas["number"]]))
    if len(path.parts) > 1:
        return path.parts[0]
    return re.sub(r"( ?\(\d+\))?(\.ipynb.*|\.\w+)$", "", path.name)
