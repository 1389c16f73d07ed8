"""Checking, predicting and comparing. Expected values are from R 4.2.2."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.probe import Probe


def test_a_selected_row_is_excluded_with_before_and_after_and_put_back(cars):
    cars.tab("Check")
    assert [row[::2] for row in cars.grid("Influential rows").rows[:2]] == [
        ("17", "0.532"),
        ("20", "0.26"),
    ]
    rows = cars.find(ResultTable, "Influential rows")
    cars.press(rows.viewport(), rows.visualItemRect(rows.item(0, 0)).center())
    assert np.flatnonzero(cars.document.selection).tolist() == [16]
    live = {each.name: each.at(np.array([16]))[0] for each in cars.document.live_columns}
    assert live["Cook's distance"] == pytest.approx(0.5319056256)
    cars.click("Exclude the selected rows")
    assert cars.row("Before and after", "wt") == [-5.344, -5.87]
    assert cars.row("Before and after", "Rows") == [32, 31]
    cars.click("Put them back")
    assert cars.view.fit().nobs == 32


def test_every_diagnostic_selects_rows_and_can_be_seen_alone(cars):
    cars.tab("Check")
    for plot in cars.view.plots():
        cars.document.select(None)
        area = plot.area.toRect().adjusted(1, 1, -1, -1)
        cars.drag(plot, area.topLeft(), area.bottomRight())
        assert cars.document.selection.sum() == 32, plot.objectName()
    cars.pick("Plot", "Normal Q–Q")
    assert [plot.objectName() for plot in cars.view.plots()] == ["Normal Q–Q"]
    assert cars.plot().width() > 0.9 * cars.view.width()
    cars.pick("Residuals against", "hp")
    assert cars.plot().x_axis.title == "hp"


def test_at_15_carats_it_says_how_far_off_the_data_are(app):
    app.sample("diamonds_1000.csv")
    app.tab("Model", "Predict")
    assert "Extrapolating" not in app.words()
    app.type("carat", "15")
    assert app.column("Prediction")[::3] == [117_973, 113_766]
    assert "in carat: the data end far earlier, at 2.32" in app.words()
    assert app.plot().x_axis.high > 15
    app.tab("Fit")
    app.enter("log(price) ~ log(carat)")
    app.tab("Predict")
    app.type("carat", "1.5")
    assert app.live("Prediction") == "price = 9,296.8"
    assert app.column("Prediction")[3:] == [5665.1, 15_256]
    assert app.layer(Probe).x == pytest.approx(np.log(1.5))
    app.type("carat", "0")
    assert "Can't compute log(carat)" in app.words()


def test_a_drag_is_one_undo_step_and_the_probe_steps_between_levels(cars):
    cars.tab("Predict")
    plot, steps, before = cars.plot(), cars.document.history.count(), cars.live("Prediction")
    handle = cars.pixel(plot, cars.layer(Probe).handle(plot.frame))
    cars.drag(plot, handle, handle + QPoint(90, 0), steps=5)
    x = cars.layer(Probe).x
    assert cars.column("Prediction")[0] == pytest.approx(37.285126 - 5.3444716 * x, abs=1e-3)
    assert cars.document.history.count() == steps + 1
    cars.keys("Ctrl+Z")
    assert cars.live("Prediction") == before
    cars.tab("Fit")
    cars.enter("mpg ~ factor(cyl)")
    cars.tab("Predict")
    assert cars.live("Prediction") == "mpg = 15.1"
    cars.keys("Left", on=cars.plot())
    assert cars.live("Prediction") == "mpg = 19.743"


def test_rows_with_no_response_get_a_prediction_in_the_table(app, tmp_path):
    (tmp_path / "gaps.csv").write_text("x,y\n1,2.5\n2,3.5\n3,6.5\n4,7.5\n10,\n")
    app.open(tmp_path / "gaps.csv")
    app.tab("Model", "Predict")
    app.click("Select the rows to predict")
    (fitted,) = app.document.live_columns
    assert fitted.at(np.flatnonzero(app.document.selection)) == pytest.approx([18.5])


def test_models_on_different_rows_are_not_ranked_until_they_share_them(app):
    app.sample("penguins.csv")
    app.tab("Model")
    app.click("Keep this model")
    app.tick("sex")
    app.tab("Compare")
    assert "They use different rows." in app.words()
    assert "★" not in str(app.grid("Comparison")) + app.words()
    app.click("Use only the rows they share")
    assert app.row("Comparison", "Rows") == [333, 333]
    by_folds = app.row("Comparison", "Held-out RMSE")
    app.click("Random splits")
    by_splits = app.row("Comparison", "Held-out RMSE")
    app.type("Seed", "2")
    assert by_folds != by_splits != app.row("Comparison", "Held-out RMSE")
    app.type("Seed", "1")
    assert app.row("Comparison", "Held-out RMSE") == by_splits
    app.click("Keep Current")
    app.click("Edit Model 1")
    assert "sex" not in app.formula
    app.tab("Compare")
    app.click("Remove Model 2")
    assert app.grid("Comparison").header == ("", "Model 1")
