from dataclasses import replace

import pytest

from model.analysis import Analysis, Workspace
from model.choices.model import ModelChoices, Setting
from model.errors import PlumblineError
from model.labs.lab import Form, LabStep, Measure, Quantity, Question
from model.labs.marking import answer_key
from model.specification import Specification
from model.steps import Filter
from ui.files.reading import read_file
from ui.files.resources import RESOURCES

LINE = Analysis(x="wt", y="mpg")
STRONG = replace(LINE, steps=(Filter("hp > 100"),))
MODEL = replace(LINE, workspace=Workspace.MODEL, model=ModelChoices(Specification("mpg ~ wt + hp")))


@pytest.fixture(scope="module")
def cars():
    return read_file(RESOURCES / "samples" / "mtcars.csv").table


def value(cars, analysis, measure, **details):
    question = Question(Form.NUMBER, quantity=Quantity(measure, **details))
    return answer_key(cars, LabStep("a", analysis, question=question)).value


# From R 4.2.2: lm(), summary(), predict(), cor(), mean(), median() and sd() on mtcars.
FROM_R = [
    (LINE, Measure.SLOPE, {}, -5.34447157272),
    (LINE, Measure.INTERCEPT, {}, 37.2851261673),
    (LINE, Measure.CORRELATION, {}, -0.867659376517),
    (MODEL, Measure.COEFFICIENT, {"term": "hp"}, -0.0317729469822),
    (MODEL, Measure.STANDARD_ERROR, {"term": "wt"}, 0.632733494377),
    (MODEL, Measure.P_VALUE, {"term": "hp"}, 0.00145122853157),
    (LINE, Measure.R_SQUARED, {}, 0.752832793658),
    (MODEL, Measure.ADJUSTED_R_SQUARED, {}, 0.814839620978),
    (LINE, Measure.MSE, {}, 8.69756054823),
    (LINE, Measure.RMSE, {}, 2.94916268596),
    (LINE, Measure.SSE, {}, 278.321937543),
    (MODEL, Measure.SIGMA, {}, 2.59341177723),
    (MODEL, Measure.PREDICTION, {"at": (Setting("wt", 3.0), Setting("hp", 150.0))}, 20.8278358419),
    (LINE, Measure.FITTED, {"row_number": 5}, 18.9001439572),
    (STRONG, Measure.RESIDUAL, {"row_number": 5}, 0.720231777149),
    (STRONG, Measure.ROWS, {}, 23),
    (LINE, Measure.MEAN, {"where": "wt > 3"}, 16.755),
    (STRONG, Measure.MEDIAN, {}, 17.3),
    (LINE, Measure.SD, {"column": "hp"}, 68.5628684893),
]


@pytest.mark.parametrize(("analysis", "measure", "details", "expected"), FROM_R)
def test_quantities_match_r(cars, analysis, measure, details, expected):
    assert value(cars, analysis, measure, **details) == pytest.approx(expected, rel=1e-9)


def test_every_measure_is_checked_against_r():
    assert {case[1] for case in FROM_R} == set(Measure)


def test_a_model_left_behind_in_another_workspace_is_not_the_steps(cars):
    elsewhere = replace(MODEL, workspace=Workspace.LINE)
    assert value(cars, elsewhere, Measure.SLOPE) == value(cars, LINE, Measure.SLOPE)


@pytest.mark.parametrize(
    ("analysis", "measure", "details", "why"),
    [
        (MODEL, Measure.SLOPE, {}, "no single slope"),
        (MODEL, Measure.COEFFICIENT, {"term": "gone"}, "Pick one of"),
        (LINE, Measure.PREDICTION, {}, "needs a value"),
        (LINE, Measure.PREDICTION, {"at": (Setting("wt", "heavy"),)}, "needs a number"),
        (LINE, Measure.RESIDUAL, {"row_number": 33}, "doesn't use a row 33"),
        (LINE, Measure.MEAN, {"where": "wt > 99"}, "None of those rows"),
        (LINE, Measure.SD, {"where": "mpg > 33"}, "undefined"),
        (LINE, Measure.MEAN, {"column": "gone"}, "no column"),
    ],
)
def test_a_quantity_that_has_no_value_says_why(cars, analysis, measure, details, why):
    with pytest.raises(PlumblineError, match=why):
        value(cars, analysis, measure, **details)
