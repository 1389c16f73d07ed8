"""Starts Qt and puts the window together."""

import signal
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from ui import __version__
from ui.files.resources import RESOURCES
from ui.qt import exporting, help, keeping, labs, menus, preparing, reporting
from ui.qt.faults import catch_faults
from ui.qt.memory import collect_on_a_timer, sweep_after_closing
from ui.qt.theme import theme
from ui.qt.window import Window
from ui.qt.workspaces import import_when_idle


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
        collect_on_a_timer(self)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # macOS sends this in place of arguments.
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def build_window() -> Window:
    window = Window()
    menus.add_opening(window)
    for feature in (keeping, preparing, exporting, reporting, labs, help):
        feature.install(window)
    menus.add_closing(window)
    menus.add_undo(window)
    menus.add_looking(window)
    return window


def use_idle_time(window: Window) -> None:
    sweep_after_closing(window)
    once = Qt.ConnectionType.SingleShotConnection
    window.document.opened.connect(lambda: import_when_idle(window), once)


def run(path: Path | None) -> int:
    application = Application(["plumbline"])
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = build_window()
    catch_faults(window)
    use_idle_time(window)
    application.file_opened.connect(window.opener.open_path)
    window.present()
    if path:
        QTimer.singleShot(0, window, lambda: window.opener.open_path(path))
    return application.exec()
