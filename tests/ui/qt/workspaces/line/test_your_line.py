"""The main job, by mouse and keys. Expected values: R 4.2.2's lm, or numpy on the raw file."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QToolTip

from tests.driver import LEFT, figure
from ui.files.resources import RESOURCES
from ui.qt.plots.handles import LineHandles
from ui.qt.plots.points import Points
from ui.qt.plots.probe import Probe

SAMPLES = RESOURCES / "samples"


@pytest.fixture
def diamonds(app):
    app.sample("diamonds_1000.csv")
    return app


def columns(file, *names):
    return pd.read_csv(SAMPLES / file)[list(names)].dropna().to_numpy().T


def line_of(app):
    return app.layer(LineHandles).line


def assert_under(app, pixel):
    assert abs(app.at(app.plot(), *on_line(app, pixel)).y() - pixel.y()) <= 1


def on_line(app, pixel):
    plot = app.plot()
    x, _ = plot.frame.data(pixel.x() - plot.area.left(), 0)
    return x, line_of(app).at(x)


def test_a_sample_and_its_best_fit_are_two_clicks_from_launch(app):
    app.click("1,000 diamonds")
    assert "2458" not in app.words()
    app.click("Show best fit")
    assert app.clicks == 2
    assert "price = −2458.2 + 8028.8 × carat" in app.words()
    intercept, slope = app.grid("Coefficients").rows
    assert [figure(cell) for cell in intercept[1:]] == pytest.approx(
        [-2458.186, 97.1055, -25.3146, 1.3166e-109, -2648.74, -2267.63], rel=4e-3, abs=0
    )
    assert figure(slope[1]) == pytest.approx(8028.775, rel=1e-4)
    assert (app.live("r"), app.live("R²")) == ("0.9233", "0.8525")
    assert app.live("Residual standard error (÷ df)") == "1,529"


def test_any_file_takes_seven_clicks_with_both_columns_chosen(app):
    app.answer_file(SAMPLES / "mtcars.csv")
    app.click("Open a file")
    app.pick("y", "qsec")
    app.pick("x", "hp")
    app.click("Show best fit")
    assert app.clicks + 1 == 7  # One more picks the file.
    assert "qsec = 20.556 − 0.018458 × hp" in app.words()


def test_your_line_starts_flat_at_the_mean(diamonds):
    (price,) = columns("diamonds_1000.csv", "price")
    assert (line_of(diamonds).slope, line_of(diamonds).intercept) == pytest.approx(
        (0, price.mean())
    )
    assert figure(diamonds.live("Your MSE (÷ n)")) == pytest.approx(price.var(), rel=1e-4)


@pytest.mark.parametrize("handle", [0, 1, 2])
def test_the_figures_follow_a_drag_and_it_undoes_as_one_step(diamonds, handle):
    app, (carat, price) = diamonds, columns("diamonds_1000.csv", "carat", "price")
    flat, handles = line_of(app), app.line_handles()
    end = handles[handle] + QPoint(17, -60)
    app.drag(app.plot(), handles[handle], end, release=False)
    line = line_of(app)
    assert_under(app, end)
    if handle == 1:
        assert line.slope == 0
    else:
        assert_under(app, handles[2 - handle])
    residuals = price - line.intercept - line.slope * carat
    for name, direct in (
        ("MSE (÷ n)", np.mean(residuals**2)),
        ("SSE", np.sum(residuals**2)),
        ("RMSE", np.sqrt(np.mean(residuals**2))),
    ):
        assert figure(app.live(f"Your {name}")) == pytest.approx(direct, rel=1e-4)
    model = app.window.bench.table.model
    assert [each.name for each in model.columns[:4]] == [
        "carat",
        "price",
        "your fitted",
        "your residual",
    ]
    assert figure(model.text(3, 3)) == pytest.approx(residuals[3], rel=1e-4)
    assert app.document.history.count() == 0
    QTest.mouseRelease(app.plot().viewport(), LEFT, pos=end)
    assert app.document.history.count() == 1
    app.keys("Ctrl+Z")
    assert line_of(app) == flat
    app.keys("Ctrl+Y")
    assert line_of(app) == line


def test_typing_sets_the_line_and_nonsense_leaves_it(diamonds):
    diamonds.type("Intercept", "−2,000.5")
    diamonds.type("Slope", "7000,25")
    assert diamonds.live("Your equation") == "price = −2000.5 + 7000.2 × carat"
    for nonsense in ("steep", "1e300", "7,000"):
        diamonds.type("Slope", nonsense)
        assert line_of(diamonds).slope == 7000.25
        assert diamonds.find(QLineEdit, "Slope").text() == "7000.25"
    diamonds.keys("Ctrl+Z")
    assert line_of(diamonds).slope == 0


def test_arrow_keys_nudge_and_a_run_of_them_is_one_undo_step(diamonds):
    flat = line_of(diamonds)
    diamonds.keys("Up", "Up")
    assert line_of(diamonds).slope == 0
    assert line_of(diamonds).intercept > flat.intercept
    diamonds.keys("Right", "Shift+Right")
    assert line_of(diamonds).slope > 0
    diamonds.keys("Ctrl+Z")
    assert line_of(diamonds) == flat


def test_the_line_announces_its_equation_and_loss(diamonds, monkeypatch):
    heard = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda e: heard.append(e.message()))
    diamonds.keys("Right")
    assert diamonds.live("Your equation") in heard[-1]
    assert diamonds.live("Your MSE (÷ n)") in heard[-1]


@pytest.mark.parametrize("seed", range(4))
def test_handles_stay_reachable_after_any_zoom_pan_or_typed_line(diamonds, seed):
    app, random, plot = diamonds, np.random.default_rng(seed), diamonds.plot()
    inside = plot.area.adjusted(20, 20, -20, -20).toRect()

    def somewhere():
        x, y = random.integers((inside.left(), inside.top()), (inside.right(), inside.bottom()))
        return QPoint(int(x), int(y))

    for handle in (0, 1, 2):
        app.type("Slope", str(random.choice([-1, 1]) * 10.0 ** random.integers(0, 9)))
        app.wheel(plot, somewhere(), int(random.integers(-12, 25)))
        app.drag(plot, somewhere(), somewhere(), modifier=Qt.KeyboardModifier.ShiftModifier)
        handles, before = app.line_handles(), line_of(app)
        assert all(plot.area.contains(at) for at in handles)
        end = inside.center()
        x, y = plot.frame.data(end.x() - plot.area.left(), end.y() - plot.area.top())
        app.drag(plot, handles[handle], end)
        assert line_of(app) != before
        assert line_of(app).at(x) == pytest.approx(y, rel=1e-6)
    app.click("Reset zoom")
    assert not plot.is_zoomed


def test_snapping_reaches_the_minimum(diamonds):
    diamonds.click("Show best fit")
    assert diamonds.live("Distance from the minimum") == "Your MSE is 6.78 times the minimum."
    diamonds.click("Snap to best fit")
    assert diamonds.live("Your MSE (÷ n)") == diamonds.live("Best fit MSE (÷ n)") == "2,334,523"
    assert "least MSE there is" in diamonds.live("Distance from the minimum")


def test_swapping_refits_and_every_choice_undoes(app):
    app.sample("galton.csv")
    start = app.document.analysis
    app.click("Squares")
    app.click("Swap x and y")
    app.click("Show best fit")
    assert "parent = 46.135 + 0.32565 × child" in app.words()
    for _ in range(3):
        app.click("Undo")
    assert app.document.analysis == start


def test_rows_with_missing_values_are_counted_in_view(app):
    app.sample("penguins.csv")
    assert "342 rows used, 2 left out" in app.words()


def test_galtons_points_are_sized_by_count_and_the_diamonds_by_density(app):
    app.sample("galton.csv")
    counts = app.layer(Points).cloud.spots.counts
    assert (len(counts), counts.sum()) == (102, 928)
    app.sample("diamonds.csv")
    sheet = app.plot().sheets.sheet(app.layer(Points).cloud)
    assert sheet.density.counts.sum() == 9 * 53_940  # Each row covers nine pixels.


@pytest.mark.parametrize("file", ["mtcars.csv", "diamonds.csv"])
def test_hovering_names_the_row_and_a_click_selects_it_everywhere(app, file):
    app.sample(file)
    cloud, plot = app.layer(Points).cloud, app.plot()
    far = int(np.argmax(cloud.x))
    at = app.at(plot, cloud.x[far], cloud.y[far])
    QTest.mouseMove(plot.viewport(), at + QPoint(1, 0))
    assert f"Row {far + 1:,}" in QToolTip.text()
    assert f"= {cloud.x[far]}" in QToolTip.text()
    app.press(plot.viewport(), at)
    assert np.flatnonzero(app.document.selection).tolist() == [far]
    table = app.window.bench.table.view
    assert table.viewport().rect().intersects(table.visualRect(table.model().index(far, 0)))
    assert len(app.plot("Residual plot").sheets.selected(cloud)) == 1
    app.keys("Esc")
    assert app.document.selection is None


def test_a_box_in_the_residual_plot_selects_by_residual(diamonds):
    plot, (price,) = diamonds.plot("Residual plot"), columns("diamonds_1000.csv", "price")
    corner, end = diamonds.at(plot, 0.15, 15_500), diamonds.at(plot, plot.frame.right, 8_000)
    diamonds.drag(plot, corner, end)
    _, low = plot.frame.data(0, end.y() - plot.area.top())
    assert np.array_equal(diamonds.document.selection, price - price.mean() >= low)


def test_sorting_keeps_row_numbers_and_a_table_click_selects_the_point(diamonds):
    table, (price,) = diamonds.window.bench.table.view, columns("diamonds_1000.csv", "price")
    header = table.horizontalHeader()
    for _ in range(2):
        diamonds.press(header.viewport(), QPoint(header.sectionViewportPosition(1) + 20, 8))
    dearest = int(np.argmax(price))
    assert table.model().headerData(0, Qt.Orientation.Vertical) == str(dearest + 1)
    diamonds.press(table.viewport(), table.visualRect(table.model().index(0, 0)).center())
    assert np.flatnonzero(diamonds.document.selection).tolist() == [dearest]


def test_the_probe_predicts_and_says_when_the_data_end_far_earlier(diamonds):
    diamonds.click("Show best fit")
    diamonds.type("Predict at", "1.5")
    assert "best fit predicts 9,585" in diamonds.live("Prediction")
    assert "9,411 to 9,759" in diamonds.live("Intervals")
    assert "6,579 to 12,591" in diamonds.live("Intervals")
    plot = diamonds.plot()
    start = diamonds.pixel(plot, diamonds.layer(Probe).handle(plot.frame))
    diamonds.drag(plot, start, QPoint(diamonds.at(plot, 2, 0).x(), start.y()))
    assert diamonds.layer(Probe).y == pytest.approx(13_599.36, rel=3e-3)
    diamonds.type("Predict at", "15")
    assert "117,973" in diamonds.live("Prediction")
    assert "data end far earlier" in diamonds.live("Extrapolation")


def test_timestamps_keep_the_mse_exact_and_dates_go_on_the_axis(app, tmp_path):
    path, random = tmp_path / "log.csv", np.random.default_rng(1)
    ms, level = 1_700_000_000_000 + 1_000 * np.arange(50), random.normal(size=50).round(3)
    day = pd.date_range("2021-01-01", periods=50, freq="10D")
    pd.DataFrame({"day": day, "ms": ms, "level": level}).to_csv(path, index=False)
    app.open(path)
    app.pick("y", "level")
    assert "2021-07" in app.plot().rulers[0]._texts.values()
    app.click("Show best fit")
    assert "per day" in app.words()
    app.pick("x", "ms")
    start = app.line_handles()[2]
    app.drag(app.plot(), start, start + QPoint(0, -40))
    line = line_of(app)
    direct = np.mean((level - line.height - line.slope * (ms - line.pivot)) ** 2)
    assert figure(app.live("Your MSE (÷ n)")) == pytest.approx(direct, rel=1e-4)
