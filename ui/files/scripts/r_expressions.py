"""An expression as R. It is R already, so only the places where R would differ are rewritten."""

import math
from collections.abc import Iterable

from model.errors import PlumblineError
from model.expression.signatures import bind, literals, switch
from model.expression.syntax import (
    Binary,
    Call,
    Constant,
    Group,
    Name,
    Node,
    Number,
    Text,
    Unary,
    deparse,
    number_text,
    quote_name,
    quote_text,
)
from model.expression.values import Categories, Numbers, text_as_number
from model.table import Table
from ui.files.scripts.writer import Cell, Translator, Writer, listing
from ui.text.numbers import date


def _printable(quoted: str) -> str:
    """As bytes, since R takes no \\u between backticks."""
    return "".join(
        each
        if each.isprintable()
        else "".join(f"\\x{b:02x}" for b in each.encode(errors="replace"))
        for each in quoted
    )


def r_name(name: str) -> str:
    if name in (".", "...") or (name[:2] == ".." and name[2:].isdigit()):
        raise PlumblineError(f"R keeps the name “{name}” for itself. Rename that column first.")
    quoted = quote_name(name)
    return _printable(quoted if quoted.isascii() or quoted != name else f"`{name}`")


def r_value(value: Cell) -> str:
    if isinstance(value, str):
        return _printable(quote_text(value))
    return "NA" if value is None or math.isnan(value) else number_text(value)


def r_vector(values: Iterable[Cell]) -> str:
    return listing("c(", map(r_value, values), ")")


class RExpressions(Translator):
    def __init__(self, writer: Writer, table: Table, frame: str, *, factors: bool = False) -> None:
        """`factors` says that the text columns have been made factors."""
        super().__init__(writer, table, frame)
        self._factors = factors

    def code(self, node: Node) -> str:
        match node:
            case Name(name):
                return r_name(name)
            case Number(value) | Text(value):
                return r_value(value)
            case Constant(word):
                return word
            case Group(inner):
                return f"({self.code(inner)})"
            case Unary(operator, operand):
                return operator + self.numbers(operand)
            case Binary():
                return self._binary(node)
            case Call():
                return self._call(node)

    def each_row(self, node: Node, code: str) -> str:
        return f"rep({code}, nrow({self.frame}))" if self.is_single(node) else code

    def numbers(self, node: Node) -> str:
        """Or truths, which R takes as numbers."""
        code = self.code(node)
        is_text = not isinstance(node, Binary) and self.is_text(node)
        return f"as.logical(toupper({code}))" if is_text else code

    def finite(self, node: Node) -> str:
        code = self.numbers(node)
        return self.writer.call("finite", code) if self.has_infinity(node) else code

    def polynomial(self, call: Call) -> str:
        """R's poly() refuses missing values, unless it is told what it learned from the rest."""
        given = bind(call)
        x = self.finite(given["x"])
        whole = not (self.has_gaps(given["x"]) or self.has_infinity(given["x"]))
        code = self._written(call, {"x": x})
        if whole or switch(given.get("raw"), False):
            return code
        return self.writer.call("poly_with_gaps", x, deparse(given.get("degree", Number(1))))

    def _spells_otherwise(self, node: Node) -> bool:
        """Whether R would name the levels of these numbers otherwise, as 1e+05 for 100000."""
        if not isinstance(self.value(node), Numbers):
            return False
        levels = self.levels(node)
        return self.is_date(node) or any(number_text(float(x), 15) != x for x in levels)

    def _labelled(self, node: Node) -> str:
        code = self.code(node)
        if self._spells_otherwise(node):
            return f"factor({code}, labels = {r_vector(self.levels(node))})"
        return code

    def _text(self, node: Node) -> str:
        code = self._labelled(node)
        plain = isinstance(node, Text) or (isinstance(node, Name) and not self._factors)
        return code if plain and self.is_text(node) else f"as.character({code})"

    def _beside(self, node: Node, other: Node) -> str:
        if not isinstance(node, Text) or self.is_text(other):
            return self.numbers(node)
        number = text_as_number(node.value, is_date := self.is_date(other), 0)
        return (
            self.writer.call("days", r_value(date(number))) if is_date else f"({r_value(number)})"
        )

    def _list(self, listed: Node, subject: Node, entries: list[Cell]) -> str:
        if self.is_date(subject):
            texts = (date(x) if isinstance(x, float) else x for x in entries)
            if all(x is None or math.isfinite(float(x)) for x in entries):
                return self.writer.call("days", r_vector(texts))
        as_typed = entries == literals(listed) and not any(isinstance(x, str) for x in entries)
        return deparse(listed) if as_typed else r_vector(entries)

    def _binary(self, node: Binary) -> str:
        operator, left, right = node.operator, node.left, node.right
        if operator == "%in%":
            return f"{self.code(left)} %in% {self._list(right, left, self.entries(right, left))}"
        if self.compares_text(node):
            sides = self._level_side(left, right, operator), self._level_side(right, left, operator)
        else:
            sides = self._beside(left, right), self._beside(right, left)
        return (operator if operator in "^/" else f" {operator} ").join(sides)

    def _level_side(self, node: Node, other: Node, operator: str) -> str:
        if self.is_single(node):
            return (
                "NA" if self.has_gaps(node) else r_value(self.level(other, self.only_level(node)))
            )
        if operator not in ("==", "!="):
            return f"ordered({self.code(node)}, levels = {r_vector(self.levels(node))})"
        return self.code(node) if self.is_single(other) else self._text(node)

    def _written(self, call: Call, code: dict[str, str], *more: str) -> str:
        """With its arguments as they were typed, apart from those in `code`."""
        arguments = []
        for keyword, (name, node) in zip(call.keywords, bind(call).items(), strict=True):
            if node in (Constant("T"), Constant("F")):  # A column may have either name.
                code[name] = str(switch(node, True)).upper()
            text = code.get(name) or _printable(deparse(node))
            arguments.append(f"{keyword} = {text}" if keyword else text)
        return f"{call.function}({', '.join([*arguments, *more])})"

    def _call(self, call: Call) -> str:
        given, function = bind(call), call.function
        if function == "ifelse":
            return self._ifelse(call, given)
        x = given["x"]
        if function in ("mean", "sd"):
            gaps = self.has_gaps(x) or self.has_infinity(x)
            return f"{function}({self.finite(x)}{', na.rm = TRUE' * gaps})"
        if function in ("factor", "as.factor", "relevel"):
            return self._category(call, given)
        if function == "cut":
            return self._cut(call, given)
        operand = {"scale": self.finite, "I": self.code, "is.na": self.code}.get(function)
        return self._written(call, {"x": (operand or self.numbers)(x)})

    def _ifelse(self, call: Call, given: dict[str, Node]) -> str:
        is_text = self.is_text(call)
        code = {side: (self._text if is_text else self.code)(given[side]) for side in ("yes", "no")}
        test = self.each_row(given["test"], self.numbers(given["test"]))
        written = self._written(call, code | {"test": test})
        if is_text and self._factors:
            return f"factor({written}, levels = {r_vector(self.levels(call))})"
        return written

    def _category(self, call: Call, given: dict[str, Node]) -> str:
        x, value = self._labelled(given["x"]), self.value(given["x"])
        if call.function == "relevel":
            if not (self._factors and isinstance(value, Categories) and not value.ordered):
                x = f"factor({x}, levels = {r_vector(self.levels(given['x']))}, ordered = FALSE)"
            return self._written(call, {"x": x, "ref": r_value(self.levels(call)[0])})
        if "levels" in given and (self._spells_otherwise(given["x"]) or self.is_text(given["x"])):
            return self._written(call, {"x": x, "levels": r_vector(self.levels(call))})
        return self._written(call, {"x": x})

    def _cut(self, call: Call, given: dict[str, Node]) -> str:
        x, breaks = given["x"], given["breaks"]
        entries, labels = self.number_entries(breaks, x), r_vector(self.levels(call))
        code = {"x": self.finite(x) if len(entries) == 1 else self.numbers(x)}
        if not isinstance(self.value(x), Numbers):
            code["x"] = f"as.numeric({code['x']})"
        if len(entries) > 1:
            code["breaks"] = self._list(breaks, x, entries)
        if "labels" in given:
            return self._written(call, code | {"labels": labels})
        spelled_otherwise = self.is_date(x) or math.inf in entries  # R writes "(2, Inf]".
        return self._written(call, code, *[f"labels = {labels}"] * spelled_otherwise)
