"""The workspaces. Each is a package whose `VIEWS` lists its views; none imports another."""

from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

from model.analysis import Workspace

if TYPE_CHECKING:
    from ui.qt.view import View

IDLE_MS = 400
TITLES = {
    Workspace.EXPLORE: "Explore",
    Workspace.LINE: "Fit a line",
    Workspace.MODEL: "Model",
    Workspace.SIMULATE: "Simulate",
    Workspace.REPORT: "Report",
}


def views_of(workspace: Workspace) -> "tuple[type[View], ...]":
    """Imported late, so that the first plot waits for no other workspace."""
    views: tuple[type[View], ...] = import_module(f"{__name__}.{workspace}").VIEWS
    return views


def import_when_idle(owner: QObject) -> None:
    """One workspace at a time and never during a drag, so that a first visit is quick too."""
    waiting, timer = list(TITLES), QTimer(owner, interval=IDLE_MS)

    def import_next() -> None:
        if not QGuiApplication.mouseButtons():
            views_of(waiting.pop(0))
        if not waiting:
            timer.stop()

    timer.timeout.connect(import_next)
    timer.start()


def view_type(workspace: Workspace, key: str) -> "type[View]":
    views = views_of(workspace)
    return next((view for view in views if view.key == key), views[0])
