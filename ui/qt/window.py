"""The one window: toolbar, start page or workbench, and status line."""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from model.errors import PlumblineError
from ui.qt.additions import Additions
from ui.qt.commands import Commands
from ui.qt.controls import box, column
from ui.qt.document import Document
from ui.qt.opening import Opener
from ui.qt.panels.banner import Banner
from ui.qt.panels.status import Status
from ui.qt.panels.toast import Toast
from ui.qt.start_page import StartPage
from ui.qt.worker import StoppedError

if TYPE_CHECKING:
    from ui.qt.view import View
    from ui.qt.workbench import Workbench

ROOMY = QSize(1_500, 900)


class Window(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.document = document = Document(self)
        self.opener = Opener(self, document)
        self.additions = Additions()
        self.commands = Commands(self, document)
        self.banner = Banner()
        self.start_page = StartPage(self.opener)
        self.status = Status(document, self.show_reading)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start_page)
        self.addToolBar(self.commands)
        body = column(self.banner, self._pages, spacing=0)
        body.setStretch(1, 1)
        self.setCentralWidget(box(body))
        self.setStatusBar(self.status)
        self.toast = Toast(self)
        self.setAcceptDrops(True)
        self.setWindowTitle("Plumbline")
        self.resize(self.screen().availableSize().boundedTo(ROOMY))
        document.opened.connect(self._turn)
        document.problem.connect(self.banner.problem)
        document.notice.connect(self.toast.say)
        document.history.indexChanged.connect(self.banner.dismiss_problem)
        document.reading_requested.connect(self.show_reading)
        self.opener.failed.connect(self._failed)
        # The plots import while the worker reads.
        self.opener.started.connect(lambda: self.bench)

    @cached_property
    def bench(self) -> "Workbench":
        from ui.qt.workbench import Workbench

        bench = Workbench(self.document, self.additions)
        self._pages.addWidget(bench)
        return bench

    @property
    def view(self) -> "View | None":
        return self.bench.view if self.document.is_open else None

    def present(self) -> None:
        """A small screen has no room to spare, and only the system knows its title bar's size."""
        room = self.screen().availableSize() - QSize(40, 60)
        if room.boundedTo(ROOMY) == ROOMY:
            self.show()
        else:
            self.showMaximized()

    def show_reading(self, unread: Path | None = None) -> None:
        from ui.qt.panels.import_preview import show_preview

        show_preview(self, unread)

    def _turn(self) -> None:
        self.banner.dismiss_problem()
        is_open, name = self.document.is_open, self.document.project.source.name
        self._pages.setCurrentWidget(self.bench if is_open else self.start_page)
        self.setWindowTitle(f"{name.replace('[*]', '')}[*] – Plumbline" if is_open else "Plumbline")
        if is_open:
            self.bench.focus_plot()

    def _failed(self, error: PlumblineError, path: Path | None) -> None:
        if isinstance(error, StoppedError):
            self.toast.say(str(error))
            return
        remedies: list[tuple[str, Callable[[], object]]] = []
        if path and os.path.isfile(path) and path.suffix.lower() not in self.opener.loaders:
            remedies.append(("Look at the file…", lambda: self.show_reading(path)))
        self.banner.problem(str(error), *remedies, ("Open another…", self.opener.ask))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        if len(files) > 1:
            self.banner.problem("Plumbline opens one file at a time. Drop just one.")
        else:
            # Later, or a question about unsaved work would freeze the program it was dragged from.
            QTimer.singleShot(0, self, lambda: self.opener.open_path(Path(files[0])))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.opener.may_leave():
            event.ignore()
            return
        self.hide()
        self.document.shut_down()
        self.closed.emit()
