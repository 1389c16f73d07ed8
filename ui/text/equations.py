"""Fitted equations in the columns' own names."""

import math
from collections.abc import Sequence

from model.expression.signatures import bind
from model.expression.syntax import Call, Name, Node, deparse
from model.expression.values import TRUTH_LEVELS
from model.regression.design import Coefficient, Part
from model.regression.fit import Fit
from model.regression.variables import Variable, bare
from ui.text.numbers import MINUS, number

DIGITS = 5


def plain_name(node: Node) -> str:
    """A variable as people read it: no backticks, and no I() around a sum."""
    inner = bare(node)
    return inner.name if isinstance(inner, Name) else deparse(inner).replace("`", "")


def equation(response: str, terms: Sequence[tuple[str, float]], pad: bool = False) -> str:
    """“price = −2458.2 + 8028.8 × carat”. The name "" is the intercept, and NaN is left out."""
    text = ""
    for name, value in terms:
        if not math.isnan(value):
            sign = (f" {MINUS} " if text else MINUS) if value < 0 else " + " * bool(text)
            text += sign + number(abs(value), DIGITS, grouped=False, pad=pad)
            text += f" × {name}" if name else ""
    return f"{response} = {text or 0}"


def _grouping(variable: Variable) -> Node:
    node = bare(variable.node)
    while isinstance(node, Call) and node.function in ("factor", "as.factor", "relevel"):
        node = bare(bind(node)["x"])
    return node


def category_name(variable: Variable) -> str:
    """The column behind factor() and relevel(), or else the whole expression."""
    return plain_name(_grouping(variable))


def _factor_text(part: Part) -> str:
    if part.level is not None:
        name, is_test = category_name(part.variable), hasattr(_grouping(part.variable), "operator")
        if is_test and part.level in TRUTH_LEVELS:
            return f"[{name}]" if part.level == "TRUE" else f"[not {name}]"
        return f"[{name} = {part.level}]"
    if part.degree:
        return part.name
    node = bare(part.variable.node)
    return f"({plain_name(node)})" if getattr(node, "operator", "^") != "^" else plain_name(node)


def term_text(coefficient: Coefficient) -> str:
    """What a coefficient multiplies. [cut = Good] is 1 where that holds, and 0 elsewhere."""
    return " × ".join(map(_factor_text, coefficient.parts))


def fit_equation(fit: Fit) -> str:
    terms = zip(map(term_text, fit.design.coefficients), fit.coefficients.tolist(), strict=True)
    return equation(plain_name(fit.frame.response.node), list(terms))


def logged_name(variable: Variable) -> str:
    """The x of log(x)."""
    node = bare(variable.node)
    return plain_name(bind(node)["x"] if isinstance(node, Call) else node)
