"""plumbline grade."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ui.files.shipped_labs import SHIPPED_LABS

if TYPE_CHECKING:
    from model.labs.grading import Gradebook


def add_arguments(parser: ArgumentParser) -> None:
    shipped = ", ".join(lab.name for lab in SHIPPED_LABS)
    parser.add_argument("lab", metavar="LAB", help=f"your lab file, or one of: {shipped}")
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="searched with its sub-folders")
    parser.add_argument(
        "--out",
        metavar="PLACE",
        type=Path,
        help="where to make the new folder of results (default: in FOLDER)",
    )
    parser.add_argument(
        "--names", action="store_true", help="put names on the pictures and written answers"
    )


def run(namespace: Namespace) -> int:
    from ui.files.hand_ins import grade_folder
    from ui.files.lab_files import open_as_author
    from ui.files.marks_files import new_results_folder, write_results
    from ui.text.marks import cautions, summary_text
    from ui.text.terminal import printable

    path = Path(namespace.lab)
    if not path.is_file():
        path = next((lab.path for lab in SHIPPED_LABS if lab.name == namespace.lab), path)
    book = grade_folder(open_as_author(path), namespace.folder, path)
    folder = new_results_folder(namespace.out or namespace.folder)
    write_results(book, folder, namespace.names)
    _draw(book, folder, namespace.names)
    lines = [summary_text(book), *cautions(book)]
    lines += [f"Left out {each.file}: {each.reason}" for each in book.set_aside]
    lines += [f"Wrote {file}" for file in sorted(folder.iterdir())]
    print("\n".join(map(printable, lines)))
    return 0


def _draw(book: "Gradebook", folder: Path, names: bool) -> None:
    """The marks need no Qt, so a server that can't load it still gets them."""
    from model.labs.class_lines import steps_with_lines

    if not steps_with_lines(book):
        return
    try:
        from ui.qt.labs.class_page import write_class_page
    except ImportError as error:
        print(f"plumbline: The class's lines can't be drawn here: {error}", file=sys.stderr)
    else:
        write_class_page(book, folder, names)
