"""Every way that data comes in. A failure leaves the open work untouched."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from model.analysis import Analysis
from model.errors import PlumblineError
from ui.files.project import Project
from ui.files.reading import read_file, read_text
from ui.files.samples import Sample
from ui.files.source import DATA_SUFFIXES
from ui.qt.dialogs import ask_open
from ui.qt.document import Document, Snapshot, snapshot_of

MOST_RECENT = 6


class Opener(QObject):
    started = Signal()
    failed = Signal(object, object)
    """The error, and the path if there is one."""
    arrived = Signal(object)
    """The path that the document's new project came from, or None."""

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.loaders: dict[str, Callable[[Path], Project]] = {}
        """For files that aren't data, by lower-case suffix with its dot. Run by the worker."""
        self.may_leave: Callable[[], bool] = lambda: True
        """Asked before the open work is replaced or closed."""
        document.open_requested.connect(self.open_project)

    def ask(self) -> None:
        suffixes = [*DATA_SUFFIXES, *self.loaders]
        if path := ask_open(self._window, "Open", "Data, projects and labs", suffixes):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        load = self.loaders.get(path.suffix.lower(), lambda data: Project(read_file(data)))
        self.open(f"Opening {path.name}", lambda: load(path), path.absolute())

    def open_sample(self, sample: Sample) -> None:
        def load() -> Project:
            return Project(read_file(sample.path), Analysis(x=sample.x, y=sample.y))

        self.open(f"Opening {sample.file}", load)

    def paste(self) -> None:
        if text := QGuiApplication.clipboard().text():
            self.open_text(text)
        else:
            self.failed.emit(PlumblineError("Copy some cells in a spreadsheet first."), None)

    def open_text(self, text: str) -> None:
        self.open("Reading the pasted cells", lambda: Project(read_text(text, "Pasted cells")))

    def open_project(self, project: Project) -> None:
        self.open(f"Opening {project.source.name}", lambda: project)

    def open(self, label: str, load: Callable[[], Project], path: Path | None = None) -> None:
        """Replaces the open work with what `load` makes off the window's thread."""

        def arrive(snapshot: Snapshot) -> None:
            if self.may_leave():
                self._document.start(snapshot)
                if path:
                    self.remember(path)
                self.arrived.emit(path)

        self._document.worker.run(
            self,
            label,
            lambda: snapshot_of(load()),
            arrive,
            lambda why: self.failed.emit(why, path),
        )
        self.started.emit()

    def close(self) -> None:
        if self.may_leave():
            self._document.start()

    def recent(self) -> list[str]:
        stored = QSettings().value("recent", [], list)
        return [str(path) for path in stored] if isinstance(stored, list) else []

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys([str(path), *self.recent()])
        QSettings().setValue("recent", list(paths)[:MOST_RECENT])

    def forget_recent(self) -> None:
        QSettings().remove("recent")
