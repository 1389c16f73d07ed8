"""Starts Qt and puts the window together."""

import gc
import signal
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from ui import __version__
from ui.files.resources import RESOURCES
from ui.qt import exporting, help, keeping, labs, menus, preparing, reporting
from ui.qt.faults import catch_faults
from ui.qt.theme import theme
from ui.qt.window import Window

SWEEP_MS = 200
"""Long enough for Qt to have deleted the old views."""


class Application(QApplication):
    file_opened = Signal(object)

    def __init__(self, arguments: list[str]) -> None:
        super().__init__(arguments)
        self.setOrganizationName("Plumbline")
        self.setApplicationName("Plumbline")
        self.setApplicationVersion(__version__)
        self.setDesktopFileName("plumbline")
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "plumbline.png")))
        theme.install(menus.saved_scheme())
        # Python would collect garbage on any thread, and Qt's objects must die on this one.
        gc.disable()
        self._collector = QTimer(self, interval=1_000)
        self._collector.timeout.connect(_collect)
        self._collector.start()

    def tidy_after(self, window: Window) -> None:
        """Frees a table's views once it is closed, and keeps that collection short."""
        # By then Qt and the plots are imported, and no collection need look at them again.
        window.opener.started.connect(gc.freeze, Qt.ConnectionType.SingleShotConnection)
        sweep = QTimer(self, singleShot=True, interval=SWEEP_MS)
        sweep.timeout.connect(lambda: gc.collect())
        window.document.opened.connect(sweep.start)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # macOS sends this in place of arguments.
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def _collect() -> None:
    counts, thresholds = gc.get_count(), gc.get_threshold()
    if due := [age for age in range(3) if counts[age] > thresholds[age]]:
        gc.collect(max(due))


def build_window() -> Window:
    window = Window()
    menus.add_opening(window)
    for feature in (keeping, preparing, exporting, reporting, labs, help):
        feature.install(window)
    menus.add_closing(window)
    menus.add_undo(window)
    menus.add_looking(window)
    return window


def run(path: Path | None) -> int:
    application = Application(["plumbline"])
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = build_window()
    catch_faults(window)
    application.tidy_after(window)
    application.file_opened.connect(window.opener.open_path)
    window.present()
    if path:
        QTimer.singleShot(0, window, lambda: window.opener.open_path(path))
    return application.exec()
