"""Small tables and fits for tests."""

import numpy as np

from model.regression.fit import fit_model
from model.specification import Specification
from model.table import Column, Table, number_column, text_column


def table_of(**columns):
    """Lists of text become categories, and a Column stays as it is."""

    def column(name, cells):
        if isinstance(cells, Column):
            return cells
        is_text = not isinstance(cells, np.ndarray) and any(isinstance(x, str) for x in cells)
        return text_column(name, cells) if is_text else number_column(name, cells)

    return Table(tuple(column(name, cells) for name, cells in columns.items()))


def fit_of(formula, table, **options):
    return fit_model(table, Specification(formula, **options))
