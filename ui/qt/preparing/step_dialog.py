"""The dialog in which a step is made or changed. It shows the outcome before anything changes."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QWidget

from model.errors import PlumblineError
from model.preparing.preparation import Prepared, prepare
from model.preparing.step_editing import with_pinned_terms, with_step
from model.steps import ActiveStep, Compute, Rename, unpaused
from model.table import Table
from ui.files.sheet import with_name
from ui.qt.controls import announce, column, label, say
from ui.qt.document import Document
from ui.qt.preparing.applying import apply_project
from ui.text.numbers import count
from ui.text.rows import shortened

PAUSE_MS = 250
Button = QDialogButtonBox.StandardButton


class Editor(QWidget):
    """The fields of one kind of step."""

    title = ""
    edited = Signal()

    def __init__(self, table: Table, source: Table, name: str, step: ActiveStep | None) -> None:
        """`table` is as the step finds it. A new step may be about the column called `name`."""
        super().__init__()
        self.table, self.source = table, source

    def step(self) -> ActiveStep:
        """Raises if the fields aren't filled in yet."""
        raise NotImplementedError

    def outcome(self, after: Table) -> str:
        return f"Keeps {len(after):,} of {count(len(self.table), 'row')}."


class StepDialog(QDialog):
    def __init__(
        self, parent: QWidget, document: Document, kind: type[Editor], name: str, index: int | None
    ) -> None:
        steps = document.analysis.steps
        self._index = len(steps) if index is None else index
        step = None if index is None else unpaused(steps[index])
        tables = document.snapshot.prepared.tables()
        self.editor = kind(tables[self._index], tables[0], name, step)
        super().__init__(parent)
        self._document, self._steps = document, steps[: self._index]
        self._tried: Prepared | None = None
        """Held so that applying the step finds its work done."""
        self.setWindowTitle(kind.title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._outcome, self._problem = label(role="muted"), label(role="problem")
        self._problem.hide()
        buttons = QDialogButtonBox(Button.Ok | Button.Cancel)
        buttons.button(Button.Ok).setProperty("role", "primary")
        for each in buttons.buttons():
            each.setIcon(QIcon())
        buttons.accepted.connect(partial(self._try, True))
        buttons.rejected.connect(self.reject)
        body = column(self.editor, self._outcome, self._problem, None, buttons, margin=14)
        body.setStretch(0, 1_000)
        self.setLayout(body)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 62)
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(partial(self._try, False))
        self.editor.edited.connect(self._timer.start)
        self.finished.connect(self._stop)
        document.opened.connect(self.reject)
        self.editor.setFocus()
        self._try(False)

    def _stop(self) -> None:
        self._timer.stop()
        self._document.worker.drop(self)

    def _try(self, for_good: bool) -> None:
        self._stop()
        try:
            step = self.editor.step()
        except PlumblineError as error:
            self._show(self._problem if for_good else self._outcome, str(error))
            return
        work = partial(prepare, self.editor.source, (*self._steps, step))
        done = partial(self._apply if for_good else self._preview, step)
        self._document.worker.run(self, "Trying the step", work, done, self._fail)

    def _fail(self, error: PlumblineError) -> None:
        self._show(self._problem, str(error))

    def _show(self, target: QLabel, text: str) -> None:
        for each in (self._outcome, self._problem):
            say(each, shortened(text, 500) if each is target else "")
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        announce(self, text)

    def _preview(self, step: ActiveStep, prepared: Prepared) -> None:
        self._tried = prepared
        self._show(self._outcome, self.editor.outcome(prepared.table))

    def _apply(self, step: ActiveStep, prepared: Prepared) -> None:
        document, project = self._document, self._document.project
        typed = project.source.table.names if project.sheet is not None else ()
        is_new = self._index == len(project.analysis.steps)
        if is_new and isinstance(step, Rename) and step.column in typed:
            project = with_name(project, typed.index(step.column), step.name, document.table)
        else:
            analysis = project.analysis
            if is_new and isinstance(step, Compute):
                analysis = with_pinned_terms(analysis, document.table)
            project = replace(project, analysis=with_step(analysis, self._index, step))
        self._tried = prepared
        self.accept()
        apply_project(document, self.editor.title, project)
