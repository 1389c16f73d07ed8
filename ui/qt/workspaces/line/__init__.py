"""Fit a line by hand."""

from ui.qt.workspaces.line.yours import YourLine

VIEWS = (YourLine,)
