"""The workspaces. Each is a package whose `VIEWS` lists its views; none imports another."""

from importlib import import_module
from typing import TYPE_CHECKING

from model.analysis import Workspace

if TYPE_CHECKING:
    from ui.qt.view import View

TITLES = {
    Workspace.EXPLORE: "Explore",
    Workspace.LINE: "Fit a line",
    Workspace.MODEL: "Model",
    Workspace.SIMULATE: "Simulate",
    Workspace.REPORT: "Report",
}


def views_of(workspace: Workspace) -> "tuple[type[View], ...]":
    """Imported on first use, so that an unvisited workspace costs nothing."""
    views: tuple[type[View], ...] = import_module(f"{__name__}.{workspace}").VIEWS
    return views


def view_type(workspace: Workspace, key: str) -> "type[View]":
    views = views_of(workspace)
    return next((view for view in views if view.key == key), views[0])
