"""The results of grading: the class's lines, the marks, the questions and the files left out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QTableView, QTabWidget

from model.errors import PlumblineError
from model.labs.class_lines import steps_with_lines
from model.labs.grading import Gradebook
from model.lines.loss_map import Contours
from ui.files.hand_ins import grade_folder
from ui.files.lab_files import open_as_author
from ui.files.marks_files import CLASS_LINES, new_results_folder, write_grid, write_results
from ui.files.project import Project
from ui.qt.controls import box, button, check, column, label, row, say, tooltip
from ui.qt.dialogs import ask_folder, ask_save
from ui.qt.document import Document
from ui.qt.fields import Choice
from ui.qt.labs.class_page import class_blocks, grounds_of
from ui.qt.labs.class_plots import ClassPlots
from ui.qt.labs.handing_in import file_stem
from ui.qt.reporting.writing import write_blocks
from ui.qt.window import Window
from ui.text.grid import Grid
from ui.text.labs import lab_title, step_title
from ui.text.marks import (
    cautions,
    marks_grid,
    marks_sheet,
    questions_grid,
    set_aside_grid,
    summary_text,
    written_text,
)
from ui.text.rows import shortened

Role = Qt.ItemDataRole
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
WIDEST_COLUMN = 420
MOST_CAUTIONS = 3


class _GridModel(QAbstractTableModel):
    grid = Grid((), ())

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.grid.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.grid.header)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        text = shortened(self.grid.rows[index.row()][index.column()], 1_000)
        return text if role == Role.DisplayRole else tooltip(text)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        return self.grid.header[section] if across and role == Role.DisplayRole else None


class ClassTable(QTableView):
    """For a grid with a row for each of hundreds of students."""

    def __init__(self, name: str) -> None:
        super().__init__(wordWrap=False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.cells = _GridModel(self)
        self.setModel(self.cells)
        self.setAccessibleName(name)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setResizeContentsPrecision(30)
        header.setStretchLastSection(True)

    def show_grid(self, grid: Grid) -> None:
        self.cells.beginResetModel()
        self.cells.grid = grid
        self.cells.endResetModel()
        for at in range(len(grid.header) - 1):
            self.resizeColumnToContents(at)
            self.setColumnWidth(at, min(self.columnWidth(at), WIDEST_COLUMN))


class ClassWindow(QDialog):
    """Safe to project: no name shows until it is asked for."""

    def __init__(self, window: Window, book: Gradebook, grounds: dict[str, Contours | str]) -> None:
        super().__init__(window)
        self._book, self._grounds = book, grounds
        self._steps = steps_with_lines(book)
        self._at = 0
        self._main = window.document
        self._document = Document(self)
        self._document.notice.connect(self._tell)
        self._document.problem.connect(self._tell)
        self.finished.connect(self._document.worker.shut_down)
        window.closed.connect(self.reject)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.setWindowTitle(f"Marks: {lab_title(book.lab).replace('[*]', '')}")
        self.names = check("Show names", lambda _: self._refresh())
        self.best = check("Show best fit", lambda _: self._draw())
        self.best.setChecked(True)
        self.step = Choice[int]("Step", self._pick)
        self.plots, self.no_lines = ClassPlots(self._document), label(role="muted")
        self.marks, self.questions = ClassTable("Marks"), ClassTable("Questions")
        self.left_out = ClassTable("Files left out")
        self.written = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.written.setAccessibleName("Written answers")
        self.status, warnings = label(), label(role="problem")
        say(warnings, _first_few(cautions(book)))
        picker = row(self.step, self.best, None)
        picker.setStretch(0, 1)
        lines = column(picker, self.no_lines, self.plots, margin=6)
        lines.setStretch(2, 1)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(box(lines), "The class's lines")
        for page in (self.marks, self.questions, self.written):
            self.tabs.addTab(page, page.accessibleName())
        self.tabs.addTab(self.left_out, f"Files left out ({len(book.set_aside)})")
        self.tabs.setCurrentIndex(0 if self._steps else 1 if book.students else 4)
        buttons = (
            button("Save marks as CSV…", self._save_marks, "primary"),
            button("Save everything…", self._save_all, tip="Into a new folder, named marks"),
            button("Close", self.reject),
        )
        for each in buttons:
            each.setAutoDefault(False)
        top = row(label(summary_text(book), "title"), self.names)
        bottom = row(self.status, *buttons)
        top.setStretch(0, 1)
        bottom.setStretch(0, 1)
        self.setLayout(column(top, warnings, self.tabs, bottom, margin=10))
        self.resize(window.size() * 0.9)
        self.questions.show_grid(questions_grid(book))
        self.questions.setWordWrap(True)
        self.questions.resizeRowsToContents()
        self._refresh()

    def _refresh(self) -> None:
        names = self.names.isChecked()
        self.marks.show_grid(marks_grid(self._book, names))
        self.left_out.show_grid(set_aside_grid(self._book, names))
        self.written.setPlainText(written_text(self._book, names))
        self._draw()

    def _pick(self, at: int) -> None:
        self._at = at
        self._draw()

    def _draw(self) -> None:
        self.step.offer([(step_title(*each), at) for at, each in enumerate(self._steps)], self._at)
        step = self._steps[self._at][1] if self._steps else None
        ground = self._grounds[step.key] if step else "No student moved a line."
        say(self.no_lines, ground if isinstance(ground, str) else "")
        self.plots.setVisible(not isinstance(ground, str))
        if step and not isinstance(ground, str):
            names, best = self.names.isChecked(), self.best.isChecked()
            self.plots.show_class(self._book, step, ground, names=names, best=best)

    def _tell(self, text: str) -> None:
        self.status.setText(text)

    def _write(self, write: Callable[[], Path]) -> None:
        def failed(error: PlumblineError) -> None:
            self._tell(f"Not saved. {error}")

        self._tell("Saving…")
        self._document.worker.run(
            write, "", write, lambda path: self._tell(f"Saved {path}"), failed, must_finish=True
        )

    def _save_marks(self) -> None:
        def write(path: Path) -> Path:
            write_grid(marks_sheet(self._book), path, data_file)
            return path

        data_file = self._main.project.source.path
        stem = f"{file_stem(lab_title(self._book.lab))} marks"
        if path := ask_save(self, "Save the marks", stem, {"csv": "CSV"}):
            self._write(partial(write, path))

    def _save_all(self) -> None:
        def write(parent: Path) -> Path:
            write_results(self._book, folder := new_results_folder(parent), names)
            if self._steps:
                write_blocks(blocks, folder / CLASS_LINES)
            return folder

        if parent := ask_folder(self, "Where to make the folder of results"):
            names = self.names.isChecked()
            blocks = class_blocks(self._book, self._grounds, names)
            self._write(partial(write, parent))


def grade_and_show(window: Window, lab: Project | Path, folder: Path) -> None:
    def work() -> tuple[Gradebook, dict[str, Contours | str]]:
        if isinstance(lab, Path):
            book = grade_folder(open_as_author(lab), folder, lab)
        else:
            book = grade_folder(lab, folder)
        return book, grounds_of(book)

    window.document.worker.run(
        grade_and_show, "Grading", work, lambda found: ClassWindow(window, *found).show()
    )


def _first_few(lines: list[str]) -> str:
    more = ["There are more notes in Marks."] * (len(lines) > MOST_CAUTIONS)
    return "\n".join([*lines[:MOST_CAUTIONS], *more])
