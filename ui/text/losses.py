"""The losses in words, and the arithmetic of the squared one."""

from string import ascii_uppercase

import numpy as np

from model.arrays import Integers
from model.lines.line import Line
from model.lines.study import Study
from model.regression.loss import NO_MINIMISER
from model.specification import Loss
from model.table import Table
from ui.text.grid import Grid
from ui.text.lines import live
from ui.text.numbers import count, number, percent, value_text

TITLES = {
    Loss.SQUARED: "Squared",
    Loss.ABSOLUTE: "Absolute",
    Loss.LOGCOSH: "Log-cosh",
    Loss.MISSED: "Share of points missed",
    Loss.NOT_17: "Share of predictions not 17",
}
FITTED_LOSSES = [(title, loss) for loss, title in TITLES.items() if loss not in NO_MINIMISER]
NAMES = {
    Loss.SQUARED: "MSE",
    Loss.ABSOLUTE: "absolute loss",
    Loss.LOGCOSH: "log-cosh loss",
    Loss.MISSED: "share missed",
    Loss.NOT_17: "share not 17",
}
NOTICE = {
    Loss.SQUARED: "Twice the miss costs four times as much, so far points pull hard.",
    Loss.ABSOLUTE: "Twice the miss costs only twice as much, so far points pull less.",
    Loss.LOGCOSH: "It squares small misses and counts large ones by their size.",
    Loss.MISSED: "A near miss costs as much as a wild one, so nothing tells you which way to go.",
    Loss.NOT_17: "It never looks at y. A loss can be easy to compute and still be useless.",
}
MOST_PINS = 8


def loss_title(loss: Loss) -> str:
    return NAMES[loss][0].upper() + NAMES[loss][1:]


def loss_text(loss: Loss, value: float) -> str:
    return percent(value, 4) if loss in (Loss.MISSED, Loss.NOT_17) else live(value)


def pin_name(index: int) -> str:
    return ascii_uppercase[index]


def ranking(losses: tuple[float, ...]) -> list[int]:
    return sorted(range(len(losses)), key=losses.__getitem__)


def pin_grid(pins: tuple[Line, ...], loss: Loss, losses: tuple[float, ...]) -> Grid:
    rows = tuple(
        (
            pin_name(index),
            number(pins[index].intercept, 3),
            number(pins[index].slope, 3),
            loss_text(loss, losses[index]),
        )
        for index in ranking(losses)
    )
    title = f"Pinned lines, ranked by {NAMES[loss]}"
    return Grid(("Line", "Intercept", "Slope", "Loss"), rows, title=title)


def work_grid(study: Study, table: Table, line: Line, positions: Integers) -> Grid:
    """A few rows' residuals and squares, then the rest, so that the last column adds up."""
    x, y, bowl = study.x.take(positions), study.y.take(positions), study.bowl
    residuals = study.residuals(line, positions)
    columns = (
        [f"{each:,}" for each in table.row_numbers(positions)],
        [value_text(each, x.kind, 7) for each in x.values],
        [value_text(each, y.kind, 7) for each in y.values],
        map(live, study.fitted(line, positions)),
        map(live, residuals),
        map(live, residuals**2),
    )
    rows = list(zip(*columns, strict=True))
    if others := bowl.rows - len(positions):
        rest = max(0.0, bowl.sse(line) - float(np.sum(residuals**2)))
        rows.append((count(others, "other row"), "", "", "", "", live(rest)))
    totals = {"Sum: SSE": bowl.sse, "Average: MSE": bowl.mse, "Root: RMSE": bowl.rmse}
    rows += [(name, "", "", "", "", live(total(line))) for name, total in totals.items()]
    header = ("Row", x.name, y.name, "Fitted", "Residual", "Square")
    return Grid(header, tuple(rows), title="From residuals to the RMSE")
