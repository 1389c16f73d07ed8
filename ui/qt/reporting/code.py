"""Show the code: the script that repeats the steps and the model."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from model.analysis import Hidden
from model.current_model import current_specification
from model.errors import PlumblineError
from model.specification import Specification
from ui.files.scripts import FORMATS, Language, Script, draft_script, language_of, write_script
from ui.qt.controls import button, column, label, row
from ui.qt.dialogs import ask_save
from ui.qt.document import Document
from ui.qt.fields import Segments

NEEDS_COPY = (
    "R and Python can't read these data as they stand, so the script reads a clean copy. "
    "Save writes both."
)


class CodeDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document, specification: Specification) -> None:
        super().__init__(parent.window())
        self._document, self._language = document, Language.R
        self._work = (document.project.source, document.analysis.steps, specification)
        self._needs_copy = False
        self.setWindowTitle("The code")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        options = (("R", Language.R), ("Python", Language.PYTHON))
        self.languages = Segments("Language", options, self._show)
        self.code = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.code.setAccessibleName("Script")
        self.code.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF())
        self.code.setFont(font)
        self.note = label(role="muted")
        self.copy, self.save = button("Copy", self._copy), button("Save…", self._save, "primary")
        buttons = row(self.copy, self.save, None, button("Close", self.reject))
        self.setLayout(column(row(self.languages, None), self.code, self.note, buttons, margin=12))
        self.resize(parent.window().size() * 0.75)
        self._show(self._language)

    def done(self, result: int) -> None:
        self._document.worker.finish_writes()
        self._document.worker.drop(self)
        super().done(result)

    def _show(self, language: Language) -> None:
        self._language = language
        self.languages.show_value(language)
        self.code.clear()
        self._run("Writing the code", partial(draft_script, *self._work, language), self._drafted)

    def _run(
        self,
        doing: str,
        work: Callable[[], Script],
        done: Callable[[Script], None],
        *,
        writes: bool = False,
    ) -> None:
        self._say(f"{doing}…", ready=False)
        self.languages.setEnabled(not writes)
        self._document.worker.run(self, doing, work, done, self._failed, must_finish=writes)

    def _say(self, note: str, *, ready: bool = True) -> None:
        self.note.setText(note)
        self.languages.setEnabled(True)
        for each in (self.copy, self.save):
            each.setEnabled(ready)

    def _failed(self, error: PlumblineError) -> None:
        self._say(str(error), ready=not self.code.document().isEmpty())

    def _drafted(self, script: Script) -> None:
        self._needs_copy = bool(script.copy)
        self.code.setPlainText(script.text)
        self._say(NEEDS_COPY if script.copy else "It reads your data file, and changes nothing.")

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.code.toPlainText())
        self._say(f"Copied. {NEEDS_COPY}" if self._needs_copy else "Copied.")

    def _save(self) -> None:
        stem, language = Path(self._work[0].name).stem, self._language
        if path := ask_save(self, "Save the script", stem, {language: FORMATS[language]}):
            work = partial(write_script, *self._work, path)
            self._run(f"Writing {path.name}", work, partial(self._saved, path), writes=True)

    def _saved(self, path: Path, script: Script) -> None:
        self._language, self._needs_copy = language_of(path), False
        self.languages.show_value(self._language)
        self.code.setPlainText(script.text)
        self._say(f"Saved {path.name}. {script.note}".strip())


def show_code(
    parent: QWidget, document: Document, specification: Specification | None = None
) -> None:
    if Hidden.BEST_FIT in document.hidden:
        document.notice.emit("The lab keeps the best fit hidden for now, and the code with it.")
    else:
        specification = specification or current_specification(document.analysis)
        CodeDialog(parent, document, specification).open()
