"""Knows where the open work is saved and whether it is, and asks before any is lost."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox, QPlainTextEdit

from model.errors import PlumblineError
from ui.files.project import NOUNS, Project, suffix_of
from ui.files.unsaved import has_new_work
from ui.qt.dialogs import ask_save
from ui.qt.window import Window
from ui.text.rows import shortened

Role = QMessageBox.ButtonRole


class Keeper(QObject):
    changed = Signal()
    """The work, or whether it is saved."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        self.path: Path | None = None
        self._saved: Project | None = None
        self._stamp: tuple[int, int] | None = None
        self._saved_on_leaving: Path | None = None
        window.opener.may_leave = self.may_leave
        window.opener.arrived.connect(self._arrive)
        self._document.opened.connect(self._start_afresh)
        self._document.changed.connect(self._show)

    @property
    def is_unsaved(self) -> bool:
        now, saved = self._document.project, self._saved
        return self._document.is_open and (
            saved is None or has_new_work(now, saved, in_a_file=self.path is not None)
        )

    def mark_saved(self) -> None:
        self._saved = self._document.project
        self._show()

    def mark_unsaved(self) -> None:
        self._saved = None
        self._show()

    def save(
        self, *, ask: bool = False, stem: str = "", then: Callable[[Path], object] | None = None
    ) -> None:
        """Writes off the window's thread. `then` hears of the path once the file is whole."""
        from ui.files.project_file import write_project

        finish_typing()
        worker = self._document.worker
        worker.finish_writes()
        project, own = self._document.project, self.path
        if ask or not own or own.suffix.lower() != suffix_of(project):
            path = self._ask_path(stem)
        elif _stamp(own) in (None, self._stamp):
            path = own
        else:
            self._window.banner.problem(
                f"“{own.name}” was changed by another program or window since you opened it. "
                "Save under another name to keep both."
            )
            path = self._ask_path(f"{own.stem} copy")
        if not path:
            return

        def done(_: None) -> None:
            self._window.banner.dismiss_problem()
            self._window.opener.remember(path)
            self._saved = project
            self._adopt(path)
            self._document.notice.emit(f"Saved {path.name}.")
            if then:
                then(path)

        def failed(error: PlumblineError) -> None:
            again = partial(self.save, ask=True, stem=path.stem, then=then)
            self._window.banner.problem(f"Not saved. {error}", ("Save as…", again))

        write = partial(write_project, project, path)
        worker.run(self, f"Saving {path.name}", write, done, failed, must_finish=True)

    def may_leave(self) -> bool:
        finish_typing()
        self._document.worker.finish_writes()
        self._saved_on_leaving = None
        if not self.is_unsaved:
            return True
        name = shortened(self.path.name if self.path else self._document.project.source.name)
        answer = self._question(f"Save your work on “{name}”?", "Save", "Don't save")
        if answer == Role.AcceptRole:
            self.save()
            self._document.worker.finish_writes()
            self._saved_on_leaving = self.path
        return answer == Role.DestructiveRole or not self.is_unsaved

    def _question(self, text: str, safe: str, destructive: str) -> Role:
        box = QMessageBox(QMessageBox.Icon.Question, "Plumbline", text, parent=self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(box.addButton(safe, Role.AcceptRole))
        box.addButton(destructive, Role.DestructiveRole)
        box.setEscapeButton(box.addButton("Cancel", Role.RejectRole))
        box.exec()
        box.deleteLater()
        return box.buttonRole(box.clickedButton())

    def _ask_path(self, stem: str) -> Path | None:
        project = self._document.project
        suffix = suffix_of(project)
        stem, noun = stem or Path(self.path or project.source.name).stem, NOUNS[suffix]
        path = ask_save(self._window, f"Save the {noun}", stem, {suffix[1:]: f"Plumbline {noun}"})
        if not path or path.suffix.lower() == suffix:
            return path
        # The dialog asked about replacing the name as typed, which is not the one written.
        path = path.with_name(path.name + suffix)
        if _stamp(path) is None:
            return path
        answer = self._question(f"“{path.name}” already exists.", "Choose another name", "Replace")
        if answer == Role.AcceptRole:
            return self._ask_path(stem)
        return path if answer == Role.DestructiveRole else None

    def _start_afresh(self) -> None:
        self.path = None
        self.mark_saved()

    def _arrive(self, path: Path | None) -> None:
        just_saved, self._saved_on_leaving = self._saved_on_leaving, None
        self.mark_saved()
        if path and path.suffix.lower() in NOUNS:
            self._adopt(path)
            if path == just_saved:  # It was read before the save that the user then asked for.
                self._window.opener.open_path(path)

    def _adopt(self, path: Path) -> None:
        self.path, self._stamp = path, _stamp(path)
        self._window.setWindowTitle(f"{path.name.replace('[*]', '')}[*] – Plumbline")
        self._show()

    def _show(self) -> None:
        self._window.setWindowModified(self.is_unsaved and "[*]" in self._window.windowTitle())
        self.changed.emit()


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        facts = path.stat()
        return facts.st_mtime_ns, facts.st_size
    return None


def finish_typing() -> None:
    """A cell or field hands over its text when it loses the focus."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit | QPlainTextEdit):
        field.clearFocus()
        (field if field.isVisible() else field.parentWidget() or field).setFocus()
