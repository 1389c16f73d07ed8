"""An expression as pandas code, with R's rules for missing values."""

import ast
import math
from collections.abc import Iterable

import numpy as np

from model.expression.signatures import bind, literals, one_number, switch
from model.expression.syntax import (
    COMPARISONS,
    Binary,
    Call,
    Group,
    Name,
    Node,
    Text,
    Unary,
    column_names,
    number_text,
)
from model.expression.values import Numbers, Truths, as_numbers, as_truths, text_as_number
from model.regression.variables import bare
from ui.files.scripts.writer import Cell, Translator, listing
from ui.text.numbers import date

_RANKS = {"|": 2, "&": 3, "+": 4, "-": 4, "*": 5, "/": 5, "**": 7} | dict.fromkeys(COMPARISONS, 1)
_NODE_RANKS = {ast.BitOr: 2, ast.BitAnd: 3, ast.Add: 4, ast.Sub: 4, ast.Mult: 5, ast.Div: 5}
_PREFIX, _ATOM = 6, 8


def py_value(value: Cell) -> str:
    if isinstance(value, str):
        written = repr(value)
        return written if '"' in value or "'" in value else f'"{written[1:-1]}"'
    if value is None or math.isnan(value):
        return "np.nan"
    if float(value).is_integer() and abs(value) < 1e15:
        return str(int(value))
    return number_text(value).replace("Inf", "np.inf")


def py_list(values: Iterable[Cell]) -> str:
    return listing("[", map(py_value, values), "]", "    ")


def held(code: str, rank: int = _ATOM) -> str:
    """In brackets, if it binds less tightly than `rank`. The code is parsed, never run."""
    match ast.parse(code, mode="eval").body:
        case ast.Compare():
            own = 1
        case ast.BinOp(op=operator):
            own = _NODE_RANKS.get(type(operator), _RANKS["**"])
        case ast.UnaryOp():
            own = _PREFIX
        case _:
            own = _ATOM
    return code if own >= rank else f"({code})"


def _joined(left: str, operator: str, right: str) -> str:
    rank = _RANKS[operator]
    return f"{held(left, rank + (rank in (1, 7)))} {operator} {held(right, rank + 1)}"


class PythonExpressions(Translator):
    def each_row(self, node: Node, code: str, options: str = "") -> str:
        broadcast = f"pd.Series({code}, index={self.frame}.index{options})"
        return broadcast if self.is_single(node) else code

    def numbers(self, node: Node) -> str:
        value = self.value(node)
        learns = isinstance(value, Numbers) and getattr(bare(node), "function", "") != "ifelse"
        if self.is_single(node) and (self.has_gaps(node) or not (learns and column_names(node))):
            return py_value(float(as_numbers(value, node)))
        if isinstance(value, Numbers):
            return self._code(node)
        return f"{held(self.truths(node))}.astype(float)"

    def finite(self, node: Node) -> str:
        code = self.each_row(node, self.numbers(node), ", dtype=float")
        return self.writer.call("finite", code) if self.has_infinity(node) else code

    def truths(self, node: Node) -> str:
        value = self.value(node)
        if self.is_single(node):
            truth = "pd.NA" if self.has_gaps(node) else str(bool(as_truths(value, node).true))
            return self.each_row(node, truth, ', dtype="boolean"')
        code = self._code(node)
        if isinstance(value, Truths):
            return code
        test = f"{held(code, 2)} != 0"
        if not isinstance(value, Numbers):
            trues = [level for level in self.levels(node) if level.upper() == "TRUE"]
            test = f"{held(code)}.isin({py_list(trues)})"
        return self._known(test, {node: code})

    def text(self, node: Node) -> str:
        value = self.value(node)
        if self.is_single(node):
            return "None" if self.has_gaps(node) else py_value(self.only_level(node))
        code = self._code(node)
        if isinstance(value, Truths):
            return f'{held(code)}.map({{False: "FALSE", True: "TRUE"}})'
        if self.is_date(node):
            return self.writer.call("labelled", code, py_list(self.levels(node)))
        return self.writer.call("as_text", code) if isinstance(value, Numbers) else code

    def column(self, node: Node) -> str:
        """Numbers or text for each row."""
        if isinstance(self.value(node), Numbers):
            return self.finite(node)
        return self.each_row(node, self.text(node))

    def _known(self, test: str, sides: dict[Node, str]) -> str:
        gappy = [code for node, code in sides.items() if self.has_gaps(node)]
        return self.writer.call("known", test, *gappy) if gappy else test

    def _code(self, node: Node) -> str:
        match node:
            case Group(inner):
                return self._code(inner)
            case Unary("!", operand):
                return f"~{held(self.truths(operand), _PREFIX)}"
            case Unary(sign, operand):
                return sign + held(self.numbers(operand), _PREFIX)
            case Binary():
                return self._binary(node)
            case Call():
                return self._call(node)
        assert isinstance(node, Name)  # Anything else has a single value.
        return f"{self.frame}[{py_value(node.name)}]"

    def _beside(self, node: Node, other: Node) -> str:
        if not isinstance(node, Text) or self.is_text(other):
            return self.numbers(node)
        number = text_as_number(node.value, is_date := self.is_date(other), 0)
        return self.writer.call("days", py_value(date(number))) if is_date else py_value(number)

    def _binary(self, node: Binary) -> str:
        operator, left, right = node.operator, node.left, node.right
        if operator in "&|":
            return _joined(self.truths(left), operator, self.truths(right))
        if operator == "%in%":
            code = held(self.text(left) if self.is_text(left) else self.numbers(left))
            entries = self.entries(right, left)
            test = f"{code}.isin({py_list(each for each in entries if each is not None)})"
            return f"{test} | {code}.isna()" if None in entries else test
        if self.compares_text(node):
            return self._compare_text(node)
        first, second = self._beside(left, right), self._beside(right, left)
        code = _joined(first, operator.replace("^", "**"), second)
        return self._known(code, {left: first, right: second}) if operator in COMPARISONS else code

    def _compare_text(self, node: Binary) -> str:
        sides = {side: self.text(side) for side in (node.left, node.right)}
        for side, other in ((node.left, node.right), (node.right, node.left)):
            if self.is_single(side) and not self.has_gaps(side):
                sides[side] = py_value(self.level(other, self.only_level(side)))
        first, second = sides[node.left], sides[node.right]
        if node.operator not in ("==", "!="):
            levels = py_list(self.levels(node.right if self.is_single(node.left) else node.left))
            first, second = (self.writer.call("rank", code, levels) for code in (first, second))
        return self._known(_joined(first, node.operator, second), sides)

    def _call(self, call: Call) -> str:
        given, function = bind(call), call.function
        x = given.get("x", call)
        match function:
            case "I":
                return self._code(x)
            case "is.na":
                return f"{held(self._code(x))}.isna()"
            case "mean" | "sd":
                return f"{held(self.finite(x))}.{function.replace('sd', 'std')}()"
            case "scale":
                options = [
                    name for name in ("center", "scale") if not switch(given.get(name), True)
                ]
                return self.writer.call("scale", self.finite(x), *(f"{n}=False" for n in options))
            case "factor" if "levels" in given:
                return self.writer.call("only", self.text(x), py_list(self.levels(call)))
            case "factor" | "as.factor" | "relevel":
                return self.text(x)
            case "ifelse":
                return self._ifelse(call, given)
            case "cut":
                return self._cut(call, given)
        code = f"np.{function}({self.numbers(x)})"
        return (
            f"{code} / np.log({py_value(one_number(given['base']))})" if "base" in given else code
        )

    def _ifelse(self, call: Call, given: dict[str, Node]) -> str:
        branch = self.text if self.is_text(call) else self.numbers
        arguments = self.truths(given["test"]), branch(given["yes"]), branch(given["no"])
        code = self.writer.call("ifelse", *arguments)
        return f'{code}.astype("boolean")' if isinstance(self.value(call), Truths) else code

    def _cut(self, call: Call, given: dict[str, Node]) -> str:
        x, right = given["x"], switch(given.get("right"), True)
        if len(literals(given["breaks"])) == 1:
            code, bins = self.finite(x), py_value(one_number(given["breaks"]))
        else:
            listed = self.number_entries(given["breaks"], x)
            breaks = sorted(each for each in listed if isinstance(each, float))
            if switch(given.get("include.lowest"), False):
                end = 0 if right else -1
                breaks[end] = float(np.nextafter(breaks[end], -np.inf if right else np.inf))
            code, bins = self.numbers(x), py_list(breaks)
        labels = py_list(self.levels(call))
        return (
            f"pd.cut({code}, {bins}{', right=False' * (not right)}, labels={labels}).astype(object)"
        )
