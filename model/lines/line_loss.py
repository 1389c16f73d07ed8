"""A line's loss under any loss function, and the line that minimises it."""

from dataclasses import replace

from model.lines.line import Line
from model.lines.study import Study
from model.regression.fit import fit_model
from model.regression.loss import mean_loss
from model.specification import Loss
from model.table import Table


def loss_of(study: Study, loss: Loss, line: Line) -> float:
    if loss is Loss.SQUARED:
        return study.bowl.mse(line)
    return mean_loss(loss, study.cloud.y, line.at(study.cloud.x))


def losses_of(study: Study, loss: Loss, lines: tuple[Line, ...]) -> tuple[float, ...]:
    return tuple(loss_of(study, loss, line) for line in lines)


def minimum_of(study: Study, table: Table, loss: Loss) -> tuple[Line, float]:
    """The best line and its loss. Raises the reason where a loss has none."""
    line = study.bowl.best
    if loss is not Loss.SQUARED:
        fit = fit_model(table, replace(study.fit.specification, loss=loss))
        line = Line(float(fit.fitted.mean()), float(fit.coefficients[1]), line.pivot)
    return line, loss_of(study, loss, line)
