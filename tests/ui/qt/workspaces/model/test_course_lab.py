"""A whole lab with no key pressed. Expected values are from R 4.2.2."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QListWidget

from model.steps import Filter
from ui.qt.plots.probe import Probe


def test_filter_plot_fit_check_predict_add_a_factor_and_compare_by_mouse(app):
    app.sample("penguins.csv")

    app.menu("Data", "Filter rows")
    app.pick("Column", "island")
    levels = app.find(QListWidget, "Levels to keep")
    for index in (0, 1):
        app.press(levels.viewport(), levels.visualItemRect(levels.item(index)).center())
    app.click("OK")
    assert app.document.analysis.steps == (Filter('island %in% c("Biscoe", "Dream")'),)

    app.pick("y", "body_mass_g")
    app.pick("x", "flipper_length_mm")
    assert app.plot().y_axis.title == "body_mass_g"

    app.tab("Model")
    assert app.column("Coefficients") == pytest.approx([-5876.0501, 50.166303], rel=1e-4)
    assert "associated with" in app.words()
    app.click("Keep this model")

    app.tab("Check")
    assert len(app.view.plots()) == 5
    assert app.grid("Influential rows").rows[0][::2] == ("40", "0.0517")
    leverage, fit = app.plot("Leverage"), app.view.fit()
    at = fit.table.row_numbers(fit.positions).tolist().index(40)
    cloud = leverage.layers[0].cloud
    app.press(leverage.viewport(), app.at(leverage, cloud.x[at], cloud.y[at]))
    assert app.document.table.row_numbers()[app.document.selection].tolist() == [40]

    app.tab("Predict")
    plot = app.plot()
    handle = app.pixel(plot, app.layer(Probe).handle(plot.frame))
    app.drag(plot, handle, QPoint(app.at(plot, 220, 0).x(), handle.y()))
    assert app.layer(Probe).x == pytest.approx(220, abs=0.1)
    expected = [5160.5366, 5089.6765, 5231.3968, 4388.0868, 5932.9865]
    assert app.column("Prediction") == pytest.approx(expected, abs=6)

    app.tab("Fit")
    app.tick("species")
    assert app.formula == "body_mass_g ~ flipper_length_mm + species"
    assert app.row("Coefficients", "speciesGentoo")[0] == pytest.approx(194.46776, rel=1e-4)

    app.tab("Compare")
    assert app.row("Comparison", "Rows") == [291, 291]
    assert app.row("Comparison", "AIC") == [4303.32, 4273.3]
    assert app.row("Comparison", "Adjusted R²") == [0.7725, 0.7962]
    assert app.grid("Nested F tests").rows == (
        ("Model 1 within Current", "2, 287", "17.8", "5.18e−8"),
    )
    first, second = app.row("Comparison", "Held-out RMSE")
    assert 367 < second < first < 400
