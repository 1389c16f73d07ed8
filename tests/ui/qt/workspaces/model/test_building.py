"""Expected values are from R 4.2.2: lm, anova, confint, sandwich and quantreg on mtcars."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPlainTextEdit

from model.analysis import Hidden


def test_ticks_transforms_an_interaction_and_a_reference_level_write_the_formula(cars):
    assert cars.formula == "mpg ~ wt"
    cars.pick("Form of the response", "log")
    cars.tick("cyl")
    cars.reform("cyl", "category")
    cars.click("Interactions")
    cars.choose("wt × cyl")
    assert cars.formula == "log(mpg) ~ wt + factor(cyl) + wt:factor(cyl)"
    cars.reform("cyl", "6")
    expected = [3.4273334, -0.14336656, 0.3271732, -0.07099842, -0.06840539, -0.02070663]
    assert cars.column("Coefficients") == pytest.approx(expected, rel=1e-4)
    assert cars.plot("Model plot").y_axis.title == "log(mpg)"
    cars.click("Own units")
    assert cars.plot("Model plot").y_axis.title == "mpg"
    cars.tick("cyl")
    cars.reform("wt", "curve, degree 2")
    assert cars.formula == "log(mpg) ~ wt + I(wt^2)"
    cars.keys("Ctrl+Z")
    assert cars.formula == "log(mpg) ~ wt"


def test_a_typed_formula_sets_the_ticks_and_a_slip_is_pointed_at(cars):
    cars.enter("qsec ~ log(hp) + am")
    items = cars.predictors.by_name
    ticked = {n: i.text(1) for n, i in items.items() if i.checkState(0) == Qt.CheckState.Checked}
    assert ticked == {"hp": "▾ log", "am": "▾ as it is"}
    cars.enter("qsec ~ dsip + am")
    assert "Did you mean “disp”?" in cars.words()
    assert cars.find(QPlainTextEdit, "Formula").textCursor().selectedText() == "dsip"
    assert cars.view.fit().specification.formula == "qsec ~ log(hp) + am"
    cars.keys("Esc", "Ctrl+Z")
    assert cars.formula == "mpg ~ wt"


def test_the_list_works_by_keyboard(cars):
    cars.predictors.setFocus()
    cars.keys("H", "Space", "Return", "Down", "Down", "Return")
    assert cars.formula == "mpg ~ wt + log(hp)"


def test_further_tables_and_options_open_on_request(cars):
    cars.tick("hp")
    assert [table.objectName() for table in cars.view.tables()] == ["Coefficients"]
    assert "Held at typical values: hp = 123" in cars.plot().accessibleDescription()
    cars.click("ANOVA")
    assert cars.row("ANOVA", "hp")[1:] == pytest.approx([83.274, 83.274, 12.38, 0.00145])
    cars.click("VIF")
    assert cars.row("VIF", "wt")[1] == 1.767
    cars.click("Correlations")
    assert cars.row("Correlations", "wt")[2] == 0.6587
    cars.click("Interval plot")
    assert cars.plot("Interval plot").y_axis.levels == ("hp", "wt")
    cars.click("Coefficients")
    cars.click("Options")
    cars.type("Confidence level in percent", "90")
    assert cars.row("Coefficients", "wt")[-2:] == [-4.9529, -2.8027]
    cars.pick("Weights", "gear")
    cars.pick("Standard errors", "Robust (HC3)")
    assert cars.row("Coefficients", "wt")[:2] == [-4.0892, 0.7668]
    assert "weighted by gear, HC3 errors" in cars.words()
    cars.click("Start again")
    cars.pick("Loss", "Absolute")
    assert cars.column("Coefficients") == [34.232, -4.5395]
    cars.enter("cyl == 4", "Only rows where")
    assert cars.view.fit().nobs == 11
    cars.click("Include an intercept")
    assert cars.formula == "mpg ~ 0 + wt"


def test_a_model_that_cannot_be_fitted_says_why_and_the_ticks_still_work(cars):
    cars.enter("mpg ~ wt + log(am)")
    assert "Can't compute log(am)" in cars.view.message.text()
    assert cars.view.plots() == []
    cars.tick("am")
    assert cars.column("Coefficients") == [37.285, -5.3445]


def test_a_lab_can_hide_the_sentences_and_the_fit(cars, monkeypatch):
    def hide(what):
        monkeypatch.setattr("ui.qt.labs.desk.hidden_now", lambda _: frozenset([what]))
        cars.document.hide(frozenset([what]))

    assert "wt" in cars.find(QLabel, "Coefficient sentences").text()
    hide(Hidden.SENTENCES)
    assert "associated" not in cars.words()
    hide(Hidden.BEST_FIT)
    for title in ("Fit", "Check", "Predict", "Compare"):
        cars.tab(title)
        assert cars.view.plots() == cars.view.tables() == []
