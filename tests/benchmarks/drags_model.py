"""The drags of the Model workspace."""

from model.current_model import with_specification
from model.specification import Specification
from ui.qt.plots.probe import Probe


def _probe(formula):
    def prepare(driver):
        analysis = with_specification(driver.document.analysis, Specification(formula))
        driver.document.edit("Edit the formula", analysis)
        driver.tab("Model", "Predict")
        plot = driver.plot()
        return plot.viewport(), driver.pixel(plot, driver.layer(Probe).handle(plot.frame))

    return prepare


DRAGS = {"model-probe": _probe("y ~ x1"), "model-probe-groups": _probe("y ~ x1 * g + x2 + x3")}
