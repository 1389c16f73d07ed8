"""Launch to a finished picture, installed and frozen, against a bare PySide6 and pyqtgraph window.

The screen is watched from outside, through the file in which Xvfb keeps its pixels. A launch ends
at the last change before the picture stays still.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from build_spec.freeze import COMMAND as FROZEN
from tests.benchmarks.timing import ROOT
from tests.display import live_pixels, new_user, virtual_display

BARE_WINDOW = """
import pyqtgraph
from PySide6.QtWidgets import QApplication
app = QApplication([])
plot = pyqtgraph.PlotWidget(background="w")
plot.resize(1366, 768)
plot.show()
app.exec()
"""
SAMPLE = ROOT / "resources" / "samples" / "diamonds_1000.csv"
ROUNDS = 5
STILL_S = 1.5
PATIENCE_S = 60
# Every fourth pixel each way is compared. A blinking cursor changes fewer than this many.
NOTICEABLE = 20


def differ(picture, other):
    return np.count_nonzero(picture != other) > NOTICEABLE


def launch(command, environment, screen):
    """Seconds until the picture was finished, and that picture."""
    picture, changed = screen.copy(), None
    start = time.perf_counter()
    with subprocess.Popen(command, env=environment) as app:
        try:
            while changed is None or time.perf_counter() < changed + STILL_S:
                if app.poll() is not None or time.perf_counter() > start + PATIENCE_S:
                    raise RuntimeError(f"{command} never showed a finished window.")
                if differ(screen, picture):
                    picture, changed = screen.copy(), time.perf_counter()
                time.sleep(0.004)
        finally:
            app.kill()
    time.sleep(0.2)  # For the server to clear the window away.
    return changed - start, picture


def install(folder):
    """Installs this checkout with pip, beside the environment's packages, and gives its command."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run(
        [*pip, "--no-deps", "--no-build-isolation", "--target", folder, ROOT], check=True
    )
    return folder / "bin" / "plumbline"


def cases():
    if sys.platform != "linux":
        print("The start benchmark needs Xvfb, so it runs only on Linux.")
        return
    with tempfile.TemporaryDirectory() as name, virtual_display("-fbdir", name) as environment:
        folder = Path(name)
        screen = live_pixels(folder)[::4, ::4]
        environment["PYTHONPATH"] = str(folder / "site")
        apps = {"installed": install(folder / "site")}
        if FROZEN.exists():
            apps["frozen"] = FROZEN
        else:
            print("Run `dev.py build` first to time the frozen app too.")
        commands = {"peer": [sys.executable, "-c", BARE_WINDOW]}
        for form, app in apps.items():
            commands |= {f"start/{form}/page": [app], f"start/{form}/plot": [app, SAMPLE]}

        times = {case: [] for case in commands}
        for _ in range(ROUNDS):  # In turn, so that a busy moment falls on all alike.
            pictures = {}
            for case, command in commands.items():
                # A new user each time: a killed app would otherwise offer to recover its work.
                homes = new_user(tempfile.mkdtemp(dir=folder))
                seconds, pictures[case] = launch(command, environment | homes, screen)
                times[case].append(seconds)
            for form in apps:
                if not differ(pictures[f"start/{form}/page"], pictures[f"start/{form}/plot"]):
                    raise RuntimeError(f"The {form} app didn't get past its start page.")

    peer = {"peer": "a bare PySide6 and pyqtgraph window", "peer_s": min(times.pop("peer"))}
    for case, seconds in times.items():
        yield {"case": case, "ours_s": min(seconds), **peer}
