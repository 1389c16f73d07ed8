"""Plots and reports with no display."""

import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage

from model.errors import PlumblineError
from model.regression.fit import fit_model
from model.specification import Loss, Specification
from tests.benchmarks.tables import make_table
from ui.files.reading import read_text
from ui.files.resources import RESOURCES
from ui.files.source import Source
from ui.qt.offscreen import write_plot, write_report

SMALL = "x,y,g\n1,2,a\n2,5,b\n3,6,a\n4,,b\n5,9,a\n7,13,b\n"


def test_a_report_on_a_million_rows_stays_under_2_mb(qapp, tmp_path):
    source, path = Source("big.csv", make_table(1_000_000)), tmp_path / "report.html"
    write_report(source, Specification("y ~ x1 + x2 + g"), path)
    assert path.stat().st_size < 2_000_000
    assert path.read_text("utf-8").count("<img") == 5


@pytest.mark.parametrize(
    "specification",
    [
        Specification("y ~ 1"),
        Specification("y ~ g"),
        Specification("I(2 * x) ~ x"),
        Specification("y ~ x", loss=Loss.ABSOLUTE),
        Specification("log(y) ~ x", where="x > 1", weights="x"),
    ],
)
def test_every_kind_of_model_gets_a_whole_report_and_a_plot(qapp, tmp_path, specification):
    source = read_text(SMALL, "small")
    write_report(source, specification, report := tmp_path / "report.html")
    assert 'class="problem"' not in report.read_text("utf-8")
    write_plot(source, fit_model(source.table, specification), plot := tmp_path / "plot.svg")
    assert "<svg" in plot.read_text("utf-8")


def test_a_model_that_cannot_be_fitted_writes_no_report(qapp, tmp_path):
    with pytest.raises(PlumblineError, match="no column"):
        write_report(read_text(SMALL, "small"), Specification("y ~ gone"), tmp_path / "a.html")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can be without fonts")
def test_the_command_line_needs_no_display_and_no_fonts(tmp_path):
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    (tmp_path / "small.csv").write_text(SMALL)
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    bare |= {"QT_QPA_PLATFORM": "xcb", "FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    outputs = ["--plot", "plot.png", "--report", "report.pdf", "--script", "fit.R"]
    command = [sys.executable, RESOURCES.parent / "main.py", "fit", "small.csv", "y ~ x", *outputs]
    done = subprocess.run(command, cwd=tmp_path, env=bare, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"DejaVuSans" in (tmp_path / "report.pdf").read_bytes()
    assert QImage(str(tmp_path / "plot.png")).width() == 1_440
    assert "lm(y ~ x" in (tmp_path / "fit.R").read_text("utf-8")
