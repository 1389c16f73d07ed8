"""Writes a class's marks, never over a hand-in or over marks from before."""

from itertools import count
from pathlib import Path
from zipfile import is_zipfile

from model.errors import PlumblineError
from model.labs.grading import Gradebook
from model.table import text_column
from ui.files.csv_writing import write_csv
from ui.files.project import HAND_IN_SUFFIX, LAB_SUFFIX, PROJECT_SUFFIX
from ui.text.grid import Grid
from ui.text.marks import marks_sheet, questions_grid, set_aside_grid, written_grid

CLASS_LINES = "class-lines.html"


def refuse_saved_work(path: Path) -> None:
    """By content too, since a hand-in counts under any name."""
    is_named = path.suffix.lower() in (HAND_IN_SUFFIX, LAB_SUFFIX, PROJECT_SUFFIX)
    if is_named or (path.is_file() and is_zipfile(path)):
        raise PlumblineError(f"“{path.name}” may be somebody's work. Choose another name.")


def write_grid(grid: Grid, path: Path, data_file: str | None = None) -> None:
    refuse_saved_work(path)
    columns = [
        text_column(name, (row[at] or None for row in grid.rows))
        for at, name in enumerate(grid.header)
    ]
    write_csv(columns, path, data_file)


def new_results_folder(parent: Path) -> Path:
    """marks, or marks-2 and so on: an instructor may have added to the earlier ones."""
    for place in count(1):
        folder = parent / ("marks" if place == 1 else f"marks-{place}")
        try:
            folder.mkdir(parents=True)
        except OSError as error:
            if isinstance(error, FileExistsError) and parent.is_dir():
                continue
            raise PlumblineError(f"Can't make “{folder}”: {error.strerror}.") from error
        break
    return folder


def write_results(book: Gradebook, folder: Path, names: bool) -> None:
    """The marks and the files left out always have names."""
    write_grid(marks_sheet(book), folder / "marks.csv")
    write_grid(questions_grid(book), folder / "questions.csv")
    for name, grid in (
        ("written-answers.csv", written_grid(book, names)),
        ("left-out.csv", set_aside_grid(book, names=True)),
    ):
        if grid.rows:
            write_grid(grid, folder / name)
