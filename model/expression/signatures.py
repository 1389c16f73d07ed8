"""The functions that exist, and how a call's arguments find their parameters."""

from difflib import get_close_matches

from model.expression.syntax import Binary, Call, Constant, Group, Node, Number, Text, Unary
from model.expression.tokens import BACKTICK_HINT, ExpressionError

# Each function's parameters in R's order, and how many of them are required.
SIGNATURES: dict[str, tuple[tuple[str, ...], int]] = {
    **dict.fromkeys(("I", "log2", "log10", "sqrt", "exp", "abs", "is.na"), (("x",), 1)),
    **dict.fromkeys(("mean", "sd"), (("x", "na.rm"), 1)),
    "log": (("x", "base"), 1),
    "scale": (("x", "center", "scale"), 1),
    "factor": (("x", "levels"), 1),
    "as.factor": (("x",), 1),
    "relevel": (("x", "ref"), 2),
    "poly": (("x", "degree", "raw"), 1),
    "ifelse": (("test", "yes", "no"), 3),
    "cut": (("x", "breaks", "labels", "include.lowest", "right"), 2),
}
MAX_RANGE = 100_000


def _unknown(call: Call) -> ExpressionError:
    name = call.function
    if name == "c":
        return ExpressionError("c() belongs after %in%, or in factor() or cut().", call.position)
    near = ["log"] if name == "ln" else get_close_matches(name.lower(), SIGNATURES, n=1)
    hint = f"Did you mean {near[0]}()?" if near else f"These exist: {', '.join(SIGNATURES)}."
    message = f"There is no function named “{name}”. {hint}"
    return ExpressionError(message if near else f"{message} {BACKTICK_HINT}", call.position)


def bind(call: Call) -> dict[str, Node]:
    """The arguments by the names of their parameters."""
    if call.function not in SIGNATURES:
        raise _unknown(call)
    parameters, required = SIGNATURES[call.function]
    free = [name for name in parameters if name not in call.keywords]
    bound: dict[str, Node] = {}
    for keyword, argument in zip(call.keywords, call.arguments, strict=True):
        name = keyword or (free.pop(0) if free else "")
        if name not in parameters or name in bound:
            message = f"{call.function}() takes only these, once each: {', '.join(parameters)}."
            hint = " Write == to compare." if keyword and call.function in ("I", "ifelse") else ""
            raise ExpressionError(message + hint, argument.position)
        bound[name] = argument
    for name in parameters[:required]:
        if name not in bound:
            raise ExpressionError(f"{call.function}() needs its “{name}”.", call.position)
    return bound


def switch(node: Node | None, default: bool) -> bool:
    if node is None:
        return default
    if isinstance(node, Constant) and node.word in ("TRUE", "T", "FALSE", "F"):
        return node.word[0] == "T"
    raise ExpressionError("Write TRUE or FALSE here.", node.position)


def literals(node: Node) -> list[float | str | None]:
    """The values of a constant, of c(…) or of a range such as 2007:2009. NA is None."""
    match node:
        case Number(value) | Text(value):
            return [value]
        case Constant("NA" | "Inf" | "TRUE" | "FALSE" as word):
            return [None if word == "NA" else float("inf") if word == "Inf" else word]
        case Group(inner) | Unary("+", inner):
            return literals(inner)
        case Unary("-", inner):
            return [-one_number(inner)]
        case Call("c", arguments):
            values: list[float | str | None] = []
            for argument in arguments:
                if len(values := values + literals(argument)) > MAX_RANGE:
                    break
            else:
                return values
        case Binary(":", left, right) if not isinstance(left, Binary):
            start, end = one_number(left), one_number(right)
            if abs(end - start) < MAX_RANGE:
                step = 1 if end >= start else -1
                return [start + step * index for index in range(int(abs(end - start)) + 1)]
        case _:
            message = 'Write plain values here, like 3, "a" or c("a", "b"), with text in quotes.'
            raise ExpressionError(message, node.position)
    raise ExpressionError(f"A list may have at most {MAX_RANGE:,} values.", node.position)


def one_number(node: Node) -> float:
    values = literals(node)
    if len(values) != 1 or not isinstance(values[0], float):
        raise ExpressionError("Write one number here.", node.position)
    return values[0]


def whole_number(node: Node, what: str, lowest: int, highest: int) -> int:
    value = one_number(node)
    if not (lowest <= value <= highest and value.is_integer()):
        message = f"{what} must be a whole number from {lowest} to {highest:,}."
        raise ExpressionError(message, node.position)
    return int(value)
