"""Arithmetic, comparisons and logic, with R's rules for missing values."""

from difflib import get_close_matches

import numpy as np

from model.arrays import Floats
from model.expression.signatures import literals
from model.expression.syntax import COMPARISONS, Binary, Name, Node, Number, Text
from model.expression.tokens import ExpressionError
from model.expression.values import (
    Categories,
    Fault,
    Numbers,
    Scope,
    Truths,
    Value,
    as_categories,
    as_numbers,
    as_truths,
    level_text,
    mask_if_any,
    missing,
    missing_if_any,
    named,
    reusable,
    shared_levels,
    text_as_number,
)

_ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}
_COMPARE = dict(
    zip(
        COMPARISONS,
        (np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal),
        strict=True,
    )
)
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_SUGGEST_AMONG = 2_000


def _is_date(value: Value) -> bool:
    return isinstance(value, Numbers) and value.is_date


def _beside(value: Value, node: Node, other: Value) -> Floats:
    """Numbers, where quoted text is read as whatever stands on the other side."""
    if isinstance(node, Text) and not isinstance(other, Categories):
        return np.asarray(text_as_number(node.value, _is_date(other), node.position))
    return as_numbers(value, node)


def _arithmetic(node: Binary, left: Value, right: Value, scope: Scope) -> Numbers:
    first, second = _beside(left, node.left, right), _beside(right, node.right, left)
    if node.operator == "/" and (zero := np.asarray(second == 0)).any():
        scope.faults.append(Fault(zero, f"it divides by {named(node.right)}, which is 0"))
    if node.operator != "^":
        result = np.asarray(_ARITHMETIC[node.operator](first, second, out=reusable(first, second)))
    elif second.ndim == 0 and second > 0 and second % 1 == 0:
        result = np.asarray(first ** float(second))  # numpy has fast paths for a plain exponent.
    else:
        result = np.where(np.isnan(first + second), np.nan, first**second)
        undefined = ~np.isfinite(result) & (first <= 0) & ~np.isnan(second)
        scope.faults.append(Fault(undefined, f"{named(node.left)} is zero or negative"))
    shifted = _is_date(left) != _is_date(right) and not isinstance(node.right, Text)
    is_date = shifted and (node.operator == "+" or (node.operator == "-" and _is_date(left)))
    return Numbers(result, is_date)


def _compare_numbers(node: Binary, left: Value, right: Value) -> Truths:
    for date, other in ((left, node.right), (right, node.left)):
        if _is_date(date) and _is_bare_number(other):
            message = 'Compare a date with a date in quotes, like "2020-01-31".'
            raise ExpressionError(message, other.position)
    first, second = _beside(left, node.left, right), _beside(right, node.right, left)
    true = np.asarray(_COMPARE[node.operator](first, second))
    gaps = [mask for side in (left, right) if (mask := missing_if_any(side)) is not None]
    if not gaps:
        return Truths(true)
    unknown = np.broadcast_to(gaps[0] | gaps[1] if len(gaps) == 2 else gaps[0], true.shape)
    return Truths(true & ~unknown if node.operator == "!=" else true, unknown)


def _is_bare_number(node: Node) -> bool:
    """Such as 2020, or 2020-01-31 without its quotes, which would be a subtraction."""
    while isinstance(node, Binary) and isinstance(node.right, Number):
        node = node.left
    return isinstance(node, Number)


def find_level(value: Categories, wanted: float | str) -> int | None:
    """The code of a level. A number finds its text, and TRUE finds “True” too."""
    text = level_text(wanted)
    for spelling in (text, text.title(), text.lower()) if text in ("TRUE", "FALSE") else (text,):
        if spelling in value.code_of:
            return value.code_of[spelling]
    return None


def no_such_level(name: str, levels: tuple[str, ...], wanted: float | str) -> str:
    folded = {level.casefold(): level for level in levels[:_SUGGEST_AMONG]}
    near = get_close_matches(level_text(wanted).casefold(), folded, n=1)
    hint = f" Did you mean “{folded[near[0]]}”?" if near else ""
    if not near and 0 < len(levels) <= 12:
        hint = f" Its levels are {', '.join(f'“{level}”' for level in levels)}."
    return f"{name} has no level “{level_text(wanted)}”.{hint}"


def _compare_with_level(
    operator: str, value: Categories, node: Node, wanted: str, scope: Scope
) -> Truths:
    code = find_level(value, wanted)
    unknown = missing_if_any(value)
    if code is None:
        problem = no_such_level(named(node), value.levels, wanted)
        if operator in _MIRRORED:
            raise ExpressionError(problem, node.position)
        if isinstance(node, Name):
            scope.notes.append(problem)
    true = np.asarray(_COMPARE[operator](value.codes, -2 if code is None else code))
    return Truths(true if unknown is None else true & ~unknown, unknown)


def _compare_text(node: Binary, left: Value, right: Value, scope: Scope) -> Truths:
    first, second = as_categories(left, node.left), as_categories(right, node.right)
    operator, subject = node.operator, node.left
    if first.codes.ndim < second.codes.ndim:
        first, second, subject = second, first, node.right
        operator = _MIRRORED.get(operator, operator)
    is_level = second.codes.ndim == 0 and not missing(second)
    if operator in _MIRRORED and not (
        first.ordered and (is_level or first.levels == second.levels)
    ):
        message = f"{named(subject)} is text with no order, so only ==, != and %in% compare it."
        raise ExpressionError(message, node.position)
    if is_level:
        return _compare_with_level(operator, first, subject, second.levels[second.codes], scope)
    levels, unknown = shared_levels(first, second), missing(first) | missing(second)
    true = _COMPARE[operator](first.recoded(levels).codes, second.recoded(levels).codes)
    return Truths(true & ~unknown, mask_if_any(unknown))


def _logic(node: Binary, left: Value, right: Value) -> Truths:
    first, second = as_truths(left, node.left), as_truths(right, node.right)
    true = first.true & second.true if node.operator == "&" else first.true | second.true
    if first.unknown is None and second.unknown is None:
        return Truths(true)
    false = first.false | second.false if node.operator == "&" else first.false & second.false
    return Truths(true, ~(true | false))


def membership(node: Binary, value: Value, scope: Scope) -> Truths:
    """%in% is never NA: a missing value is in the list only if NA is."""
    listed = literals(node.right)
    wanted = [entry for entry in listed if entry is not None]
    if isinstance(value, Categories):
        chosen = np.zeros(len(value.levels) + 1, dtype=bool)
        for entry in wanted:
            if (code := find_level(value, entry)) is not None:
                chosen[code] = True
            elif isinstance(node.left, Name) and len(scope.notes) < 5:
                scope.notes.append(no_such_level(named(node.left), value.levels, entry))
        true = np.asarray(chosen.take(value.codes))
    else:
        at, is_date = node.right.position, _is_date(value)
        numbers = [text_as_number(x, is_date, at) if isinstance(x, str) else x for x in wanted]
        true = np.isin(as_numbers(value, node.left), numbers)
    return Truths(true | missing(value) if None in listed else true)


def operate(node: Binary, left: Value, right: Value, scope: Scope) -> Value:
    if node.operator in _ARITHMETIC:
        return _arithmetic(node, left, right, scope)
    if node.operator in ("&", "|"):
        return _logic(node, left, right)
    if node.operator not in COMPARISONS:
        message = f"“{node.operator}” joins the parts of a formula, and can't be computed."
        raise ExpressionError(message, node.position)
    sides = ((left, node.left), (right, node.right))
    texts = [side for value, side in sides if isinstance(value, Categories)]
    if len(texts) == 2 or (texts and not isinstance(texts[0], Text)):
        return _compare_text(node, left, right, scope)
    return _compare_numbers(node, left, right)
