"""The script in Python. It builds the model's columns itself, so that they are R's and ours."""

import math
from collections.abc import Iterable

from model.expression.syntax import Node, parse
from model.regression.design import Part
from model.regression.fit import Fit
from model.regression.variables import subject
from model.specification import Errors
from model.table import Kind, Table
from ui.files.scripts.data_file import PLAIN_GAPS, is_guarded
from ui.files.scripts.python_expressions import PythonExpressions, held, py_list, py_value
from ui.files.scripts.writer import Cell, DataFile, Writer, is_delicate, listing, model_rows
from ui.text.markup import spreadsheet_text

WEIGHTS = "(weights)"


def _column(name: str, frame: str = "data") -> str:
    return f"{frame}[{py_value(name)}]"


def _entry(name: str, code: str) -> str:
    return f"    {py_value(name)}: {code},"


class PythonWriter(Writer):
    passages = "script.py.txt"

    def join(self, parts: list[str]) -> str:
        return ("\n\n\n" if self.functions else "\n\n").join(parts)

    def read(self, data: DataFile) -> None:
        self.add(f"path = Path({py_value(data.path.as_posix())})")
        if data.path.is_absolute():
            self.add("if not path.exists():", "    path = Path(__file__).with_name(path.name)")
        types = (
            f"{py_value(each.name)}: "
            + ("float" if each.is_numeric and each.kind is not Kind.DATE else "object")
            for each in data.columns
        )
        self.add(listing("types = {", types, "}", "    "))
        options = f"na_values={py_list(PLAIN_GAPS[:1] if data.is_copy else PLAIN_GAPS)}"
        if data.is_copy and any(name != spreadsheet_text(name) for name in data.names):
            self.add(f"names = {py_list(data.names)}")
            options += ", header=0, names=names"
        self.add(f"data = pd.read_csv(path, dtype=types, keep_default_na=False, {options})")
        self.add("data.index += 1  # Rows are numbered from 1.")
        for column in data.columns:
            cells = _column(column.name)
            if column.kind is Kind.DATE and column.is_numeric:
                self.add(f"{cells} = {self.call('days', cells)}")
            elif data.is_copy and is_guarded(column):
                self.add(f'{cells} = {cells}.str.removeprefix("\'")  # It kept a spreadsheet safe.')

    def keep_rows(self, condition: Node, table: Table) -> None:
        self.add(f"data = data[{PythonExpressions(self, table, 'data').truths(condition)}].copy()")

    def exclude(self, row_numbers: Iterable[int]) -> None:
        self.add(f'data = data.drop(index={py_list(row_numbers)}, errors="ignore")')

    def correct(self, name: str, cells: dict[int, Cell]) -> None:
        self.add(f"data.loc[{py_list(cells)}, {py_value(name)}] = {py_list(cells.values())}")

    def compute(self, name: str, expression: Node, table: Table) -> None:
        self.add(f"{_column(name)} = {PythonExpressions(self, table, 'data').column(expression)}")

    def rename(self, old: str, new: str) -> None:
        self.add(f"data = data.rename(columns={{{py_value(old)}: {py_value(new)}}})")

    def recode(self, name: str, values: dict[str, Cell]) -> None:
        pairs = (f"{py_value(old)}: {py_value(new)}" for old, new in values.items())
        cast = ".astype(float)" * all(isinstance(new, float) for new in values.values())
        self.add(f"{_column(name)} = {_column(name)}.map({listing('{', pairs, '}', '    ')}){cast}")

    def label(self, name: str, levels: tuple[str, ...]) -> None:
        self.add(f"{_column(name)} = {self.call('labelled', _column(name), py_list(levels))}")

    def parse_numbers(self, name: str) -> None:
        self.add(f'{_column(name)} = pd.to_numeric({_column(name)}, errors="coerce").astype(float)')

    def date_years(self, name: str) -> None:
        first_day = self.call("days", f'{self.call("as_text", _column(name))} + "-01-01"')
        self.add(f"{_column(name)} = {first_day}")

    def _variables(self, fit: Fit) -> None:
        """`used` has a column for each variable, and only the complete rows."""
        frame = "data"
        if where := fit.specification.where.strip():
            condition = PythonExpressions(self, fit.table, "data").truths(parse(where))
            self.add(f"{(frame := 'rows')} = data[{condition}]")
        expressions, response = PythonExpressions(self, model_rows(fit), frame), fit.frame.response
        self.add("used = pd.DataFrame({", _entry(response.label, expressions.finite(response.node)))
        for label, variable in fit.design.variables.items():
            if not variable.degree:
                self.add(_entry(label, expressions.column(variable.node)))
            for degree in range(1, variable.degree + 1):
                x = expressions.finite(subject(variable.node))
                power = f"{held(x)} ** {degree}"
                code = self.call("poly", x, str(degree)) if variable.recurrence else power
                self.add(_entry(f"{label}{degree}", code))
        if name := fit.specification.weights:
            self.add(_entry(WEIGHTS, _column(name, frame)))
        self.add(*(_entry(taken, _column(taken, frame)) for taken in fit.design.formula.removed))
        self.add("}).dropna()")
        if name and not 0 < (cells := fit.table[name].values).min() <= cells.max() < math.inf:
            self.add(f'used = used[{_column(WEIGHTS, "used")}.between(0, np.inf, "neither")]')

    def _part(self, part: Part) -> str:
        variable = part.variable
        cells = _column(variable.label, "used")
        if part.level is not None:
            return f"{cells} == {py_value(part.level)}"
        if variable.levels is not None:
            return self.call(
                "trend", cells, f"levels[{py_value(variable.label)}]", str(part.degree)
            )
        return _column(f"{variable.label}{part.degree}", "used") if variable.degree else cells

    def _design(self, fit: Fit) -> None:
        if ordered := [each for each in fit.design.variables.values() if each.ordered]:
            self.functions["poly"] = None
            orders = (_entry(each.label, py_list(each.levels or ())) for each in ordered)
            self.add("levels = {", *orders, "}")
        self.add("X = pd.DataFrame({")
        names: set[str] = set()
        for coefficient, estimate in zip(fit.design.coefficients, fit.coefficients, strict=True):
            name, parts = coefficient.name, [self._part(part) for part in coefficient.parts]
            while name in names:  # Level 1 of x has the same name as the column x1.
                name += "'"
            names.add(name)
            code = " * ".join(map(held, parts)) if len(parts) > 1 else "".join(parts) or "1"
            redundant = f"    # {py_value(name)} is left out as redundant."
            self.add(redundant if math.isnan(estimate) else _entry(name, code))
        self.add("}, index=used.index).astype(float)")

    def fit(self, fit: Fit) -> None:
        self._variables(fit)
        self._design(fit)
        specification = fit.specification
        self.add(f"y = {_column(fit.frame.response.label, 'used')}")
        weights = specification.weights and _column(WEIGHTS, "used")
        if not fit.is_least_squares:
            self.add(f"w = {f'{weights}.to_numpy()' if weights else 'np.ones(len(y))'}")
            self.add("", self.passage(specification.loss))
            return
        x, options = "X", ""
        if is_delicate(fit):
            self.add("", self.passage("delicate"))
            x = "Q"
        if specification.errors is not Errors.CLASSICAL:
            options = f'cov_type="{specification.errors.name}", use_t=True'
        model = f"sm.WLS(y, {x}, weights={weights})" if weights else f"sm.OLS(y, {x})"
        self.add(f"fit = {model}.fit({options})")

    def save(self, fit: Fit, fitted: str, residual: str) -> None:
        values = "fit.fittedvalues" if fit.is_least_squares else "X @ estimates"
        self.add(f"{_column(fitted)} = {values}", f"{_column(residual)} = y - {values}")

    def summarise(self, fit: Fit) -> None:
        alpha = py_value(round(1 - fit.specification.level, 15))
        if not fit.is_least_squares:
            self.add("print(estimates.to_string())")
        elif is_delicate(fit):
            self.add(self.passage("delicate summary", alpha=alpha))
        else:
            self.add(f"print(fit.summary(alpha={alpha}))")
