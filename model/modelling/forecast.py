"""One prediction at values that a person chose."""

from collections.abc import Mapping
from dataclasses import dataclass

from model.errors import PlumblineError
from model.modelling.predictors import FittedModel, Value
from model.regression.prediction import Prediction, in_own_units, new_table, predict
from model.table import Table


@dataclass(frozen=True, eq=False)
class Forecast:
    model: FittedModel
    values: Mapping[str, Value]
    row: Table | None = None
    prediction: Prediction | None = None
    problem: str = ""
    """Why there is no prediction."""

    @property
    def own_units(self) -> Prediction | None:
        return self.prediction and in_own_units(self.model.fit, self.prediction)


def forecast_of(model: FittedModel, values: Mapping[str, Value]) -> Forecast:
    """Never raises, since a drag may pass through values that have no prediction."""
    _ = model.fit.highest_leverage  # A pass over the rows, made once and off the window's thread.
    try:
        row = new_table(model.fit, [values])
    except PlumblineError as error:
        return Forecast(model, values, problem=str(error))
    return Forecast(model, values, row, predict(model.fit, row))
