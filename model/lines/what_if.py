"""Least squares after a few points are moved, added or removed, without visiting the rest."""

import numpy as np

from model.arrays import Floats, Integers
from model.choices.line import Change
from model.lines.line import Line
from model.lines.study import Study
from model.plotting.cloud import Cloud, cloud_of
from model.table import Table

LEAST_SPREAD = 1e-10
"""A share of x's sum of squares below which what remains is rounding."""


def row_number(study: Study, table: Table, index: int) -> int:
    return int(table.row_numbers(study.fit.positions[index : index + 1])[0])


def point_index(study: Study, table: Table, number: int) -> int | None:
    """Where a row is among the study's points, or None if the fit doesn't use it."""
    position = number - 1 if table.numbered is None else np.searchsorted(table.numbered, number)
    index = int(np.searchsorted(study.fit.positions, position))
    return index if index < len(study.cloud) and row_number(study, table, index) == number else None


def applicable(study: Study, table: Table, changes: tuple[Change, ...]) -> tuple[Change, ...]:
    return tuple(
        change
        for change in changes
        if not change.row_number or point_index(study, table, change.row_number) is not None
    )


def touched(study: Study, table: Table, changes: tuple[Change, ...]) -> tuple[int, ...]:
    """Indices of the points that are no longer where they were."""
    found = (point_index(study, table, change.row_number) for change in changes)
    return tuple(index for index in found if index is not None)


def untouched_cloud(study: Study, gone: tuple[int, ...]) -> Cloud:
    if not gone:
        return study.cloud
    kept: Integers = np.delete(np.arange(len(study.cloud)), gone)
    return cloud_of(study.cloud.x[kept], study.cloud.y[kept], study.fit.positions[kept])


def refit(study: Study, gone: tuple[int, ...], changes: tuple[Change, ...]) -> Line | None:
    """None if too little is left to fix a line."""
    bowl, cloud, old = study.bowl, study.cloud, list(gone)
    new = [change for change in changes if not change.removed]
    sign: Floats = np.r_[-np.ones(len(old)), np.ones(len(new))]
    across = np.r_[cloud.x[old], [change.x for change in new]] - bowl.best.pivot
    up = np.r_[cloud.y[old], [change.y for change in new]] - bowl.best.height
    rows, squares = bowl.rows + float(sign.sum()), bowl.rows * bowl.x_variance
    if rows < 2:
        return None
    x_shift, y_shift = float(sign @ across) / rows, float(sign @ up) / rows
    spread = squares + float(sign @ across**2) - rows * x_shift**2
    if spread <= LEAST_SPREAD * squares:
        return None
    product = squares * bowl.best.slope + float(sign @ (across * up)) - rows * x_shift * y_shift
    return Line(bowl.best.height + y_shift, product / spread, bowl.best.pivot + x_shift)
