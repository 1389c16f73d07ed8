"""A model's plot and its predictions in words."""

from collections.abc import Mapping

from model.listing import joined
from model.modelling.forecast import Forecast
from model.modelling.predictors import FittedModel, Predictor, Value
from model.regression.prediction import Prediction
from ui.text.equations import DIGITS, logged_name, plain_name
from ui.text.grid import Grid
from ui.text.numbers import date, number, value_text
from ui.text.predictions import prediction_cautions
from ui.text.rows import abridged, shortened
from ui.text.tables import level_text

NAME_LENGTH = 24
MOST_WARNINGS = 3


def value_words(predictor: Predictor, value: Value) -> str:
    """With enough digits to tell one pixel from the next."""
    if isinstance(value, str):
        return shortened(value, NAME_LENGTH)
    low, high = predictor.span
    digits = 3 + len(str(int(max(abs(low), abs(high)) / (high - low or 1))))
    return value_text(value, predictor.column.kind, 15 if predictor.options else min(15, digits))


def setting_words(predictor: Predictor, value: Value) -> str:
    return f"{abridged(predictor.name, NAME_LENGTH)} = {value_words(predictor, value)}"


def held_note(model: FittedModel, held: Mapping[str, Value]) -> str:
    if not held:
        return ""
    typical = all(value == model.predictors[name].typical for name, value in held.items())
    some = [setting_words(model.predictors[name], held[name]) for name in list(held)[:5]]
    return f"Held at {'typical values: ' * typical}{joined(some, len(held))}"


def response_title(model: FittedModel, own_units: bool) -> str:
    response = model.fit.frame.response
    return logged_name(response) if own_units else plain_name(response.node)


def _scales(forecast: Forecast) -> list[tuple[str, Prediction]]:
    """The response's own units first."""
    both = ((True, forecast.own_units), (False, forecast.prediction))
    return [(response_title(forecast.model, own), each) for own, each in both if each]


def response_words(model: FittedModel, value: float) -> str:
    return date(value) if model.fit.frame.response.is_date else number(value, DIGITS)


def forecast_headline(forecast: Forecast) -> str:
    if not (scales := _scales(forecast)):
        return "No prediction"
    title, prediction = scales[0]
    value = response_words(forecast.model, float(prediction.fit[0]))
    return f"{abridged(title, NAME_LENGTH)} = {value}"


def forecast_warning(forecast: Forecast) -> str:
    if forecast.row is None or forecast.prediction is None:
        return forecast.problem
    cautions = prediction_cautions(forecast.model.fit, forecast.row, forecast.prediction, 0)
    return "\n".join(cautions[:MOST_WARNINGS])


def forecast_grid(forecast: Forecast) -> Grid:
    model, scales = forecast.model, _scales(forecast)
    labels = (
        "Prediction",
        "Confidence low",
        "Confidence high",
        "Prediction low",
        "Prediction high",
    )
    titles = ("Own units", "Log") if len(scales) > 1 else (shortened(scales[0][0]),)
    columns = [
        [response_words(model, float(each[0])) for each in prediction.columns.values()]
        for _, prediction in scales
    ]
    given = [
        f"{name} = {at if isinstance(at, str) else value_words(model.predictors[name], at)}"
        for name, at in list(forecast.values.items())[:5]
    ]
    return Grid(
        (f"{level_text(model.fit)} intervals", *titles),
        tuple(zip(labels, *columns, strict=True)),
        title=f"Predicted {scales[0][0]}"
        + f" at {joined(given, len(forecast.values))}" * bool(given),
    )


def forecast_reading(model: FittedModel) -> str:
    fit = model.fit
    if not fit.is_least_squares:
        return "Intervals belong to least squares, so this loss has none."
    logged = fit.frame.response.log_base is not None
    centre = "geometric mean" if logged else "mean"
    weight = " of weight 1" * (fit.weights is not None)
    return (
        f"The confidence interval is for the {centre} of all rows with these values. "
        f"The prediction interval is for one new row{weight}."
    )
