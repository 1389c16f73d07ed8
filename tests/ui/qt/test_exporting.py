"""Expected values: R 4.2.2, lm(mpg ~ wt, mtcars)."""

import json
import shutil
from xml.etree import ElementTree

import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage

from ui.files.resources import RESOURCES
from ui.qt.theme import Ink, theme


@pytest.fixture
def export(app, tmp_path):
    shutil.copy(RESOURCES / "samples" / "mtcars.csv", tmp_path)
    app.open(tmp_path / "mtcars.csv")
    app.pick("x", "wt")

    def run(command, name):
        app.answer_file(tmp_path / name)
        app.menu("Export", command)
        return tmp_path / name

    return run


def test_numbers_export_with_your_line(app, export):
    app.type("Intercept", "30")
    app.type("Slope", "-3")
    coefficients = pd.read_csv(export("Coefficients as CSV", "c.csv"))
    assert coefficients["estimate"].tolist() == pytest.approx([37.285126167342, -5.34447157272268])
    rows = pd.read_csv(export("Results for each row", "r.csv"))
    assert rows[".resid"][0] == pytest.approx(-2.2826106468)
    assert rows[".your.resid"][0] == pytest.approx(21 - (30 - 3 * 2.62))
    everything = json.loads(export("Everything as JSON", "e.json").read_text("utf-8"))
    assert everything["glance"]["r.squared"] == pytest.approx(0.752832793658265)
    assert everything["your.line"]["mse"] == pytest.approx((rows[".your.resid"] ** 2).mean())


def test_pictures_are_on_white_whatever_the_screen_shows(app, export):
    theme.set_scheme(Qt.ColorScheme.Dark)
    app.click("Show best fit")
    picture = QImage(str(export("Plot as PNG", "p.png")))
    assert picture.size() == app.plot().size() * 2
    assert picture.pixelColor(1, 1).name() == "#ffffff"
    column = {picture.pixelColor(picture.width() // 2, y).name() for y in range(picture.height())}
    assert Ink.YOURS.value[0] in column
    words = set(ElementTree.parse(export("Plot as SVG", "p.svg")).getroot().itertext())
    best = "Best fit: mpg = 37.285 − 5.3445 × wt, MSE 8.6976"
    yours = "Your line: mpg = 20.091 + 0 × wt, MSE 35.189"
    assert {"mpg", "wt", yours, best, "25"} <= {word.strip() for word in words}
    assert export("Plot as PDF", "p.pdf").read_bytes().startswith(b"%PDF")


def test_the_data_file_is_never_written(app, export):
    path = export("Coefficients as CSV", "mtcars.csv")
    assert "your data file" in app.window.banner.text
    assert path.read_bytes() == (RESOURCES / "samples" / "mtcars.csv").read_bytes()


def test_a_plot_and_tables_copy(app, export):
    clipboard = QGuiApplication.clipboard()
    app.menu("Export", "Copy plot")
    assert clipboard.image().size() == app.plot().size() * 2
    app.menu("Export", "Copy coefficient table")
    assert "wt\t-5.344" in clipboard.text()
    app.window.bench.table.view.setFocus()
    app.keys("Ctrl+C")
    assert len(clipboard.text().splitlines()) == 33
    clipboard.clear()
