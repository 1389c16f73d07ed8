"""Expected values are scipy's on the points drawn, or R 4.2.2's where a test says so."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPushButton
from scipy import stats

from model.analysis import Hidden
from tests.benchmarks.tables import make_table
from tests.driver import figure
from tests.sliders import slide
from ui.files.project import Project
from ui.files.source import Source
from ui.qt.plots.histogram import Bins
from ui.qt.plots.points import Points
from ui.qt.plots.residuals import Residuals
from ui.qt.workspaces.simulate.marks import Pile


def simulate(app, view, file="mtcars.csv"):
    app.sample(file)
    app.tab("Simulate", view)


def points(app, name=None):
    cloud = app.layer(Points, app.plot(name)).cloud
    return cloud.x, cloud.y


def test_extreme_x_values_have_partners_nearer_the_mean(app):
    simulate(app, "Regression to the mean")
    plot = app.plot()
    app.drag(plot, app.at(plot, 1.5, -3), app.at(plot, -1, -3))
    x, y = points(app)
    chosen = x <= app.document.analysis.simulate.cutoff
    assert figure(app.live("Their mean x")) == round(x[chosen].mean(), 2)
    assert figure(app.live("Their mean y")) == round(y[chosen].mean(), 2)
    assert x[chosen].mean() < y[chosen].mean() < 0
    assert f"{chosen.sum()} pairs with the lowest x" in app.live("Selected pairs")
    slide(app, "Correlation", 200)
    assert app.live("Their mean y") == app.live("Their mean x")
    app.type("Correlation", "0")
    assert abs(figure(app.live("Their mean y"))) < 0.3
    app.type("Correlation", "1.5")
    assert app.document.analysis.simulate.correlation == 0
    app.drag(plot, app.at(plot, -1, -3), app.at(plot, 3.99, -3))
    assert "No x is that extreme" in app.live("Selected pairs")


def test_a_seed_repeats_and_another_differs(app):
    simulate(app, "Regression to the mean")
    first = points(app)[1].tolist()
    app.click("New seed")
    assert points(app)[1].tolist() != first
    for refused in ("-1", "2.5", "1e30"):
        app.type("Seed", refused)
        assert app.document.analysis.simulate.seed == 2
    app.type("Seed", "1")
    assert points(app)[1].tolist() == first


def test_samples_pile_up_around_the_truth_and_their_intervals_cover_it(app):
    simulate(app, "True line")
    for name, text in (("True intercept", "3"), ("True slope", "-1"), ("Rows in a sample", "12")):
        app.type(name, text)
    app.click("Draw 1")
    assert len(app.layer(Pile, app.plot("Sample")).slopes) == 1
    app.click("Start again")
    app.click("Draw 1,000")
    slopes = app.layer(Bins, app.plot("Slopes")).histogram
    assert slopes.counts.sum() == 1_000
    assert slopes.ranked.values.mean() == pytest.approx(-1, abs=0.06)
    assert figure(app.live("Coverage")) == pytest.approx(95, abs=2.1)
    app.pick("Confidence level", "80%")
    assert figure(app.live("Coverage")) == pytest.approx(80, abs=3.8)
    app.pick("Shape", "Curved")
    assert figure(app.live("Coverage")) < 76


def test_errors_run_to_the_truth_and_residuals_to_the_fit(app):
    simulate(app, "True line")
    x, y = points(app, "Sample")
    fit = stats.linregress(x, y)
    fitted = fit.intercept + fit.slope * x
    assert app.layer(Residuals, app.plot("Sample")).predict(x) == pytest.approx(fitted)
    app.click("Unseen errors")
    assert app.layer(Residuals, app.plot("Sample")).predict(x) == pytest.approx(12 + 2 * x)
    for name, gaps in (("Residuals (RMS)", y - fitted), ("Errors (RMS)", y - 12 - 2 * x)):
        assert figure(app.live(name)) == pytest.approx(np.sqrt(np.mean(gaps**2)), rel=1e-3)


def test_the_true_line_and_the_noise_can_be_dragged(app):
    simulate(app, "True line")
    plot = app.plot("Sample")
    handle = app.line_handles(plot)[2]
    app.drag(plot, handle, handle + QPoint(0, 60))
    assert app.document.analysis.simulate.truth.slope < 1.5
    slide(app, "Noise", -200)
    truth, (x, y) = app.document.analysis.simulate.truth, points(app, "Sample")
    assert y == pytest.approx(truth.intercept + truth.slope * x)


def test_any_sample_becomes_the_open_data(app):
    simulate(app, "True line")
    app.click("Draw 100")
    app.type("Sample on show", "7")
    intervals = app.plot("Intervals")
    app.press(intervals.viewport(), app.at(intervals, 2, 20))
    slope, (x, y) = figure(app.live("Sample Slope")), points(app, "Sample")
    app.window.opener.may_leave = lambda: True
    app.click("Open this sample as data")
    table = app.document.table
    assert app.document.project.source.name == "Simulated sample 20"
    assert (table["x"].values.tolist(), table["y"].values.tolist()) == (x.tolist(), y.tolist())
    assert app.view.fit().coefficients[1] == pytest.approx(slope, rel=1e-3)
    assert "simulated, with intercept 12, slope 2, noise 5" in app.document.notes[0]
    app.tab("Simulate", "Regression to the mean")
    app.click("Open these pairs as data")
    assert len(app.document.table) == 500


def test_the_bootstrap_interval_stands_beside_the_formula(app):
    """R: confint(lm(mpg ~ wt)), and the quantiles of replicate(1e5, …) are -6.981, -4.154."""
    simulate(app, "Bootstrap")
    app.pick("Resamples", "10,000")
    ends = [figure(end) for end in app.live("Bootstrap interval").split(" to ")]
    assert ends == pytest.approx([-6.981, -4.154], abs=0.07)
    assert [cells[2] for cells in app.grid("Slope").rows] == [
        "−5.344",
        "0.5591",
        "−6.486",
        "−4.203",
    ]
    assert app.layer(Bins, app.plot("Resampled slopes")).histogram.counts.sum() == 10_000


def test_the_shuffle_test_finds_a_link_only_where_there_is_one(app):
    """R: for qsec ~ wt, lm gives p = 0.339, and replicate(1e5, …) of shuffles gives 0.341."""
    simulate(app, "Shuffle test")
    assert figure(app.live("Shuffle test p-value")) == 0.000999
    app.pick("y", "qsec")
    app.pick("Shuffles", "10,000")
    assert figure(app.live("Shuffle test p-value")) == pytest.approx(0.341, abs=0.015)
    assert app.live("p-value (by the t formula)") == "0.339"


@pytest.mark.parametrize("view", ["Bootstrap", "Shuffle test"])
def test_a_long_run_is_cancelled_with_the_data_still_in_view(app, view, qtbot):
    simulate(app, view)
    app.pick("Resamples" if view == "Bootstrap" else "Shuffles", "10,000")
    app.settle = lambda: None
    app.window.opener.may_leave = lambda: True
    choices = app.document.analysis
    app.window.opener.open_project(Project(Source("large", make_table(100_000)), choices))
    qtbot.waitUntil(lambda: "Refitting 100,000 rows 10,000 times…" in app.words(), timeout=20_000)
    qtbot.waitUntil(lambda: "Cancel" in [each.text() for each in app.shown(QPushButton)])
    app.click("Cancel")
    del app.settle
    app.settle()
    assert "was cancelled" in app.words()
    assert [plot.objectName() for plot in app.view.plots()] == ["Scatterplot"]
    app.pick("Resamples" if view == "Bootstrap" else "Shuffles", "100")
    assert len(app.view.plots()) > 1


def test_a_lab_that_hides_the_best_fit_hides_the_refits(app, monkeypatch):
    simulate(app, "Bootstrap")
    monkeypatch.setattr("ui.qt.labs.desk.hidden_now", lambda _: frozenset({Hidden.BEST_FIT}))
    for view in ("Shuffle test", "Bootstrap"):
        app.tab(view)
        assert not app.view.plots()
        assert not app.view.tables()
        assert "5.344" not in app.words()
