"""Report: the page to hand in."""

from ui.qt.workspaces.report.page import ReportPage

VIEWS = (ReportPage,)
