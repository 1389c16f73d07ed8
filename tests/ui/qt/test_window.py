"""Opening, bad input, slow work and faults."""

import sys
import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFileOpenEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QPlainTextEdit, QPushButton

from model.lines.study import study_of
from model.progress import checkpoint
from tests.driver import LEFT, NO_MODIFIER
from ui.files.samples import SAMPLES
from ui.qt.faults import catch_faults
from ui.qt.theme import Ink

DATA = "id,hours,mark\n1,2,51\n2,4,58\n3,5,60\n4,8,71\n"


@pytest.fixture
def data(tmp_path):
    (path := tmp_path / "marks.csv").write_text(DATA)
    return path


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.file)
def test_each_sample_opens_on_its_plot(app, sample):
    app.click(sample.title)
    assert (app.plot().x_axis.title, app.plot().y_axis.title) == (sample.x, sample.y)


def test_a_dropped_file_opens_and_is_offered_again(app, data):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(data))])
    rest = (Qt.DropAction.CopyAction, mime, LEFT, NO_MODIFIER)
    QApplication.sendEvent(app.window, QDragEnterEvent(QPointF(400, 300), *rest))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(400, 300), *rest))
    app.settle(lambda: app.document.is_open)
    assert (app.document.analysis.x, app.document.analysis.y) == ("hours", "mark")
    app.keys("Ctrl+W")
    assert not app.document.is_open
    app.click("marks.csv")
    assert app.plot().y_axis.title == "mark"


def test_pasted_cells_open(app):
    QGuiApplication.clipboard().setText(DATA.replace(",", "\t"))
    app.keys("Ctrl+V")
    assert "4 rows used, 0 left out" in app.words()


def test_the_systems_open_event_names_the_file(qapp, qtbot, data):
    with qtbot.waitSignal(qapp.file_opened) as heard:
        QApplication.sendEvent(qapp, QFileOpenEvent(str(data)))
    assert heard.args == [data]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (bytes(range(256)) * 9, "text"), (None, "bad.csv")]
)
def test_a_bad_file_is_named_and_the_open_work_stays(app, data, tmp_path, content, cause):
    app.open(data)
    app.keys("Up")
    before, path = app.document.project, tmp_path / "bad.csv"
    if content is not None:
        path.write_bytes(content)
    app.open(path)
    assert cause in app.window.banner.text
    assert app.document.project is before
    assert app.document.history.canUndo()


def test_the_notes_open_and_escape_or_a_click_outside_closes_them(app):
    app.sample("penguins.csv")
    for close in (
        lambda _: app.keys("Esc", on=QApplication.focusWidget()),
        lambda popup: QTest.mouseClick(popup, LEFT, pos=QPoint(-20, -20)),
    ):
        app.click("Notes")
        popup = QApplication.activePopupWidget()
        assert "rows 4 and 272" in app.find(QPlainTextEdit, "Notes").toPlainText()
        close(popup)
        assert not QApplication.activePopupWidget()


def test_unclear_dates_look_unclear_and_offer_the_way_out(app, tmp_path):
    (path := tmp_path / "dates.csv").write_text(
        "day,a,b\n01/02/2024,1,2\n03/04/2024,2,5\n05/06/2024,4,6\n"
    )
    app.open(path)
    assert app.window.bench.table.model.text(0, 4).endswith("?")
    app.pick("x", "day")
    app.click("Choose how to read it")
    assert app.find(QAbstractButton, "Day first (31/12)")


def test_a_sample_says_what_its_columns_hold(app):
    app.sample("mtcars.csv")
    assert "y: miles per US gallon\nx: weight, in thousands of pounds" in app.words()


def test_infinities_are_named(app, tmp_path):
    (path := tmp_path / "inf.csv").write_text(DATA + "5,inf,90\n")
    app.open(path)
    told = app.view.message.text() + " ".join(
        app.document.usage.notes if app.document.usage else ()
    )
    assert "infinite" in told
    assert "hours" in told


def test_a_slow_fit_shows_no_stale_result_and_can_be_cancelled_and_retried(app, data):
    app.open(data)
    go = threading.Event()

    def slow(*inputs):
        while not go.wait(0.005):
            checkpoint(0.5)
        return study_of(*inputs)

    app.view.study._compute = slow
    QTest.mouseClick(app.find(QPushButton, "Swap x and y"), LEFT)
    while not app.window.status.cancel.isVisible():
        QApplication.processEvents()
    assert app.window.status.progress.value() == 50
    assert not app.view.plots()
    assert "MSE" not in app.words()
    app.click("Cancel")
    assert "cancelled" in app.words()
    go.set()
    app.click("Try again")
    assert app.plot().y_axis.title == "hours"


def test_the_newest_job_wins(app):
    heard, go = [], threading.Event()
    app.document.worker.run("key", "", lambda: go.wait() and "old", heard.append)
    app.document.worker.run("key", "", lambda: "new", heard.append)
    go.set()
    app.settle()
    assert heard == ["new"]


def test_an_unexpected_exception_is_logged_and_shown(app, data, private_folders, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    catch_faults(app.window)
    QTimer.singleShot(0, lambda: 1 / 0)
    app.settle(lambda: app.window.banner.text)
    assert "ZeroDivisionError" in app.window.banner.text
    assert "Traceback" in (private_folders / "data" / "plumbline.log").read_text()
    app.open(data)
    assert app.view.plots()


def test_markup_in_a_name_stays_text(app, tmp_path):
    (path := tmp_path / "markup.csv").write_text("age<30 & <b>,<img src=x>\n1,2\n2,5\n4,6\n")
    app.open(path)
    app.click("Show best fit")
    assert "age<30 & <b>" in app.live("Your equation")
    for label in app.shown(QLabel):
        assert label.textFormat() == Qt.TextFormat.PlainText


def test_the_window_fits_a_small_laptop_even_with_long_names(app, tmp_path):
    (path := tmp_path / "long.csv").write_text(f"{'a' * 300},{'b ' * 150}\n1,2\n2,5\n4,6\n")
    app.open(path)
    app.click("Show best fit")
    for _ in range(2):
        assert app.window.minimumSizeHint().width() <= 1366
        assert app.window.minimumSizeHint().height() <= 700
        assert app.view.side.widget().width() <= app.view.side.viewport().width()
        assert not app.view.best.table.horizontalScrollBar().isVisible()
        equation = app.view.equation
        assert QLabel.heightForWidth(equation, equation.width()) <= equation.height()
        app.keys("F5")


def test_a_plot_on_show_follows_a_change_of_colours(app):
    app.sample("mtcars.csv")
    for name, dark in (("Dark", True), ("Light", False)):
        app.menu("View", "Colours", name)
        corner = app.plot().mapTo(app.window, QPoint(2, 2))
        shown = app.window.screen().grabWindow(app.window.winId()).toImage().pixelColor(corner)
        assert shown.name() == Ink.PAPER.value[dark]
