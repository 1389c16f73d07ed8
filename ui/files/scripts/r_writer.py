"""The script in R, which needs no package except for absolute loss."""

from collections.abc import Iterable

from model.expression.syntax import Binary, Call, Constant, Node, Unary, deparse, parse, walk
from model.expression.values import Numbers
from model.regression.fit import Fit
from model.regression.variables import subject
from model.specification import Errors
from model.table import Kind, Table
from ui.files.scripts.data_file import PLAIN_GAPS, is_guarded
from ui.files.scripts.r_expressions import RExpressions, r_name, r_value, r_vector
from ui.files.scripts.writer import Cell, DataFile, Writer, is_delicate, listing, model_rows
from ui.text.markup import spreadsheet_text

INFLATIONS = {
    Errors.HC0: "",
    Errors.HC1: " * sqrt(nobs(fit) / df.residual(fit))",
    Errors.HC2: " / sqrt(1 - hatvalues(fit))",
    Errors.HC3: " / (1 - hatvalues(fit))",
}


def _column(name: str, frame: str = "data") -> str:
    return f"{frame}${r_name(name)}"


def _cells(name: str) -> str:
    """Unlike `_column`, this takes the names that R keeps for itself."""
    return f"data[[{r_value(name)}]]"


class RWriter(Writer):
    passages = "script.R.txt"

    def read(self, data: DataFile) -> None:
        self.add(f"path <- {r_value(data.path.as_posix())}")
        if data.path.is_absolute():
            self.add("if (!file.exists(path)) path <- basename(path)")
        gaps = '""' if data.is_copy else r_vector(PLAIN_GAPS)
        lone = ", blank.lines.skip = FALSE" * (data.is_copy and len(data.names) == 1)
        self.add(
            f'data <- read.csv(path, colClasses = "character", na.strings = {gaps}, '
            f"check.names = FALSE{lone})"
        )
        for place, name in enumerate(data.names, 1):
            if data.is_copy and name != spreadsheet_text(name).strip():
                self.add(f"names(data)[{place}] <- {r_value(name)}")
        numeric = [column for column in data.columns if column.is_numeric]
        if numbers := [column.name for column in numeric if column.kind is not Kind.DATE]:
            self.add(f"numbers <- {r_vector(numbers)}")
            self.add("data[numbers] <- lapply(data[numbers], as.numeric)")
        for column in data.columns:
            cells = _cells(column.name)
            if column.kind is Kind.DATE and column.is_numeric:
                self.add(f"{cells} <- {self.call('days', cells)}")
            elif data.is_copy and is_guarded(column):
                self.add(f'{cells} <- sub("^\'", "", {cells})  # It kept a spreadsheet safe.')

    def _subset(self, condition: Node, table: Table) -> str:
        expressions = RExpressions(self, table, "data")
        code = expressions.numbers(condition)
        if isinstance(expressions.value(condition), Numbers):
            code = f"as.logical({code})"
        return f"subset(data, {code})"

    def keep_rows(self, condition: Node, table: Table) -> None:
        self.add(f"data <- {self._subset(condition, table)}")

    def exclude(self, row_numbers: Iterable[int]) -> None:
        rows = listing("c(", map(str, row_numbers), ")")
        self.add(f"data <- data[!as.integer(rownames(data)) %in% {rows}, , drop = FALSE]")

    def correct(self, name: str, cells: dict[int, Cell]) -> None:
        rows = r_vector(map(str, cells))
        self.add(f"data[{rows}, {r_value(name)}] <- {r_vector(cells.values())}")

    def compute(self, name: str, expression: Node, table: Table) -> None:
        expressions = RExpressions(self, table, "data")
        if not isinstance(expressions.value(expression), Numbers):
            code = f"as.character({expressions.code(expression)})"
        elif any(isinstance(part, Call) for part, _ in walk(expression)):
            code = f"as.numeric({expressions.finite(expression)})"  # scale() makes a matrix.
        else:
            code = expressions.finite(expression)
        self.add(f"{_column(name)} <- with(data, {code})")

    def rename(self, old: str, new: str) -> None:
        self.add(f"names(data)[names(data) == {r_value(old)}] <- {r_value(new)}")

    def recode(self, name: str, values: dict[str, Cell]) -> None:
        self.add(f"old <- {r_vector(values)}", f"new <- {r_vector(values.values())}")
        self.add(f"{_column(name)} <- new[match({_column(name)}, old)]")

    def label(self, name: str, levels: tuple[str, ...]) -> None:
        cells = _column(name)
        self.add(f"{cells} <- {r_vector(levels)}[match({cells}, sort(unique({cells})))]")

    def parse_numbers(self, name: str) -> None:
        self.add(f"{_column(name)} <- suppressWarnings(as.numeric({_column(name)}))")

    def date_years(self, name: str) -> None:
        first_day = self.call("days", f'paste0({_column(name)}, "-01-01")')
        self.add(f"{_column(name)} <- {first_day}")

    def _model_frame(self, fit: Fit) -> str:
        where = fit.specification.where.strip()
        texts = [each for name in fit.design.formula.columns if (each := fit.table[name]).levels]
        if where or texts:
            self.add(f"used <- {self._subset(parse(where), fit.table) if where else 'data'}")
        for column in texts:
            cells = _column(column.name, "used")
            maker = "ordered" if column.kind is Kind.ORDERED else "factor"
            self.add(f"{cells} <- {maker}({cells}, levels = {r_vector(column.levels or ())})")
        return "used" if where or texts else "data"

    def fit(self, fit: Fit) -> None:
        frame, formula = self._model_frame(fit), fit.design.formula
        expressions = RExpressions(self, model_rows(fit), frame, factors=True)
        arguments = [_formula(fit, expressions), f"data = {frame}"]
        nodes = (formula.response, *formula.variables.values())
        conditions = [
            f"is.finite({expressions.numbers(node)})"
            for node in map(subject, nodes)
            if expressions.has_infinity(node)
        ]
        conditions += [f"!is.na({r_name(name)})" for name in formula.removed]
        if name := fit.specification.weights:
            arguments.append(f"weights = {r_name(name)}")
            if not (0 < (cells := fit.table[name].values).min() <= cells.max() < float("inf")):
                conditions.append(f"is.finite({r_name(name)}) & {r_name(name)} > 0")
        if conditions:
            arguments.append(f"subset = {' & '.join(conditions)}")
        if is_delicate(fit):
            self.comment("Without tol, lm() would drop a term that is only nearly redundant.")
            arguments.append("tol = 1e-12")
        self.add(listing("fit <- lm(", arguments, ")"))
        if not fit.is_least_squares:
            self.add("", self.passage("matrices"), self.passage(fit.specification.loss))

    def save(self, fit: Fit, fitted: str, residual: str) -> None:
        results = ("fitted(fit)", "resid(fit)")
        if not fit.is_least_squares:
            results = ("drop(X %*% estimates)", "drop(y - X %*% estimates)")
        for name, result in zip((fitted, residual), results, strict=True):
            self.add(f"{_column(name)} <- as.numeric({result}[rownames(data)])")

    def summarise(self, fit: Fit) -> None:
        errors, level = fit.specification.errors, r_value(fit.specification.level)
        if not fit.is_least_squares:
            self.add("print(estimates)")
        elif errors is Errors.CLASSICAL:
            self.add("print(summary(fit))", f"print(confint(fit, level = {level}))")
        else:
            code = {"kind": errors.name, "inflation": INFLATIONS[errors], "level": level}
            self.add("print(summary(fit))", "", self.passage("robust", **code))


def _formula(fit: Fit, expressions: RExpressions) -> str:
    """As typed if R would take it the same way, and else with each term written out."""

    def variable(node: Node) -> str:
        if isinstance(node, Call) and node.function == "poly":
            return expressions.polynomial(node)
        code = expressions.each_row(node, expressions.code(node))
        return f"({code})" if isinstance(node, Binary | Unary) and code[:4] != "rep(" else code

    formula, typed = fit.design.formula, parse(fit.specification.formula)
    response = expressions.numbers(formula.response)
    codes = {label: variable(node) for label, node in formula.variables.items()}
    # R's “.” would take in other columns, and an empty one that is taken out would leave no row.
    simple = not formula.notes and not any(
        part == Constant(".") or getattr(part, "operator", "") == "-" for part, _ in walk(typed)
    )
    unchanged = all(label == code for label, code in codes.items())
    if simple and unchanged and response == deparse(formula.response) and len(codes) < 30:
        return deparse(typed)
    terms = [":".join(codes[label] for label in term) for term in formula.terms]
    terms = ["0"] * (not formula.intercept) + terms or ["1"]
    joiner = " + " if sum(map(len, terms)) < 70 else " +\n    "
    return f"{response} ~ {joiner.join(terms)}"
