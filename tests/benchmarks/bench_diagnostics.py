"""The Check view of `y ~ .`: time until it is drawn, and the longest wait for the window."""

import time

from PySide6.QtWidgets import QApplication

from model.analysis import Analysis, Workspace
from model.choices.model import ModelChoices
from model.specification import Specification
from tests.benchmarks.tables import make_table
from tests.driver import Driver, private_window
from ui.files.project import Project
from ui.files.source import Source

SIZES = (1_000, 100_000, 1_000_000)


def _time_check(document):
    start = last = time.perf_counter()
    document.show_view(Workspace.MODEL, "check")
    longest, quiet = 0.0, 0
    while quiet < 3:
        longest = max(longest, time.perf_counter() - last)
        time.sleep(0.001)
        last = time.perf_counter()
        QApplication.processEvents()
        quiet = 0 if document.worker.jobs else quiet + 1
    return time.perf_counter() - start, longest


def cases():
    analysis = Analysis(workspace=Workspace.MODEL, model=ModelChoices(Specification("y ~ .")))
    with private_window(platform=None) as window:
        window.opener.may_leave = lambda: True
        for rows in SIZES:
            window.opener.open_project(Project(Source("bench", make_table(rows)), analysis))
            Driver(window).settle()
            total, longest = _time_check(window.document)
            assert len(window.view.plots()) == 5
            for name, seconds in (("drawn", total), ("longest-wait", longest)):
                case = f"diagnostics/{name}/{rows}"
                yield {"case": case, "ours_s": seconds, "peer": None, "peer_s": None}
