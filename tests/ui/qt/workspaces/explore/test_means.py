"""Expected values are from R 4.2.2: mean, median, tapply over cut(right = FALSE), and lm."""

import numpy as np
import pytest
from PySide6.QtWidgets import QSlider

from model.analysis import Hidden
from tests.driver import figure
from tests.sliders import slide
from ui.qt.plots.handles import Knob
from ui.qt.plots.marks import Curve, Rule, StraightLine
from ui.qt.plots.residuals import Residuals


def rmse(app, owner):
    return app.live(f"{owner} RMSE (÷ n)")


def drawn(app, kind):
    return [each for plot in app.view.plots() for each in plot.layers if type(each) is kind]


@pytest.fixture
def galton(app):
    app.sample("galton.csv")
    app.tab("Explore", "Guess the mean")
    return app


@pytest.fixture
def spending(app):
    app.sample("spending_simulated.csv")
    app.tab("Explore", "Conditional means")
    return app


@pytest.mark.parametrize("name", ["Histogram", "Loss of every guess"])
def test_the_mse_and_its_parabola_follow_a_drag(galton, name):
    app, plot = galton, galton.plot(name)
    child, steps = app.document.table["child"].values, app.document.history.count()
    start = app.pixel(plot, app.layer(Knob, plot).handle(plot.frame))
    app.drag(plot, start, app.at(plot, 71, 30))
    guess = app.document.analysis.explore.guess
    assert guess == pytest.approx(71, abs=0.03)
    expected = np.mean((child - guess) ** 2)
    assert figure(app.live("Your MSE (÷ n)")) == pytest.approx(expected, rel=1e-4)
    parabola = app.plot("Loss of every guess")
    assert app.layer(Knob, parabola).y == pytest.approx(expected)
    curve = app.layer(Curve, parabola)
    assert curve.y == pytest.approx(((child - curve.x[:, None]) ** 2).mean(axis=1))
    assert app.document.history.count() == steps + 1


def test_the_answer_is_the_mean_then_the_median(galton):
    app = galton
    app.type("Your guess", "66")
    assert app.live("Your MSE (÷ n)") == "10.695"
    assert "68.09" not in app.words()
    app.click("Show the answer")
    assert "The MSE is least, 6.333, at the mean, 68.09." in app.words()
    app.click("Snap to the answer")
    assert app.live("Your MSE (÷ n)") == "6.3332"
    assert "Your guess has the least MSE there is." in app.words()
    app.click("Absolute")
    assert "The absolute loss is least, 2.015, at the median, 68.2." in app.words()
    app.click("Snap to the answer")
    assert app.live("Your Absolute loss") == "2.0145"


def test_a_lab_hides_the_answer_and_the_line(galton, monkeypatch):
    app = galton
    app.click("Show the answer")
    monkeypatch.setattr("ui.qt.labs.desk.hidden_now", lambda _: frozenset({Hidden.BEST_FIT}))
    app.tab("Plot", "Guess the mean")
    assert "68.09" not in app.words()
    assert [rule.x for rule in drawn(app, Rule)] == [app.layer(Knob).x]
    app.tab("Conditional means")
    assert "Best fit" not in app.words()


def test_dragged_cuts_give_the_lectures_three_means_on_one_rmse_scale(spending):
    app, plot = spending, spending.plot()
    for start, end in ((23, 20), (37, 40)):
        app.drag(plot, app.at(plot, start, 10), app.at(plot, end, 10))
    assert app.grid("Means").rows == (
        ("under 20", "41", "42.62"),
        ("20 to under 40", "112", "73.19"),
        ("40 or more", "47", "102.9"),
    )
    owners = ("Overall mean", "Conditional means", "Best fit")
    assert [rmse(app, owner) for owner in owners] == ["25.177", "15.338", "12.990"]
    bars = [each.bar.share for each in (app.view.overall, app.view.stepped, app.view.straight)]
    assert bars == pytest.approx([1, 15.33758 / 25.17749, 12.99002 / 25.17749])
    predict = app.layer(Residuals).predict
    assert predict(np.array([19.9, 20.0])) == pytest.approx([42.617805, 73.193482])
    assert not drawn(app, StraightLine)
    app.click("Draw the best fit")
    assert drawn(app, StraightLine)


def test_a_cut_passes_another_and_answers_the_keys(spending):
    app, plot = spending, spending.plot()
    app.drag(plot, app.at(plot, 23, 10), app.at(plot, 45, 10))
    assert app.document.analysis.explore.edges == (37, 45)
    app.keys("Left", "Space", "Right", on=plot)
    assert app.document.analysis.explore.edges == (36.8, 45.2)
    app.click("Even out")
    assert app.grid("Means").rows[1][0] == "23 to under 37"


def test_one_bin_is_the_overall_mean_and_more_do_better(spending):
    app = spending
    slide(app, "Number of bins", 40)
    assert len(app.grid("Means").rows) > 8
    assert figure(rmse(app, "Conditional means")) < 14
    app.keys("Home", on=app.find(QSlider, "Number of bins"))
    assert rmse(app, "Conditional means") == rmse(app, "Overall mean")


def test_categories_are_their_own_bins(app):
    app.sample("penguins.csv")
    app.tab("Explore", "Conditional means")
    app.pick("x", "species")
    assert [mean for *_, mean in app.grid("Means").rows] == ["3701", "3733", "5076"]
    assert rmse(app, "Conditional means") == "460.24"
    fitted = app.document.live_columns[0].at(np.array([0, 3]))
    assert fitted == pytest.approx([3700.66225, np.nan], nan_ok=True)
