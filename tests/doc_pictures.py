"""Retakes the pictures in docs/pictures from the real window. Needs ImageMagick.

python -m tests.doc_pictures
"""

import subprocess
import tempfile
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.driver import LEFT, Driver, private_window
from ui.qt.plots.handles import Knob

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"


def shoot(app, name, whole=False):
    part = app.window if whole else app.window.bench
    area = part.rect()
    if not whole:
        area.setLeft(app.view.mapTo(part, QPoint()).x())
    path = FOLDER / f"{name}.png"
    part.grab(area).save(str(path))
    subprocess.run(
        ["convert", path, "+dither", "-colors", "200", "-strip", f"PNG8:{path}"], check=True
    )


def animate(app, scratch):
    frames = []

    def frame(hundredths):
        app.settle()
        app.window.grab().save(path := str(scratch / f"{len(frames)}.png"))
        frames.extend(["-delay", str(hundredths), path])

    app.sample("penguins.csv")
    frame(120)
    for handle, rise in ((2, 110), (0, -85), (1, 14)):
        target, start = app.plot().viewport(), app.line_handles()[handle]
        QTest.mousePress(target, LEFT, pos=start)
        for step in range(1, 9):
            QTest.mouseMove(target, at := start - QPoint(0, rise * step // 8))
            frame(8)
        QTest.mouseRelease(target, LEFT, pos=at)
        frame(40)
    for name in ("Show best fit", "Snap to best fit"):
        app.click(name)
        frame(220)
    shrink = ["+dither", "+remap", "-fuzz", "3%", "-layers", "Optimize"]
    subprocess.run(["convert", *frames, *shrink, FOLDER / "drag.gif"], check=True)


def tilt(app, handle, rise):
    plot = app.plot("Scatterplot")
    start = app.line_handles(plot)[handle]
    app.drag(plot, start, start - QPoint(0, rise), steps=20)


def tour(app):
    app.sample("diamonds_1000.csv")
    tilt(app, 2, 170)
    tilt(app, 0, -45)
    app.click("Show best fit")
    shoot(app, "your-line", whole=True)
    app.keys("Ctrl+T")
    app.tab("Loss map")
    tilt(app, 1, 70)
    tilt(app, 2, -130)
    shoot(app, "loss-map")
    app.sample("galton.csv")
    app.tab("Explore", "Guess the mean")
    plot = app.plot()
    start = app.pixel(plot, app.layer(Knob).handle(plot.frame))
    app.drag(plot, start, start + QPoint(60, 0))
    shoot(app, "mean")
    app.tab("Fit a line", "Standardise")
    app.click("Standardised")
    app.click("Show best fit")
    shoot(app, "standardise")
    app.sample("spending_simulated.csv")
    app.tab("Explore", "Conditional means")
    shoot(app, "bins")
    app.sample("stars.csv")
    app.tab("What if")
    app.drag(app.plot(), app.at(app.plot(), 3.4, 6.45), app.at(app.plot(), 3.6, 5.5))
    app.click("Remove selected")
    shoot(app, "what-if")
    app.tab("Simulate")
    shoot(app, "simulate")


def main():
    FOLDER.mkdir(exist_ok=True)
    with private_window() as window, tempfile.TemporaryDirectory() as scratch:
        window.opener.may_leave = lambda: True
        animate(Driver(window), Path(scratch))
        tour(Driver(window))


if __name__ == "__main__":
    main()
