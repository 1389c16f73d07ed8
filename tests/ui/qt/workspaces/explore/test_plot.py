"""Expected values are from R 4.2.2: summary, hist(right = FALSE), table, tapply and cor."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QSlider

from tests.sliders import slide
from ui.qt.plots.histogram import Bins
from ui.qt.plots.marks import Area, Boxes
from ui.qt.plots.points import Points


def explore(app, file, x, y=None):
    app.sample(file)
    app.tab("Explore")
    if y:
        app.pick("y", y)
    app.pick("x", x)


def summary(app):
    return {name: figures for name, *figures in app.grid("Summary").rows}


def hover(app, x, y):
    plot = app.plot()
    point = QPointF(*plot.frame.pixels(x, y))
    return "".join(layer.hover(plot.canvas(), point) for layer in plot.layers)


def click(app, x, y):
    app.press(app.plot().viewport(), app.at(app.plot(), x, y))
    return int(app.document.selection.sum())


def test_one_continuous_column_has_a_histogram_and_a_summary(app):
    explore(app, "galton.csv", "(none)")
    assert [figures[0] for figures in summary(app).values()] == (
        ["928", "68.09", "2.518", "61.7", "66.2", "68.2", "70.2", "73.7"]
    )
    counts = [5, 7, 32, 59, 48, 117, 138, 120, 167, 99, 64, 41, 31]
    assert app.layer(Bins).histogram.counts.tolist() == counts
    assert hover(app, 69.5, 80) == "69 to under 70\n167 rows (18%)"
    assert click(app, 69.5, 80) == 167
    assert set(app.document.table["child"].values[app.document.selection]) == {69.2}


def test_the_bin_width_is_slid_typed_and_keyed_and_each_is_one_undo(app):
    explore(app, "galton.csv", "(none)")

    def width():
        return np.diff(app.layer(Bins).histogram.edges)[0]

    slide(app, "Bin width", -40)
    assert width() < 0.8
    app.keys("Ctrl+Z")
    assert width() == 1
    app.keys("Right", on=app.find(QSlider, "Bin width"))
    assert width() == 1.5
    app.type("Bin width", "5")
    assert app.layer(Bins).histogram.counts.tolist() == [103, 590, 235]
    app.type("Bin width", "0")
    assert width() == 5


def test_columns_stand_on_one_scale(app):
    explore(app, "galton.csv", "(none)")
    app.pick("Compare with", "parent")
    child, parent = (each for each in app.plot().layers if isinstance(each, Bins))
    assert child.histogram.edges.tolist() == parent.histogram.edges.tolist()
    assert summary(app)["Mean"] == ["68.09", "68.31"]
    app.pick("Remove a column", "parent")
    assert summary(app)["Mean"] == ["68.09"]


def test_categories_have_bars_and_two_have_proportions(app):
    explore(app, "penguins.csv", "(none)", "species")
    assert summary(app)["Gentoo"] == ["124", "36%"]
    assert click(app, 1, 30) == 68
    app.pick("x", "island")
    assert summary(app)["Dream"] == ["124", "45.2%", "54.8%", "0%"]
    assert hover(app, 0, 90) == "island = Biscoe\nspecies = Adelie\n44 of 168 rows (26.2%)"
    assert click(app, 0, 90) == 44


def test_a_binary_splits_histograms_or_densities(app):
    explore(app, "penguins.csv", "sex")
    lanes = [each.histogram for each in app.plot().layers if isinstance(each, Bins)]
    assert [lane.counts.sum() for lane in lanes] == [165, 168]
    assert summary(app)["Median"] == ["3650", "4300"]
    assert app.document.usage.rows == 333
    app.pick("Draw as", "Densities")
    areas = [abs(np.trapezoid(a.y, a.x)) for a in app.plot().layers if isinstance(a, Area)]
    assert areas == pytest.approx([1, 1], abs=1e-3)


def test_a_category_has_boxes_or_violins_either_way_round(app):
    explore(app, "penguins.csv", "species")
    assert [figures[1] for figures in summary(app).values()] == ["3701", "3733", "5076"]
    assert app.layer(Boxes).top.tolist() == [4000, 3950, 5500]
    assert sorted(app.layer(Points).cloud.y) == [2700, 4800]
    assert click(app, 2.2, 5300) == 123
    app.click("Swap x and y")
    assert app.layer(Boxes).right.tolist() == [4000, 3950, 5500]
    app.pick("Draw as", "Violins")
    assert (app.layer(Area).x.min(), app.layer(Area).x.max()) == (2850, 4775)


def test_a_colour_splits_a_single_column(app):
    explore(app, "penguins.csv", "(none)")
    app.pick("Colour by", "sex")
    assert summary(app)["Median"] == ["3650", "4300"]


def test_jitter_parts_ties_but_changes_no_figure(app):
    explore(app, "galton.csv", "parent")
    before = app.layer(Points).cloud
    app.click("Jitter")
    after = app.layer(Points).cloud
    assert (len(before.spots.first), len(after.spots.first)) == (102, 928)
    assert abs(after.x - before.x).max() <= 0.4
    assert summary(app)["All"] == ["928", "0.4588"]


def test_colours_have_their_own_correlations(app):
    explore(app, "penguins.csv", "flipper_length_mm")
    app.pick("Colour by", "species")
    assert [r for _, r in summary(app).values()] == ["0.8712", "0.4682", "0.6416", "0.7027"]


def test_a_click_on_the_pairs_grid_opens_that_pair(app):
    app.sample("penguins.csv")
    app.tab("Explore", "Pairs")
    assert ("bill_length_mm by body_mass_g", "0.5951", "342") in app.grid("Correlations").rows
    app.pick("Remove a column", "year")
    assert len(app.grid("Correlations").rows) == 6
    for x, y, pair in (
        (1.5, -2.5, ("body_mass_g", "bill_length_mm")),
        (3.5, -0.5, ("flipper_length_mm", "bill_depth_mm")),
        (2.5, -2.5, ("", "bill_length_mm")),
    ):
        app.press(app.plot().viewport(), app.at(app.plot(), x, y))
        assert (app.view.key, app.document.analysis.x, app.document.analysis.y) == ("plot", *pair)
        app.tab("Pairs")


def test_the_keyboard_opens_a_pair_from_the_table(app):
    app.sample("penguins.csv")
    app.tab("Explore", "Pairs")
    table = app.view.tables()[0]
    table.setFocus()
    app.keys("Ctrl+Home", "Down", "Return", on=table)
    assert (app.view.key, app.document.analysis.y) == ("plot", "bill_length_mm")


def test_names_that_would_not_fit_across_run_down_the_side(app):
    explore(app, "mtcars.csv", "model")
    assert app.plot().y_axis.levels[-1] == "(9 others)"
    app.pick("y", "(none)")
    assert click(app, 5, 23) == 9
    app.pick("y", "am")
    assert hover(app, 50, 0) == "model = AMC Javelin\nam = 0\n1 of 1 row (100%)"
