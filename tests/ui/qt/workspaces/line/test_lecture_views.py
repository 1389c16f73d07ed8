"""Losses, the loss map, the work, rescaling and what-if.

Expected values: R 4.2.2 (lm, quantreg, optim) as literals, or numpy on the raw file.
"""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLineEdit, QSlider

from model.analysis import Hidden
from tests.driver import figure
from ui.files.resources import RESOURCES
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.contours import Rings
from ui.qt.plots.handles import Knob, LineHandles
from ui.qt.plots.marks import StraightLine
from ui.qt.workspaces.line import VIEWS


def show(app, file, view):
    app.sample(file)
    app.tab(view)
    frame, analysis = pd.read_csv(RESOURCES / "samples" / file), app.document.analysis
    return frame[analysis.x].to_numpy(), frame[analysis.y].to_numpy()


def lines(app):
    return {each.legend: each.line for each in app.plot().layers if isinstance(each, StraightLine)}


def tilt(app, pixels):
    start = app.line_handles(app.plot("Scatterplot"))[2]
    app.drag(app.plot("Scatterplot"), start, start + QPoint(0, -pixels))
    return app.layer(LineHandles, app.plot("Scatterplot")).line


@pytest.mark.parametrize(
    ("loss", "penalty", "least"),
    [
        ("Squared", np.square, 2334523.47),
        ("Absolute", np.abs, 942.1454),
        ("Log-cosh", lambda miss: np.logaddexp(miss, -miss) - np.log(2), 941.45412),
    ],
)
def test_each_loss_follows_the_line_and_has_its_own_best(app, loss, penalty, least):
    x, y = show(app, "diamonds_1000.csv", "Losses")
    app.pick("Loss", loss)
    line = tilt(app, 90)
    assert figure(app.live("Your Loss")) == pytest.approx(penalty(y - line.at(x)).mean(), rel=1e-4)
    app.click("Show best fit")
    assert len(lines(app)) == (1 if loss == "Squared" else 2)
    app.press(app.view.snap)
    assert figure(app.live("Your Loss")) == pytest.approx(least, rel=1e-5)


@pytest.mark.parametrize("loss", ["Share of points missed", "Share of predictions not 17"])
def test_useless_losses_say_why_they_have_no_best(app, loss):
    show(app, "stars.csv", "Losses")
    app.pick("Loss", loss)
    assert app.live("Your Loss") == "100%"
    assert len(app.view.no_best.text()) > 40
    assert app.view.no_best.isVisible()
    app.tab("Loss map")
    assert "flat almost everywhere" in app.words()


def test_pinned_lines_are_ranked_and_a_click_gets_one_back(app):
    show(app, "diamonds_1000.csv", "Losses")
    app.click("Pin your line")
    better = tilt(app, 60)
    app.click("Pin your line")
    tilt(app, -100)
    app.click("Pin your line")
    assert [row[0] for row in app.grid("Pinned lines").rows] == ["B", "A", "C"]
    table = app.find(ResultTable, "Pinned lines")
    app.press(table.viewport(), table.visualItemRect(table.item(0, 0)).center())
    assert app.layer(LineHandles).line == better


def test_the_loss_map_is_linked_both_ways_and_leaves_a_trail(app):
    x, _ = show(app, "galton.csv", "Loss map")
    chart, line = app.plot("Loss map"), tilt(app, 50)
    dot = app.layer(Knob, chart)
    assert (dot.x, dot.y) == pytest.approx((line.slope, line.at(x.mean())))
    app.drag(chart, app.at(chart, dot.x, dot.y), app.at(chart, 1.0, 67.0))
    line = app.layer(LineHandles, app.plot("Scatterplot")).line
    assert (line.slope, line.at(x.mean())) == pytest.approx((1.0, 67.0), abs=0.02)
    assert len(app.view.trail) >= 7


@pytest.mark.parametrize(("loss", "least"), [("Squared", 0.30524244), ("Absolute", 0.4669197)])
def test_rolling_downhill_ends_at_the_minimum_as_one_undo_step(app, loss, least):
    x, y = show(app, "stars.csv", "Loss map")
    app.pick("Loss", loss)
    rings = app.layer(Rings, app.plot("Loss map")).contours
    misses = y - rings.heights[3, :, None] - rings.slopes[3, :, None] * (x - x.mean())
    around = (misses**2 if loss == "Squared" else abs(misses)).mean(axis=1)
    assert around == pytest.approx(rings.levels[3], rel=0.01)
    tilt(app, 80)
    steps = app.document.history.count()
    app.view.timer.setInterval(0)
    app.click("Roll downhill")
    app.settle(lambda: not app.view.timer.isActive())
    assert figure(app.live("Your Loss")) == pytest.approx(least, rel=1e-4)
    assert app.document.history.count() == steps + 1


def test_the_work_adds_up_with_this_datas_numbers(app):
    x, y = show(app, "galton.csv", "Show the work")
    misses = y - tilt(app, 40).at(x)
    *worked, others, total, _, _ = app.grid("The work").rows
    assert [figure(row[4]) for row in worked] == pytest.approx(misses[:4], rel=1e-4)
    assert figure(others[5]) == pytest.approx(np.sum(misses[4:] ** 2), rel=1e-4)
    assert figure(total[5]) == pytest.approx(np.sum(misses**2), rel=1e-4)
    root = figure(app.live("Root").split("= ")[-1])
    assert root == pytest.approx(np.sqrt(np.mean(misses**2)), rel=1e-4)
    app.click("Show best fit")
    assert "= 0.4588 × 2.518 ÷ 1.787\n= 0.6463" in app.words()


def test_centred_galton_locked_through_the_origin(app):
    x, y = show(app, "galton.csv", "Standardise")
    app.click("Centred")
    app.click("Lock through the origin")
    slider = app.find(QSlider, "Slope")
    app.keys("PgUp", on=slider)
    slope = figure(app.find(QLineEdit, "Slope").text())
    assert slope > 0
    direct = np.mean((y - y.mean() - slope * (x - x.mean())) ** 2)
    assert figure(app.live("Your MSE (÷ n)")) == pytest.approx(direct, rel=1e-3)
    assert tilt(app, 30).intercept == pytest.approx(0, abs=1e-9)
    app.click("Show best fit")
    assert app.live("Best Slope") == "0.6463"
    app.click("Raw")
    assert figure(app.live("Best Slope")) == pytest.approx(x @ y / (x @ x), rel=1e-4)


def test_standardised_the_slope_is_r_either_way(app):
    show(app, "galton.csv", "Standardise")
    app.click("Standardised")
    for _ in range(2):
        app.click("Show best fit")
        assert app.live("Best Slope") == "0.4588"
        slopes = {name: line.slope for name, line in lines(app).items()}
        assert slopes == pytest.approx(
            {"y = x": 1, "x on y": 1 / 0.4587624, "Best fit: y on x": 0.4587624}
        )
        assert "2 × 0.4588 = 0.9175 SD in y" in app.live("Prediction")
        app.click("Swap x and y")


def test_what_if_refits_as_points_move_come_and_go_and_leaving_restores(app):
    x, y = show(app, "stars.csv", "What if")
    plot, original = app.plot(), np.polyfit(x, y, 1)

    def assert_fit(xs, ys):
        now = lines(app)["Best fit now"]
        assert (now.slope, now.intercept) == pytest.approx(np.polyfit(xs, ys, 1))
        assert lines(app)["Original"].slope == pytest.approx(original[0])

    lone = 6
    app.drag(plot, app.at(plot, x[lone], y[lone]), app.at(plot, 3.7, 4.2))
    (moved,) = app.document.analysis.line.what_if
    assert (moved.row_number, moved.x, moved.y) == pytest.approx((7, 3.7, 4.2), abs=0.01)
    x, y = np.r_[np.delete(x, lone), moved.x], np.r_[np.delete(y, lone), moved.y]
    assert_fit(x, y)
    app.press(plot.viewport(), app.at(plot, 4.0, 6.0))
    added = app.document.analysis.line.what_if[-1]
    assert_fit(np.r_[x, added.x], np.r_[y, added.y])
    app.press(plot.viewport(), app.at(plot, 4.0, 6.0))
    app.drag(plot, app.at(plot, 3.4, 6.45), app.at(plot, 3.6, 5.5))
    app.click("Remove selected")
    assert_fit(x[x > 3.6], y[x > 3.6])
    assert lines(app)["Best fit now"].slope > 0 > original[0]
    app.tab("Your line", "What if")
    assert lines(app)["Best fit now"].slope == pytest.approx(original[0])


def test_no_view_gives_the_best_fit_away_while_a_lab_hides_it(app, monkeypatch):
    app.sample("galton.csv")
    app.click("Show best fit")
    monkeypatch.setattr("ui.qt.labs.desk.hidden_now", lambda _: frozenset({Hidden.BEST_FIT}))
    app.tab("Losses")
    for view in VIEWS:
        app.tab(view.title)
        assert "0.646" not in app.words()
        layers = [layer for plot in app.view.plots() for layer in plot.layers]
        assert not [each for each in layers if isinstance(each, StraightLine | Rings)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,\n2,\n", "“b”|only “a”"),
        ("a,b\n1,2\n", "row"),
        ("a,b\n3,1\n3,2\n3,5\n", "“a”"),
        ("a,b\nu,v\nw,z\nu,z\n", "numbers"),
        ("a,b\n1,4\n2,4\n3,4\n", ""),
        ("a,b\n1,2\n2,4\n", ""),
        ("a,b\n1e60,2e-60\n2e60,5e-60\n4e60,6e-60\n", ""),
    ],
)
def test_every_view_copes_with_thin_data(app, tmp_path, text, message):
    (path := tmp_path / "thin.csv").write_text(text)
    app.open(path)
    if app.document.analysis.x == "b":
        app.click("Swap x and y")
    if not message:
        app.click("Show best fit")
    for view in VIEWS:
        app.tab(view.title)
        app.window.grab()
        if message:
            assert any(part in app.view.message.text() for part in message.split("|"))
        assert bool(app.view.plots()) != bool(message)
        assert "nan" not in app.words()
