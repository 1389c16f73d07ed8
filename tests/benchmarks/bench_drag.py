"""Mouse move to finished repaint of the whole real window.

`drag/ROWS` is the plain line beside pyqtgraph used directly. Every other drag, from the
`drags_*.py` files here, stands beside the plain line at the same size.
"""

import statistics
import time
from importlib import import_module
from math import cos, sin
from pathlib import Path

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from model.analysis import Analysis
from tests.benchmarks.drags_line import plain_line
from tests.benchmarks.tables import make_table
from tests.driver import LEFT, NO_MODIFIER, Driver, private_window
from ui.files.project import Project
from ui.files.source import Source
from ui.qt.theme import theme

SIZES = (1_000, 53_940, 1_000_000, 10_000_000)
LARGEST_FOR_PEER = 1_000_000
FRAMES = 90


def frame_seconds(move, frames=FRAMES):
    """The median frame, after two to warm up."""
    times = []
    for frame in range(frames + 2):
        start = time.perf_counter()
        move(frame)
        # A first pass delivers layout requests, and the second the repaints that they cause.
        QApplication.processEvents()
        QApplication.processEvents()
        times.append(time.perf_counter() - start)
    return statistics.median(times[2:])


def time_drag(driver, widget, start):
    def move(frame):
        at = QPointF(start + QPoint(round(30 * sin(frame / 4)), round(30 - 40 * cos(frame / 4))))
        place = (at, widget.mapToGlobal(at))
        event = QMouseEvent(QEvent.Type.MouseMove, *place, Qt.NoButton, LEFT, NO_MODIFIER)
        QApplication.sendEvent(widget, event)

    before = driver.document.history.count()
    QTest.mousePress(widget, LEFT, NO_MODIFIER, start)
    seconds = frame_seconds(move)
    QTest.mouseRelease(widget, LEFT, NO_MODIFIER, start)
    driver.settle()
    assert driver.document.history.count() > before, "the drag moved nothing"
    return seconds


def time_peer(x, y):
    plot = pg.PlotWidget()
    plot.resize(1366, 740)
    plot.addItem(pg.ScatterPlotItem(x, y, size=4, pen=None, brush=(60, 75, 90, 120)))
    residuals, line = pg.PlotCurveItem(connect="pairs", pen="r"), pg.PlotCurveItem(pen="r")
    plot.addItem(residuals)
    plot.addItem(line)
    plot.show()
    QTest.qWaitForWindowExposed(plot)
    plot.disableAutoRange()
    across, ends = np.repeat(x, 2), np.array([x.min(), x.max()])

    def move(frame):
        slope = 2 + sin(frame / 4)
        fitted = 3.6 + slope * x
        residuals.setData(across, np.column_stack([y, fitted]).ravel(), connect="pairs")
        line.setData(ends, 3.6 + slope * ends)
        plot.setWindowTitle(f"MSE {np.mean((y - fitted) ** 2):.4f}")

    seconds = frame_seconds(move, 30 if len(x) < 100_000 else 5)
    plot.close()
    return seconds


def other_drags():
    for path in sorted(Path(__file__).parent.glob("drags_*.py")):
        yield from import_module(f"tests.benchmarks.{path.stem}").DRAGS.items()


def cases():
    with private_window(platform=None) as window:
        yield from _cases(window)


def _cases(window):
    window.opener.may_leave = lambda: True
    driver = Driver(window)

    def timed(table, prepare):
        window.opener.open_project(Project(Source("bench", table), Analysis(x="x1", y="y")))
        driver.settle()
        seconds = time_drag(driver, *prepare(driver))
        if theme.scale > 1:
            driver.click("Projector")
        return seconds

    for rows in SIZES:
        table = make_table(rows)
        plain = timed(table, plain_line)
        case = {"case": f"drag/{rows}", "ours_s": plain, "peer": None, "peer_s": None}
        if rows <= LARGEST_FOR_PEER:
            case |= {
                "peer": "pyqtgraph",
                "peer_s": time_peer(table["x1"].values, table["y"].values),
            }
        yield case
        for name, prepare in other_drags() if rows in SIZES[1:3] else ():
            ours = timed(table, prepare)
            yield {
                "case": f"drag/{name}/{rows}",
                "ours_s": ours,
                "peer": "plain line",
                "peer_s": plain,
            }
