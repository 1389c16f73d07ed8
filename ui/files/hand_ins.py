"""Finds and reads a folder of hand-ins. A file that can't be marked never stops the rest."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from model.errors import PlumblineError
from model.labs.grading import Gradebook, HandIn, SetAside, grade
from model.labs.playing import recorded
from model.progress import checkpoint
from ui.files.lab_files import table_digest
from ui.files.project import HAND_IN_SUFFIX, LAB_SUFFIX, PROJECT_SUFFIX, Project
from ui.files.project_file import read_without_data

MOST_FILES = 50_000
OWN_FILES = re.compile(r"((.* )?marks|questions|written-answers|left-out)\.csv|class-lines\.html")
"""What an earlier grading wrote."""
CLUTTER = re.compile(r"\._.*|\.DS_Store|__MACOSX|Thumbs\.db|desktop\.ini|\.git")
ARCHIVES = (".zip", ".7z", ".rar", ".gz", ".tar")


def grade_folder(project: Project, folder: Path, lab_file: Path | None = None) -> Gradebook:
    """`project` is the instructor's lab."""
    assert project.coursework
    if not folder.is_dir():
        raise PlumblineError(f"“{folder}” is not a folder.")
    table = project.source.table
    book = grade(project.coursework.lab, table, table_digest(table), _files(folder, lab_file))
    if not (book.students or book.set_aside):
        raise PlumblineError(f"There are no hand-ins ({HAND_IN_SUFFIX} files) in “{folder}”.")
    return book


def _files(folder: Path, lab_file: Path | None) -> Iterator[HandIn | SetAside]:
    paths: list[Path] = []
    closed: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=closed.append):
        checkpoint()
        folders[:] = [name for name in folders if not (name[0] == "." or CLUTTER.fullmatch(name))]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        paths += [Path(parent, name) for name in (*names, *links) if not CLUTTER.fullmatch(name)]
        if len(paths) > MOST_FILES:
            raise PlumblineError(
                f"“{folder}” holds more than {MOST_FILES:,} files. Pick the folder of hand-ins."
            )
    for error in closed:
        name = _name(Path(error.filename), folder)
        yield SetAside(name, f"The folder can't be opened: {error.strerror}.")
    own = lab_file and os.path.realpath(lab_file)
    for done, path in enumerate(sorted(paths)):
        checkpoint(done / len(paths))
        found = _read(path, _name(path, folder))
        is_own = OWN_FILES.fullmatch(path.name) or os.path.realpath(path) == own
        if isinstance(found, HandIn) or not is_own:
            yield found


def _name(path: Path, folder: Path) -> str:
    """As text even where an archive left the name in another encoding."""
    return path.relative_to(folder).as_posix().encode("utf-8", "replace").decode()


def _read(path: Path, name: str) -> HandIn | SetAside:
    """By content, since learning platforms and mail programs rename files."""
    try:
        project, modified = read_without_data(path), path.stat().st_mtime
    except (PlumblineError, OSError) as error:
        return SetAside(name, _why_unread(path, error))
    if not (coursework := project.coursework):
        return SetAside(name, "It is a project with no lab in it.")
    if not coursework.is_hand_in:
        return SetAside(name, "It is a lab as it was handed out, with no answers in it.")
    attempt = recorded(coursework, project.analysis).attempt
    assert attempt
    return HandIn(name, coursework.lab, attempt, modified)


def _why_unread(path: Path, error: Exception) -> str:
    if (suffix := path.suffix.lower()) in (HAND_IN_SUFFIX, LAB_SUFFIX, PROJECT_SUFFIX):
        return str(error).encode("utf-8", "replace").decode()
    if suffix in ARCHIVES:
        return "It is an archive. Unpack it here, then grade again."
    if os.path.isdir(path):
        return "It is a link to a folder, which is not followed."
    return "It is not a hand-in."
