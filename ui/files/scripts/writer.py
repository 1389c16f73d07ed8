"""What the two languages share: the lines written so far, and what a script must do."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from string import Template

import numpy as np

from model.expression.evaluation import select_rows, value_of
from model.expression.operators import find_level
from model.expression.signatures import literals
from model.expression.syntax import COMPARISONS, Binary, Node, Text
from model.expression.values import (
    Categories,
    Numbers,
    Scope,
    Value,
    as_categories,
    level_text,
    missing,
    text_as_number,
)
from model.regression.design import row_blocks
from model.regression.fit import Fit
from model.table import Column, Table
from ui.files.resources import RESOURCES

LINE_LENGTH = 96
Cell = float | str | None


@dataclass(frozen=True)
class DataFile:
    path: Path
    is_copy: bool
    names: tuple[str, ...]
    columns: list[Column]
    """Those that the script uses."""


def listing(opener: str, items: Iterable[str], closer: str, indent: str = "  ") -> str:
    """On one line if it is short, and else on as many as it takes."""
    items = list(items)
    if len(joined := ", ".join(items)) <= LINE_LENGTH - 30:
        return opener + joined + closer
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > LINE_LENGTH - 8:
            lines.append("")
        lines[-1] += f"{item}, "
    body = "\n".join(indent + line.rstrip() for line in lines).removesuffix(",")
    return f"{opener}\n{body}\n{closer}"


class Writer:
    """Text columns stay text until a model needs their levels, and dates are days since 1970."""

    passages: str
    """A file of resources/report with the language's fixed passages, each under "## name"."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.functions: dict[str, None] = {}
        _, *parts = (RESOURCES / "report" / self.passages).read_text("utf-8").split("## ")
        self._passages = dict(part.rstrip().split("\n", 1) for part in parts)

    def add(self, *lines: str) -> None:
        self.lines += lines

    def passage(self, name: str, **code: str) -> str:
        return Template(self._passages[name]).safe_substitute(code)

    def call(self, function: str, *arguments: str) -> str:
        """Calls one of the script's own functions, which is then defined at its top."""
        self.functions[function] = None
        return f"{function}({', '.join(arguments)})"

    def comment(self, text: str, *, gap: bool = True) -> None:
        """No character of the text can end the comment."""
        printable = "".join(each if each.isprintable() else " " for each in text)
        self.lines += [""] * gap + [f"# {line}" for line in textwrap.wrap(printable, LINE_LENGTH)]

    def text(self) -> str:
        functions = [self.passage(name) for name in self.functions]
        return (
            self.join([self.passage("opening"), *functions, "\n".join(self.lines).strip()]) + "\n"
        )

    def join(self, parts: list[str]) -> str:
        return "\n\n".join(parts)

    def read(self, data: DataFile) -> None:
        raise NotImplementedError

    def keep_rows(self, condition: Node, table: Table) -> None:
        raise NotImplementedError

    def exclude(self, row_numbers: Iterable[int]) -> None:
        raise NotImplementedError

    def correct(self, name: str, cells: dict[int, Cell]) -> None:
        raise NotImplementedError

    def compute(self, name: str, expression: Node, table: Table) -> None:
        raise NotImplementedError

    def rename(self, old: str, new: str) -> None:
        raise NotImplementedError

    def recode(self, name: str, values: dict[str, Cell]) -> None:
        """Gives each level a new name or a number."""
        raise NotImplementedError

    def label(self, name: str, levels: tuple[str, ...]) -> None:
        """Names a column's distinct numbers, in ascending order."""
        raise NotImplementedError

    def parse_numbers(self, name: str) -> None:
        raise NotImplementedError

    def date_years(self, name: str) -> None:
        raise NotImplementedError

    def fit(self, fit: Fit) -> None:
        raise NotImplementedError

    def save(self, fit: Fit, fitted: str, residual: str) -> None:
        raise NotImplementedError

    def summarise(self, fit: Fit) -> None:
        raise NotImplementedError


class Translator:
    """Looks at what each part of an expression yields, so the code guards only where it must."""

    def __init__(self, writer: Writer, table: Table, frame: str) -> None:
        """`frame` is the script's name for `table`."""
        self.writer, self.frame, self._scope = writer, frame, Scope(table)
        self._values: dict[Node, Value] = {}

    def value(self, node: Node) -> Value:
        if node not in self._values:
            self._values[node] = value_of(node, self._scope)
        return self._values[node]

    def is_text(self, node: Node) -> bool:
        return isinstance(self.value(node), Categories)

    def is_date(self, node: Node) -> bool:
        return isinstance(value := self.value(node), Numbers) and value.is_date

    def is_single(self, node: Node) -> bool:
        """Whether it has one value, rather than one for each row."""
        return not missing(self.value(node)).ndim

    def has_gaps(self, node: Node) -> bool:
        return bool(missing(self.value(node)).any())

    def levels(self, node: Node) -> tuple[str, ...]:
        return as_categories(self.value(node), node).levels

    def has_infinity(self, node: Node) -> bool:
        return isinstance(value := self.value(node), Numbers) and bool(np.isinf(value.values).any())

    def only_level(self, node: Node) -> str:
        """Of a single value that isn't missing."""
        value = as_categories(self.value(node), node)
        return value.levels[int(value.codes)]

    def compares_text(self, node: Binary) -> bool:
        """Quoted text beside numbers or dates is read as one of them instead."""
        if node.operator not in COMPARISONS:
            return False
        texts = [side for side in (node.left, node.right) if self.is_text(side)]
        return len(texts) == 2 or (bool(texts) and not isinstance(texts[0], Text))

    def level(self, node: Node, wanted: float | str) -> str:
        """As the column spells it."""
        value = as_categories(self.value(node), node)
        code = find_level(value, wanted)
        return level_text(wanted) if code is None else value.levels[code]

    def entries(self, listed: Node, subject: Node) -> list[Cell]:
        """The values of a list, as levels or numbers to suit what they are compared with."""
        if self.is_text(subject):
            return [None if x is None else self.level(subject, x) for x in literals(listed)]
        return self.number_entries(listed, subject)

    def number_entries(self, listed: Node, subject: Node) -> list[Cell]:
        is_date = self.is_date(subject)
        return [
            text_as_number(x, is_date, 0) if isinstance(x, str) else x for x in literals(listed)
        ]


def is_delicate(fit: Fit) -> bool:
    """Whether a column is so nearly redundant that R and statsmodels would count it as such."""
    squares = np.zeros(fit.design.width)
    for rows in row_blocks(fit.nobs, fit.design.width):
        block = fit.frame.block(rows)[:-1] ** 2
        squares += block.sum(axis=1) if fit.weights is None else block @ fit.weights[rows]
    inverse = (fit.solution.factor**2).sum(axis=1)
    return bool(max((squares * inverse).max(), squares.max() * inverse.max() / 1e8) > 1e12)


def model_rows(fit: Fit) -> Table:
    """The rows that pass the model's own filter, from which its transforms learn."""
    where, table = fit.specification.where, fit.table
    return table.take(np.flatnonzero(select_rows(where, table))) if where.strip() else table
