"""The projector, the keyboard, screen readers, touch, contrast and help."""

from itertools import product

import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QTextBrowser, QWidget

from tests.driver import plain
from ui.qt.panels.readout import Figure
from ui.qt.plots.handles import LineHandles
from ui.qt.theme import GROUP_COLOURS, Ink
from ui.qt.workspaces import TITLES, views_of
from ui.text.glossary import explanation


def name_of(widget):
    return plain(
        widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")
    )


def tab_to(app, name):
    for _ in range(80):
        if name_of(QApplication.focusWidget()).startswith(name):
            return
        app.keys("Tab")
    pytest.fail(f"Tab never reaches {name}")


def test_the_main_job_needs_no_mouse(app, tmp_path):
    """R: lm(mpg ~ hp, mtcars) has slope -0.0682283."""
    tab_to(app, "Cars")
    app.keys("Space")
    tab_to(app, "x, the column")
    app.keys("H", "F6", "Shift+Left", "Up")
    assert app.layer(LineHandles).line.slope < 0
    for name in ("Show best fit", "Snap to best fit"):
        tab_to(app, name)
        app.keys("Space")
    assert "0.068228 × hp" in app.live("Your equation")
    app.answer_file(tmp_path / "out.csv")
    app.keys("Ctrl+E")
    assert pd.read_csv(tmp_path / "out.csv")["estimate"][1] == pytest.approx(-0.0682283)
    assert app.clicks == 0


def test_one_key_makes_everything_larger_and_clears_the_sides(app):
    app.sample("galton.csv")
    text, height = app.plot().fontMetrics().height(), app.plot().height()
    app.keys("F5")
    assert app.plot().fontMetrics().height() > 1.3 * text
    assert app.plot().height() > height
    assert not app.window.bench.pickers.isVisible()
    assert not app.window.bench.table.isVisible()
    app.keys("F5")
    assert app.plot().fontMetrics().height() == text


def test_a_finger_drags_the_line(app):
    app.sample("galton.csv")
    plot, finger = app.plot(), QTest.createTouchDevice()
    start = plot.viewport().mapTo(app.window, app.line_handles()[2] + QPoint(8, 9))
    screen, end = app.window.windowHandle(), start + QPoint(0, -70)
    QTest.touchEvent(screen, finger, False).press(0, start, screen).commit()
    QTest.touchEvent(screen, finger, False).move(0, end, screen).commit()
    QTest.touchEvent(screen, finger, False).release(0, end, screen).commit()
    app.settle()
    assert app.document.analysis.line.yours.slope > 0


@pytest.mark.parametrize("workspace", TITLES)
def test_controls_have_names_plots_descriptions_and_statistics_explanations(app, workspace):
    app.sample("penguins.csv")
    for view in views_of(workspace):
        app.document.show_view(workspace, view.key)
        app.settle()
        for widget in app.shown(QWidget):
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                assert name_of(widget), (view.key, widget)
        for plot in app.view.plots():
            assert plot.accessibleDescription(), (view.key, plot.objectName())
        for figure in app.shown(Figure):
            assert figure.name.toolTip(), (view.key, figure.name.text())


def contrast(one, other):
    """WCAG 2.1's contrast ratio."""

    def luminance(name):
        parts = QColor(name).getRgbF()[:3]
        red, green, blue = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    low, high = sorted(map(luminance, (one, other)))
    return high / low


@pytest.mark.parametrize("dark", [False, True])
def test_contrast_meets_wcag_aa(dark):
    grounds = (Ink.PAPER, Ink.PANEL, Ink.BUTTON, Ink.GRID, Ink.SELECTED_ROW, Ink.PROBLEM_PANEL)
    for text, ground in product((Ink.TEXT, Ink.MUTED, Ink.ACCENT, Ink.PROBLEM), grounds):
        assert contrast(text.value[dark], ground.value[dark]) >= 4.5, (text, ground)
    marks = [ink.value for ink in (Ink.YOURS, Ink.BEST, Ink.OTHER, Ink.POINT, Ink.SELECTED)]
    for mark in (*marks, *GROUP_COLOURS):
        assert contrast(mark[dark], Ink.PAPER.value[dark]) >= 3, mark


def test_help_lists_the_shortcuts_and_finds_a_statistic(app):
    app.sample("galton.csv")
    app.click("Show best fit")
    assert all(explanation(name) for name in app.grid("Coefficients").header[1:])
    app.keys("Ctrl+/")
    (dialog,) = app.shown(QDialog)
    keys = app.find(QTextBrowser, "Keyboard and mouse").toPlainText()
    assert "F5\nProjector mode" in keys
    app.tab("What the statistics mean")
    app.type("Find a statistic", "rmse")
    assert "√(SSE / n)" in dialog.glossary.toPlainText()
    assert "Leverage" not in dialog.glossary.toPlainText()
