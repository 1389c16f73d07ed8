"""Every feature on every shape of table: the time to finish, and the longest hold of the window.

The hold is the longest gap between the ticks of a 1 ms timer, so it also catches a worker that
keeps the GIL. Each shape has a new process, in which each feature is used for the first time.

    python -m tests.benchmarks.bench_features SHAPE
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from tests.benchmarks.shapes import SHAPES
from tests.benchmarks.timing import PLUMBLINE, ROOT, time_process
from tests.benchmarks.tour import FORMULA, tour, views
from tests.driver import Driver, private_window
from ui.qt.app import use_idle_time
from ui.qt.memory import SWEEP_MS
from ui.qt.workspaces import IDLE_MS, TITLES

MEMORY, OPENINGS = "memory", 50
OUTPUTS = {
    "fit": (),
    "augment": ("--augment", "rows.csv"),
    "plot": ("--plot", "plot.png"),
    "report": ("--report", "report.html"),
    "script": ("--script", "fit.R"),
}
TOO_LONG_AT_10M = ("rows.csv", "fit.json", "table.csv", "augment")
"""Each writes gigabytes."""


class Pulse(QTimer):
    def __init__(self):
        super().__init__(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self.last, self.longest = time.perf_counter(), 0.0
        self.timeout.connect(self.beat)
        self.start()

    def beat(self):
        now = time.perf_counter()
        self.last, self.longest = now, max(self.longest, now - self.last)

    def measure(self, app, act):
        app.settle()
        start = self.last = time.perf_counter()
        self.longest = 0.0
        act()
        app.settle()
        self.beat()
        return {"ours_s": self.last - start, "held_ms": round(self.longest * 1000)}


def _wanted(feature, shape):
    return shape != "10M" or not feature.endswith(TOO_LONG_AT_10M)


def window_cases(app, shape, pulse):
    problems = []
    app.document.problem.connect(problems.append)
    with tempfile.TemporaryDirectory() as folder:
        for feature, act in tour(app, SHAPES[shape](), Path(folder)):
            if _wanted(feature, shape):
                yield {"case": f"{feature}/{shape}", **pulse.measure(app, act)}
                assert not problems, problems
            if feature == "open":  # As a user looks at the plot before going on.
                QTest.qWait((len(TITLES) + 1) * IDLE_MS)


def _resident_mb():
    QTest.qWait(4 * SWEEP_MS)
    return round(int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6)


def memory_cases(app):
    """Resident memory once closed. Every tenth file is 1M rows, and is seen in every view."""
    start, sizes = time.perf_counter(), []
    for number in range(OPENINGS):
        app.open(SHAPES["50k" if number % 10 else "1M"]())
        for _, show in () if number % 10 else views(app):
            show()
        app.keys("Ctrl+W")
        if number in (0, OPENINGS - 1):
            sizes.append(_resident_mb())
    yield {
        "case": f"open and close {OPENINGS} files",
        "ours_s": time.perf_counter() - start,
        "after_first_mb": sizes[0],
        "after_last_mb": sizes[-1],
    }


def command_cases(shape):
    for feature, options in OUTPUTS.items():
        if _wanted(feature, shape):
            with tempfile.TemporaryDirectory() as folder:
                command = [*PLUMBLINE, "fit", SHAPES[shape](), FORMULA, *options]
                seconds, peak_mb = time_process(command, 1, cwd=folder)
            yield {"case": f"command/{feature}/{shape}", "ours_s": seconds, "peak_mb": peak_mb}


def _in_new_process(shape):
    command = [sys.executable, "-m", __spec__.name, shape]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        yield from map(json.loads, process.stdout)
    assert not process.returncode, f"{shape} failed"


def cases():
    for shape, write in SHAPES.items():
        write()
        yield from _in_new_process(shape)
        yield from command_cases(shape)
    if sys.platform == "linux":
        yield from _in_new_process(MEMORY)


def main(shape):
    with private_window(platform=None) as window:
        window.opener.may_leave = lambda: True
        use_idle_time(window)
        app = Driver(window)
        for case in memory_cases(app) if shape == MEMORY else window_cases(app, shape, Pulse()):
            print(json.dumps(case), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
